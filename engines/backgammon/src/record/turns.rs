//! A transcript in the units that match files have: games with their scores, and turns.

use arrayvec::ArrayVec;
use gamehouse_core::formats::transcript::{Leg, Ply, Transcript};
use gamehouse_core::{Game, Player, Refusal};

use super::rules::{self, Series};
use super::sheet::Tag;
use crate::moves::Dice;
use crate::position::{Phase, Terms};
use crate::{Backgammon, Move, Position};

/// A match that is ready to be written.
pub struct Script<'a> {
    pub game: Backgammon,
    pub names: [String; 2],
    /// With those for the rules.
    pub tags: Vec<Tag>,
    pub games: Vec<Played<'a>>,
}

pub struct Played<'a> {
    pub leg: &'a Leg,
    pub start: Position,
    /// Whether the checkers or the cube must be set up.
    pub is_set_up: bool,
    /// The start's XGID, if a reader could not work out all of it.
    pub exact_start: Option<String>,
    /// Before the game.
    pub scores: [u32; 2],
    pub turns: Vec<Turn<'a>>,
    /// The winner and the points.
    pub result: Option<(Player, u32)>,
    /// Whether it ended by the rules, rather than by a resignation.
    pub is_played_out: bool,
}

/// A cube action, or a roll with its play and the decision not to double before it. The last turn may be cut short.
pub struct Turn<'a> {
    pub before: Position,
    pub player: Player,
    pub dice: Option<Dice>,
    pub moves: ArrayVec<Move, 3>,
    /// One for each move, or none if the turn only leads up to the start.
    pub plies: &'a [Ply],
}

impl Turn<'_> {
    pub fn last_move(&self) -> Move {
        self.moves[self.moves.len() - 1]
    }
}

impl<'a> Script<'a> {
    pub fn of(transcript: &'a Transcript) -> Result<Self, Refusal> {
        let mut game = Backgammon::with_options(&transcript.options)?;
        let start = |leg: &Leg| leg.start.as_ref().map_or(Ok(game.start()), |text| game.parse_position(text));
        let starts: Vec<Position> = transcript.legs.iter().map(start).collect::<Result<_, _>>()?;
        if let Some(Position { terms, .. }) = starts.first() {
            let beavers = game.most_offers > 1 && terms.length == 0;
            game.terms = Terms { beavers, ..Terms::new(terms.length, terms.jacoby) };
        }
        let tags = rules::tagged(transcript.tags.clone(), &game);
        let (mut series, mut won, mut games) = (Series::new(&game, &tags), [0u32; 2], Vec::new());
        for (number, (leg, start)) in (1..).zip(transcript.legs.iter().zip(starts)) {
            let (own_turns, end) = turns(&game, start, &leg.plies)?;
            let mut turns = lead_in(&start, own_turns.is_empty());
            turns.extend(own_turns);
            let has_double = turns.iter().any(|turn| turn.last_move() == Move::Double);
            let implied = series.terms(Some(number), start.terms.scores, None, has_double);
            series.last = Some((Some(number), start.terms));
            let scores = if game.terms.length == 0 { won } else { start.terms.scores.map(u32::from) };
            let result = leg.scores.and_then(|scores| scores.winner().map(|winner| (winner, scores[winner] as u32)));
            let result = result.filter(|&(winner, _)| winner < 2);
            if let Some((winner, points)) = result {
                won[winner] = won[winner].saturating_add(points);
            }
            let is_opening = start.phase == Phase::Opening;
            games.push(Played {
                leg,
                start,
                is_set_up: !is_opening || start.board != game.start_board(),
                exact_start: (!is_opening || start.terms != implied).then(|| game.spell_position(&start)),
                scores,
                turns,
                result,
                is_played_out: game.outcome(&end).is_some(),
            });
        }
        let name = |player: Player| {
            let given = transcript.names.get(player).filter(|name| !name.trim().is_empty());
            given.cloned().unwrap_or_else(|| format!("Player {}", player + 1))
        };
        Ok(Self { game, names: [0, 1].map(name), tags, games })
    }
}

/// The doubles or the roll that a start has within it, which these formats can only give as turns.
fn lead_in<'a>(start: &Position, is_unplayed: bool) -> Vec<Turn<'a>> {
    let turn =
        |before, player, dice, only| Turn { before, player, dice, moves: [only].into_iter().collect(), plies: &[] };
    match start.phase {
        Phase::Play(dice) if is_unplayed => vec![turn(*start, start.turn(), Some(dice), Move::Roll(dice))],
        _ => {
            let doubles = [Phase::Cube, Phase::Doubled, Phase::Beavered].into_iter().take(start.offers().into());
            let double =
                |(index, phase)| turn(Position { phase, ..*start }, start.turn() ^ (index % 2), None, Move::Double);
            doubles.enumerate().map(double).collect()
        }
    }
}

/// Some plies as turns, and the position after them.
pub fn turns<'a>(game: &Backgammon, start: Position, plies: &'a [Ply]) -> Result<(Vec<Turn<'a>>, Position), Refusal> {
    let (mut turns, mut position) = (Vec::<Turn<'a>>::new(), start);
    for (index, ply) in plies.iter().enumerate() {
        if game.outcome(&position).is_some() {
            return Err("the game has moves after its end".into());
        }
        let legal = game.parse_written(&position, &ply.token)?;
        let is_open =
            |turn: &mut Turn<'a>| matches!(turn.last_move(), Move::NoDouble | Move::Opening(..) | Move::Roll(_));
        let fresh = Turn { before: position, player: 0, dice: None, moves: ArrayVec::new(), plies: &[] };
        let mut turn = turns.pop_if(is_open).unwrap_or(fresh);
        let next = game.after(&position, legal);
        turn.player = if position.phase == Phase::Opening { next.turn() } else { game.mover(&position) };
        if let (Phase::Play(dice), _) | (_, Phase::Play(dice)) = (position.phase, next.phase) {
            turn.dice = Some(dice);
        }
        turn.plies = &plies[index - turn.moves.len()..=index];
        turn.moves.push(legal);
        turns.push(turn);
        position = next;
    }
    Ok((turns, position))
}
