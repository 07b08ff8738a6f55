//! One game, or one match, played by actions.

use super::{Draft, Encodable, Observer, Step};
use crate::{ErrorKind, Match, Player, Random, Refusal, Scores, random_move};

/// How an episode has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct End {
    /// 1 for the winner and -1 for the others, or 0 for all in a draw. A game for points pays so many times that.
    pub rewards: Scores,
    /// Whether a limit on moves has cut it short.
    pub is_truncated: bool,
}

/// A game in which every ply is a choice, since it rolls its own dice. Its seed and actions are all of its state.
pub trait Episode: Send + Sync {
    /// Begins again, with the dice that belong to `seed`.
    fn reset(&mut self, seed: u64);
    /// Takes an action. An illegal one changes nothing.
    fn step(&mut self, action: i64) -> Result<(), Refusal>;
    /// Who acts next.
    fn player(&self) -> Player;
    /// Fills in what a player sees. `out` is all zeros, and of the encoding's size.
    fn observe(&self, player: Player, out: &mut [u8]);
    /// Sets each legal action to 1. `out` is all zeros, with a place for every action.
    fn mask(&self, out: &mut [i8]);
    /// None while it goes on.
    fn end(&self) -> Option<End>;
    /// The seed and the actions since the last reset.
    fn state(&self) -> (u64, &[u16]);
    /// The start of the game under way, and its whole moves and rolls.
    fn record(&self) -> (String, Vec<String>);
}

#[derive(Clone)]
pub(crate) struct TypedEpisode<G: Encodable> {
    game: G,
    /// Where a reset begins.
    first: G::Position,
    /// Where this game began, which differs in a match.
    start: G::Position,
    position: G::Position,
    draft: Draft,
    plies: Vec<G::Move>,
    /// The keys of the earlier positions that could come again.
    repeatable: Vec<u64>,
    repetitions: u8,
    legal: Vec<(u16, Step<G::Move>)>,
    end: Option<End>,
    seed: u64,
    dice: Random,
    actions: Vec<u16>,
}

impl<G: Encodable> TypedEpisode<G> {
    pub fn new(game: G, first: G::Position, seed: u64) -> Self {
        let mut episode = Self {
            game,
            first,
            start: first,
            position: first,
            draft: 0,
            plies: Vec::new(),
            repeatable: Vec::new(),
            repetitions: 0,
            legal: Vec::new(),
            end: None,
            seed,
            dice: Random::new(seed),
            actions: Vec::new(),
        };
        episode.reset(seed);
        episode
    }

    /// The place of an action among the legal ones.
    #[inline]
    pub(super) fn find(&self, action: i64) -> Option<usize> {
        self.legal.iter().position(|&(legal, _)| i64::from(legal) == action)
    }

    #[cold]
    pub(super) fn refusal(&self, action: i64) -> Refusal {
        if self.end.is_some() {
            return ErrorKind::GameOver.because(format!("the game is over, so action {action} cannot be taken"));
        }
        let legal = self.legal.iter().map(|&(legal, _)| legal.into()).collect();
        illegal_action(action, legal, &self.game.spell_position(&self.position))
    }

    pub(super) fn random_action(&self, random: &mut Random) -> i64 {
        self.legal.get(random.below(self.legal.len())).map_or(0, |&(action, _)| action.into())
    }

    /// Takes the action at a place among the legal ones.
    #[inline]
    pub(super) fn take(&mut self, place: usize) {
        let (action, step) = self.legal[place];
        self.actions.push(action);
        match step {
            Step::Part(draft) => self.draft = draft,
            Step::Whole(legal) => {
                self.play(legal);
                self.roll_on();
            }
        }
        self.list_actions();
    }

    fn begin(&mut self, start: G::Position) {
        (self.start, self.position, self.draft, self.repetitions) = (start, start, 0, 0);
        self.plies.clear();
        self.repeatable.clear();
    }

