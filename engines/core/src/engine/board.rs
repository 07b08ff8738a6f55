//! A game in progress, in text.

use super::{Board, Draws, Engine, Listable, Typed};
use crate::learning::Encoder;
use crate::perft::{self, Counts, PerftError};
use crate::search::Signals;
use crate::solve::{self, Solution, Survey};
use crate::view::{Effects, Piece, View};
use crate::{
    About, ErrorKind, Game, Match, Picture, Player, Quoted, Random, Refusal, Scores, Stake, Turn, random_move,
};

/// The scores at the end of `history`, if the game has ended there.
pub fn verdict<G: Game>(game: &G, history: &[G::Position], draws: Draws) -> Option<Scores> {
    let position = history.last()?;
    // No single ply leaves a position as it was, so two plies cannot repeat it twice.
    let is_third_time = || game.reversible_plies(position) > 2 && repetitions(game, history) >= 2;
    let is_drawn = || draws == Draws::ByRule && (game.is_drawn(position) || is_third_time());
    game.outcome(position).or_else(|| is_drawn().then(|| Scores::draw(game.players(position))))
}

/// How often the last position of `history` has come before, up to twice.
pub(super) fn repetitions<G: Game>(game: &G, history: &[G::Position]) -> usize {
    let Some((position, earlier)) = history.split_last() else { return 0 };
    let plies = game.reversible_plies(position);
    if plies == 0 {
        return 0;
    }
    let (key, mover) = (game.key(position), game.mover(position));
    let is_same = |other: &&G::Position| game.mover(other) == mover && game.key(other) == key;
    earlier.iter().rev().take(plies).filter(is_same).take(2).count()
}

impl<G: Listable> Typed<G> {
    /// The moves that may be played now.
    pub(super) fn playable(&self) -> Vec<G::Move> {
        match verdict(&self.game, &self.history, self.draws) {
            Some(_) => Vec::new(),
            None => self.game.moves(self.current()).to_vec(),
        }
    }

    /// Reads a move at the end of `history`.
    pub(super) fn read_move(&self, history: &[G::Position], token: &str) -> Result<G::Move, Refusal> {
        self.game.parse_move(self.unfinished(history, token)?, token).map_err(|cause| ErrorKind::Move.because(cause))
    }

    /// Reads a move as people write it.
    fn read_human_notation(&self, text: &str) -> Result<G::Move, Refusal> {
        let position = self.unfinished(&self.history, text)?;
        self.game.parse_written(position, text).map_err(|cause| ErrorKind::Move.because(cause))
    }

    /// The last position of `history`, if `token` does not come too late.
    fn unfinished<'a>(&self, history: &'a [G::Position], token: &str) -> Result<&'a G::Position, Refusal> {
        history.last().filter(|_| verdict(&self.game, history, self.draws).is_none()).ok_or_else(|| {
            ErrorKind::GameOver.because(format!("the game is over, so {} cannot be played", Quoted::from(token)))
        })
    }

    /// Plays a legal move, and returns the position that it was played in.
    fn advance(&mut self, legal: G::Move) -> G::Position {
        let position = *self.current();
        self.push(self.game.after(&position, legal));
        position
    }

    fn push(&mut self, next: G::Position) {
        self.rounds += u32::from(self.comes_round(self.current(), &next));
        self.history.push(next);
    }

    fn comes_round(&self, before: &G::Position, after: &G::Position) -> bool {
        self.game.mover(after) < self.game.mover(before)
    }
}

impl<G: Listable> Board for Typed<G> {
    fn about(&self) -> About {
        G::ABOUT
    }

    fn judge_draws(&mut self, draws: Draws) {
        self.draws = draws;
    }

