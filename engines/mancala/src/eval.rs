//! A net's guess at the margin that is still to come. One net serves every rule option.

use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::search::value::Value;
use gamehouse_nn::{Active, DeepNet, DeepShape, NetFile, Weights};

use crate::Mancala;
use crate::position::{PITS, Position};

/// A stone in a store.
pub const STONE: Value = 100;
/// The margin that log odds of 1 stand for in the net's output.
pub const STONES_PER_OUTPUT: f32 = 12.0;

const WIDTH: usize = 256;
/// Fuller pits and sides look like these.
const FULLEST_PIT: usize = 24;
const FULLEST_SIDE: usize = 48;
const SIDE_INPUTS: usize = PITS * FULLEST_PIT + FULLEST_SIDE;
#[rustfmt::skip]
const LADDERS: [usize; 2 * (PITS + 1) + 2] = [
    FULLEST_PIT, FULLEST_PIT, FULLEST_PIT, FULLEST_PIT, FULLEST_PIT, FULLEST_PIT, FULLEST_SIDE,
    FULLEST_PIT, FULLEST_PIT, FULLEST_PIT, FULLEST_PIT, FULLEST_PIT, FULLEST_PIT, FULLEST_SIDE,
    1, 1,
];
pub const SHAPE: DeepShape = DeepShape { ladders: &LADDERS, width: WIDTH, importance: &[1.0] };

pub struct MancalaNet(DeepNet<WIDTH>);

impl NetFile for MancalaNet {
    const FORMAT: Format = Format { magic: *b"GHKALNET", version: 1, what: "a Gamehouse mancala net" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        DeepNet::read(&SHAPE, weights).map(Self)
    }

    fn embedded() -> &'static Self {
        gamehouse_nn::embedded!(MancalaNet, "../data/mancala.net")
    }
}

impl MancalaNet {
    /// The final margin of an unfinished position to its mover, which is always one within reach.
    #[inline(always)]
    pub fn evaluate(&self, game: &Mancala, position: &Position) -> Value {
        let output = self.0.outputs(&active(game, position))[0];
        let reach = STONE * position.in_play();
        STONE * position.lead() + ((output * STONES_PER_OUTPUT * STONE as f32) as Value).clamp(-reach, reach)
    }
}

#[inline(always)]
pub fn active(game: &Mancala, position: &Position) -> Active {
    let mut active = Active::new();
    for (first, row) in [(0, position.own), (SIDE_INPUTS, position.enemy)] {
        for pit in row.filled_pits() {
            active.push((first + pit.index() * FULLEST_PIT + FULLEST_PIT.min(row.stones(pit).into()) - 1) as u16);
        }
        active.push((first + PITS * FULLEST_PIT + usize::from(row.total()).clamp(1, FULLEST_SIDE) - 1) as u16);
    }
    for (input, is_on) in [(2 * SIDE_INPUTS, !game.sweep), (2 * SIDE_INPUTS + 1, game.least_prey == 0)] {
        if is_on {
            active.push(input as u16);
        }
    }
    active
}