    #[inline]
    fn play(&mut self, legal: G::Move) {
        let next = self.game.after(&self.position, legal);
        if self.game.reversible_plies(&next) == 0 {
            self.repeatable.clear();
            self.repetitions = 0;
        } else {
            self.repeatable.push(self.game.key(&self.position));
            let key = self.game.key(&next);
            self.repetitions = self.repeatable.iter().filter(|&&earlier| earlier == key).count() as u8;
        }
        self.plies.push(legal);
        (self.position, self.draft) = (next, 0);
    }

    /// Rolls the dice and begins a match's next game, until a player has a choice or it is all over.
    #[inline]
    fn roll_on(&mut self) {
        while self.end.is_none() {
            let (game, position) = (&self.game, &self.position);
            let players = game.players(position);
            if let Some(scores) = game.outcome(position) {
                match game.match_after(position, scores) {
                    Some(Match::Next(start)) => self.begin(start),
                    Some(Match::Won(winner)) => self.end = Some(End::of::<G>(Scores::win(winner, players))),
                    None => self.end = Some(End::of::<G>(scores)),
                }
            } else if game.is_drawn(position) || self.repetitions >= 2 {
                self.end = Some(End { rewards: Scores::zero(players), is_truncated: game.is_truncated(position) });
            } else if self.plies.len() >= G::ABOUT.max_plies {
                self.end = Some(End { rewards: Scores::zero(players), is_truncated: true });
            } else if game.is_chance(position) {
                let mut rolls = G::Moves::default();
                game.generate(position, &mut rolls);
                let roll = random_move(game, position, &rolls, &mut self.dice);
                self.play(roll);
            } else {
                return;
            }
        }
    }

    #[inline]
    fn list_actions(&mut self) {
        self.legal.clear();
        if self.end.is_none() {
            self.game.actions(&self.position, self.draft, |action, step| self.legal.push((action as u16, step)));
        }
    }
}

impl<G: Encodable> Episode for TypedEpisode<G> {
    fn reset(&mut self, seed: u64) {
        (self.seed, self.dice, self.end) = (seed, Random::new(seed), None);
        self.actions.clear();
        self.begin(self.first);
        self.roll_on();
        self.list_actions();
    }

    fn step(&mut self, action: i64) -> Result<(), Refusal> {
        let place = self.find(action).ok_or_else(|| self.refusal(action))?;
        self.take(place);
        Ok(())
    }

    #[inline]
    fn player(&self) -> Player {
        self.game.mover(&self.position)
    }

    #[inline]
    fn observe(&self, player: Player, out: &mut [u8]) {
        self.game.observe(&self.position, Observer { player, draft: self.draft, repetitions: self.repetitions }, out);
    }

    #[inline]
    fn mask(&self, out: &mut [i8]) {
        for &(action, _) in &self.legal {
            out[usize::from(action)] = 1;
        }
    }

    #[inline]
    fn end(&self) -> Option<End> {
        self.end
    }

    fn state(&self) -> (u64, &[u16]) {
        (self.seed, &self.actions)
    }

    fn record(&self) -> (String, Vec<String>) {
        let (mut position, mut tokens) = (self.start, Vec::new());
        for &ply in &self.plies {
            tokens.push(self.game.spell_move(&position, ply));
            position = self.game.after(&position, ply);
        }
        (self.game.spell_position(&self.start), tokens)
    }
}

impl End {
    fn of<G: Encodable>(scores: Scores) -> Self {
        let rewards = match scores.winner() {
            Some(winner) => {
                let stake = if G::ABOUT.counts_points { scores[winner] } else { 1.0 };
                (0..scores.len()).map(|player| if player == winner { stake } else { -stake }).collect()
            }
            // A lone player who has not won has lost.
            None if scores.len() == 1 => Scores::points(0, -1.0, 1),
            None => Scores::zero(scores.len()),
        };
        Self { rewards, is_truncated: false }
    }
}

/// The error for an action that is not among the `legal` ones of a position.
pub(crate) fn illegal_action(action: i64, mut legal: Vec<usize>, position: &str) -> Refusal {
    legal.sort_unstable();
    ErrorKind::Move.because(format!("action {action} is illegal in {position}; the legal actions are {legal:?}"))
}