    fn set_position(&mut self, position: Option<&str>, moves: &[&str]) -> Result<(), Refusal> {
        let mut position = match position {
            Some(text) => self.game.parse_position(text).map_err(|cause| ErrorKind::Position.because(cause))?,
            None => self.game.start(),
        };
        if moves.is_empty() {
            self.begin(position);
            return Ok(());
        }
        let mut history = Vec::with_capacity(moves.len() + 1);
        history.push(position);
        for (number, token) in (1..).zip(moves) {
            let in_list = |cause: Refusal| ErrorKind::of(&cause).because(format!("move {number} of the list: {cause}"));
            let legal = self.read_move(&history, token).map_err(in_list)?;
            position = self.game.after(&position, legal);
            history.push(position);
        }
        self.rounds = history.windows(2).filter(|pair| self.comes_round(&pair[0], &pair[1])).count() as u32;
        self.history = history;
        Ok(())
    }

    fn play(&mut self, token: &str) -> Result<String, Refusal> {
        let mut canonical = String::new();
        self.play_over(token, &mut canonical)?;
        Ok(canonical)
    }

    fn play_over(&mut self, token: &str, canonical: &mut String) -> Result<(), Refusal> {
        let legal = self.read_move(&self.history, token)?;
        self.game.spell_move_over(self.current(), legal, canonical);
        self.advance(legal);
        Ok(())
    }

    fn play_and_describe(&mut self, token: &str) -> Result<String, Refusal> {
        let legal = self.read_move(&self.history, token)?;
        let position = self.advance(legal);
        Ok(self.game.spell_written(&position, legal))
    }

    fn read_written(&self, text: &str) -> Result<String, Refusal> {
        Ok(self.game.spell_move(self.current(), self.read_human_notation(text)?))
    }

    fn play_human_notation(&mut self, text: &str) -> Result<String, Refusal> {
        let legal = self.read_human_notation(text)?;
        let position = self.advance(legal);
        Ok(self.game.spell_move(&position, legal))
    }

    fn play_and_respell(&mut self, text: &mut String) -> Result<(), Refusal> {
        let legal = self.read_human_notation(text)?;
        let position = self.advance(legal);
        self.game.spell_move_over(&position, legal, text);
        Ok(())
    }

    fn play_null_move(&mut self) -> Result<(), Refusal> {
        let next = self.game.null_move(self.unfinished(&self.history, "a null move")?);
        self.push(next.ok_or_else(|| ErrorKind::Move.because("a turn cannot be skipped here"))?);
        Ok(())
    }

    fn view(&self, picks: &[&str]) -> Result<View, Refusal> {
        self.view_after(picks)
    }

    fn effects(&self, token: &str) -> Result<Effects, Refusal> {
        self.effects_of(token)
    }

    fn piece_kinds(&self) -> Vec<(&'static str, Option<Player>)> {
        self.game.piece_kinds(self.current())
    }

    fn arrange(&self, pieces: &[Piece], mover: Player) -> Result<String, Refusal> {
        self.arranged(pieces, mover).map_err(|cause| ErrorKind::Position.because(cause))
    }

    fn next_game(&self) -> Option<String> {
        match self.match_after(self.scores()?)? {
            Match::Next(start) => Some(start),
            Match::Won(_) => None,
        }
    }

    fn stakes(&self, loser: Player) -> Vec<Stake> {
        if loser < self.players() { self.game.stakes(self.current(), loser) } else { Vec::new() }
    }

    fn narrate(&self, token: &str) -> Option<String> {
        self.game.narrate(self.current(), self.read_move(&self.history, token).ok()?)
    }

    fn stake(&self) -> f64 {
        self.game.stake(self.current())
    }

    fn move_number(&self) -> u32 {
        self.game.move_number(self.current()).unwrap_or(1 + self.rounds)
    }

    fn record_tags(&self) -> Vec<(&'static str, String)> {
        self.game.record_tags()
    }

    fn match_after(&self, scores: Scores) -> Option<Match> {
        Some(match self.game.match_after(self.current(), scores)? {
            Match::Won(winner) => Match::Won(winner),
            Match::Next(start) => Match::Next(self.game.spell_position(&start)),
        })
    }

