//! A game in progress, in numbers.

use super::{Listable, Typed, board};
use crate::learning::{
    Batch, Draft, Encoder, Encoding, Episode, Observer, Step, TypedBatch, TypedEpisode, illegal_action,
};
use crate::{Board, ErrorKind, Player, Quoted, Refusal, Turn};

/// The most games in a batch.
const MAX_BATCH: usize = 1 << 20;

impl<G: Listable> Typed<G> {
    fn steps(&self, draft: Draft) -> Vec<(usize, Step<G::Move>)> {
        let mut steps = Vec::new();
        self.game.actions(self.current(), draft, |action, step| steps.push((action, step)));
        steps
    }

    /// The actions from a draft to a move, the last first.
    fn way_to(&self, wanted: G::Move, draft: Draft) -> Option<Vec<usize>> {
        self.steps(draft).into_iter().find_map(|(action, step)| {
            let mut way = match step {
                Step::Whole(legal) => (legal == wanted).then(Vec::new)?,
                Step::Part(draft) => self.way_to(wanted, draft)?,
            };
            way.push(action);
            Some(way)
        })
    }

    /// The encoding, if the game has one and is not over.
    fn open_encoding(&self) -> Result<Encoding, Refusal> {
        if self.scores().is_some() {
            return Err(ErrorKind::GameOver.because("the game is over in that position"));
        }
        let no_choices = || format!("{} has no choices, and so no actions", G::ABOUT.name);
        self.encoding().ok_or_else(|| ErrorKind::NotAllowed.because(no_choices()))
    }
}

impl<G: Listable> Encoder for Typed<G> {
    fn encoding(&self) -> Option<Encoding> {
        self.game.encoding(self.current())
    }

    fn observe(&self, player: Player, out: &mut [u8]) {
        let repetitions = board::repetitions(&self.game, &self.history) as u8;
        self.game.observe(self.current(), Observer { player, draft: 0, repetitions }, out);
    }

    fn mask(&self, out: &mut [i8]) {
        if let Turn::Choice(_) = self.turn() {
            self.game.actions(self.current(), 0, |action, _| out[action] = 1);
        }
    }

    fn actions_of(&self, token: &str) -> Result<Vec<usize>, Refusal> {
        let legal = self.read_move(&self.history, token)?;
        let way = if self.game.is_chance(self.current()) { None } else { self.way_to(legal, 0) };
        let is_roll = || ErrorKind::Move.because(format!("{} is a roll, which no action makes", Quoted::from(token)));
        Ok(way.ok_or_else(is_roll)?.into_iter().rev().collect())
    }

    fn move_of(&self, actions: &[i64]) -> Result<String, Refusal> {
        self.open_encoding()?;
        let position = self.current();
        if self.game.is_chance(position) {
            return Err(ErrorKind::Move.because("the dice must be rolled first"));
        }
        let mut reached = Step::Part(0);
        for &action in actions {
            let Step::Part(draft) = reached else {
                return Err(ErrorKind::Move.because(format!("the move is whole before action {action}")));
            };
            let steps = self.steps(draft);
            let Some(&(_, step)) = steps.iter().find(|&&(legal, _)| legal as i64 == action) else {
                return Err(illegal_action(action, steps.iter().map(|&(legal, _)| legal).collect(), &self.position()));
            };
            reached = step;
        }
        let Step::Whole(legal) = reached else {
            return Err(ErrorKind::Move.because("those actions make no whole move"));
        };
        // The parts of a move may have come in another order than its token has them in.
        let canonical = self.read_move(&self.history, &self.game.spell_move(position, legal))?;
        Ok(self.game.spell_move(position, canonical))
    }

    fn episode(&self, seed: u64) -> Result<Box<dyn Episode>, Refusal> {
        self.open_encoding()?;
        Ok(Box::new(TypedEpisode::new(self.game.clone(), *self.current(), seed)))
    }

    fn batch(&self, size: usize, seed: u64) -> Result<Box<dyn Batch>, Refusal> {
        let encoding = self.open_encoding()?;
        if !(1..=MAX_BATCH).contains(&size) {
            return Err(format!("a batch has 1 to {MAX_BATCH} games, not {size}").into());
        }
        let episode = TypedEpisode::new(self.game.clone(), *self.current(), seed);
        Ok(Box::new(TypedBatch::new(episode, &encoding, self.players(), size, seed)))
    }
}
