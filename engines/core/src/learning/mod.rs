//! A game as numbers, for learning agents: a fixed action space, and an array that shows the position.
//!
//! A game supplies them through [`Encodable`]. An [`Episode`] is one game played by actions, with the dice rolled on
//! the way, and a [`Batch`] steps many at once. Both loop below the dynamic boundary.

mod batch;
mod episode;

pub(crate) use batch::TypedBatch;
pub use batch::{Arrays, Batch};
pub use episode::{End, Episode};
pub(crate) use episode::{TypedEpisode, illegal_action};

use crate::{Game, Player, Refusal};

/// The sizes of a game's actions and observations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encoding {
    /// It rises whenever an action or an observation changes its meaning.
    pub version: u32,
    /// How many actions there are, up to 65,536.
    pub actions: usize,
    /// The shape of an observation.
    pub shape: Vec<usize>,
    /// The highest value in an observation.
    pub highest: u8,
}

impl Encoding {
    /// How many numbers an observation has.
    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }
}

/// What has been chosen of a move that takes several actions. It is 0 before the first, and otherwise the game's own.
pub type Draft = u32;

/// Where an action leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<M> {
    /// It ends this move.
    Whole(M),
    /// The same player acts again.
    Part(Draft),
}

/// Who looks at a position, and what there is to see besides.
#[derive(Clone, Copy, Debug)]
pub struct Observer {
    pub player: Player,
    pub draft: Draft,
    /// How often the position has come before, in a game where that can draw.
    pub repetitions: u8,
}

/// How a game is put in numbers. A game without choices leaves every method alone.
pub trait Encodable: Game {
    /// The sizes, which are the same all through a game that passes through `position`.
    fn encoding(&self, _position: &Self::Position) -> Option<Encoding> {
        None
    }

    /// Offers each legal action once, where a player chooses in an unfinished game. Every legal move can be reached.
    fn actions(&self, _position: &Self::Position, _draft: Draft, _offer: impl FnMut(usize, Step<Self::Move>)) {}

    /// Fills in an observation, which is all zeros at first.
    fn observe(&self, _position: &Self::Position, _observer: Observer, _out: &mut [u8]) {}

    /// Whether a draw here only cuts a long game short, which learners treat apart from a true end.
    fn is_truncated(&self, _position: &Self::Position) -> bool {
        false
    }
}

/// A board in numbers, whatever its game.
pub trait Encoder {
    /// None in a game without choices.
    fn encoding(&self) -> Option<Encoding>;
    /// Fills in what a player sees. `out` is all zeros, and of the encoding's size.
    fn observe(&self, player: Player, out: &mut [u8]);
    /// Sets each action that can begin a move to 1. `out` is all zeros, with a place for every action.
    fn mask(&self, out: &mut [i8]);
    /// Some actions that make a legal move.
    fn actions_of(&self, token: &str) -> Result<Vec<usize>, Refusal>;
    /// The move that some actions make.
    fn move_of(&self, actions: &[i64]) -> Result<String, Refusal>;
    /// A game from this position.
    fn episode(&self, seed: u64) -> Result<Box<dyn Episode>, Refusal>;
    /// Many games from this position.
    fn batch(&self, size: usize, seed: u64) -> Result<Box<dyn Batch>, Refusal>;
}