    fn undo(&mut self) -> bool {
        let [.., before, last] = self.history[..] else { return false };
        self.rounds -= u32::from(self.comes_round(&before, &last));
        self.history.pop();
        true
    }

    fn position(&self) -> String {
        self.game.spell_position(self.current())
    }

    fn players(&self) -> usize {
        self.game.players(self.current())
    }

    fn turn(&self) -> Turn {
        let mover = self.game.mover(self.current());
        match self.scores() {
            Some(_) => Turn::Over(mover),
            None if self.game.is_chance(self.current()) => Turn::Chance(mover),
            None => Turn::Choice(mover),
        }
    }

    fn moves(&self) -> Vec<String> {
        let spell = |legal| self.game.spell_move(self.current(), legal);
        let mut tokens: Vec<String> = self.playable().into_iter().map(spell).collect();
        tokens.sort_unstable();
        tokens
    }

    fn for_each_move(&self, visit: &mut dyn FnMut(&str)) {
        if verdict(&self.game, &self.history, self.draws).is_some() {
            return;
        }
        let (mut moves, mut token) = (G::Moves::default(), String::new());
        self.game.generate(self.current(), &mut moves);
        for &legal in moves.iter() {
            self.game.spell_move_over(self.current(), legal, &mut token);
            visit(&token);
        }
    }

    fn chances(&self) -> Vec<(String, f64)> {
        let rolls = if self.game.is_chance(self.current()) { self.playable() } else { Vec::new() };
        let total: u32 = rolls.iter().map(|&roll| self.game.weight(roll)).sum();
        let chance = |roll| f64::from(self.game.weight(roll)) / f64::from(total);
        let mut chances: Vec<_> =
            rolls.into_iter().map(|roll| (self.game.spell_move(self.current(), roll), chance(roll))).collect();
        chances.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        chances
    }

    fn random_move(&self, random: &mut Random) -> Option<String> {
        let (position, moves) = (self.current(), self.playable());
        (!moves.is_empty()).then(|| self.game.spell_move(position, random_move(&self.game, position, &moves, random)))
    }

    fn scores(&self) -> Option<Scores> {
        verdict(&self.game, &self.history, Draws::ByRule)
    }

    fn picture(&self) -> Picture {
        self.game.draw(self.current())
    }

    fn perft(&self, request: perft::Request, signals: &Signals) -> Result<Counts, PerftError> {
        let Counts { by_move, total } = perft::divide(&self.game, self.current(), request, signals)?;
        let spell = |(first, count)| (self.game.spell_move(self.current(), first), count);
        let mut by_move: Vec<(String, u64)> = by_move.into_iter().map(spell).collect();
        by_move.sort_unstable();
        Ok(Counts { by_move, total })
    }

    fn solve(&self, request: &solve::Request<'_>) -> Result<Solution, Refusal> {
        let mut position = *self.current();
        let Solution { values, best, line, figures } = self.game.solve(&position, request)?;
        let best = best.into_iter().map(|legal| self.game.spell_move(&position, legal)).collect();
        let spell = |legal| {
            let token = self.game.spell_move(&position, legal);
            position = self.game.after(&position, legal);
            token
        };
        Ok(Solution { values, best, line: line.into_iter().map(spell).collect(), figures })
    }

    fn missing_tables(&self) -> Option<u64> {
        self.scores().is_none().then(|| self.game.missing_tables(self.current()))?
    }

    fn survey(&self) -> Option<Survey> {
        self.scores().is_none().then(|| self.game.survey(self.current()))?
    }

    fn fork(&self) -> Box<dyn Engine> {
        Box::new(Self {
            game: self.game.clone(),
            options: self.options.clone(),
            history: self.history.clone(),
            rounds: self.rounds,
            draws: self.draws,
            searcher: None,
            dice: self.dice.clone(),
        })
    }

    fn encoder(&self) -> &dyn Encoder {
        self
    }
}
