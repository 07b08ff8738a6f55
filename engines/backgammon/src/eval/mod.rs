//! What a position is worth with no search: from the rules, the bear-off tables or the net.

mod cache;
mod chances;
mod features;
pub mod inputs;
pub mod scout;

use gamehouse_core::compiled_for;
use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_nn::{DeepNet, Kernels, Net, NetFile, Weights, logistic};

pub use self::cache::{Cache, Room};
pub use self::chances::Chances;
use self::scout::Scout;
use crate::bearoff::{self, ByCube};
use crate::board::Board;

/// How much of a perfectly timed cube's worth a real one has while there is contact, since a lead seldom grows
/// smoothly.
const CONTACT_EFFICIENCY: f32 = 0.68;
/// A long race moves in small steps, and so uses the cube better than a short one.
const RACE_EFFICIENCY: (f32, f32) = (0.6, 0.7);
const RACE_EFFICIENCY_AT_NO_PIPS: f32 = 0.55;
const RACE_EFFICIENCY_PER_PIP: f32 = 1.0 / 800.0;
/// The net's output for a cube that adds nothing to the equity.
pub const NEUTRAL_CUBE: f32 = 0.5;
/// Cashing a game that would have been lost turns a loss of 3 at most into a win of 1.
const MOST_CUBE_PER_CHANCE: f32 = 4.0;

/// All that is known of a position, for the player about to roll.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub chances: Chances,
    pub cube_efficiency: f32,
    pub money: MoneyEquities,
}

/// What is known of a position's cubeful equities for money.
#[derive(Clone, Copy, Debug)]
pub enum MoneyEquities {
    /// They must be worked out from the chances.
    Unknown,
    /// The net gives them.
    Estimated(ByCube),
    /// The table of short bear-offs gives them.
    Exact(ByCube),
}

enum Judge {
    Plain(Box<DeepNet<{ inputs::PLAIN_WIDTH }>>),
    Cubeful(Box<DeepNet<{ inputs::WIDTH }>>),
}

/// The judge gives the chances. The scout is many times quicker, and picks the plays worth showing to it.
pub struct Nets {
    judge: Judge,
    scout: Net<{ scout::WIDTH }>,
}

impl Nets {
    pub fn is_plain(&self) -> bool {
        matches!(self.judge, Judge::Plain(_))
    }
}

impl NetFile for Nets {
    const FORMAT: Format = Format { magic: *b"GHBGNETS", version: 2, what: "a Gamehouse backgammon net" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        let judge = if weights.has_next(&inputs::PLAIN_SHAPE) {
            Judge::Plain(DeepNet::read(&inputs::PLAIN_SHAPE, weights)?.into())
        } else {
            Judge::Cubeful(DeepNet::read(&inputs::SHAPE, weights)?.into())
        };
        Ok(Self { judge, scout: Net::read(&scout::SHAPE, weights)? })
    }

    fn embedded() -> &'static Self {
        gamehouse_nn::embedded!(Nets, "../../data/backgammon.net")
    }
}

/// One thread's means of judging positions.
pub struct Evaluator<'a, C> {
    pub cpu: C,
    kernels: Kernels,
    nets: &'a Nets,
    tables: &'static bearoff::Tables,
    cache: &'a mut Cache,
}

impl<'a, C: Cpu> Evaluator<'a, C> {
    pub fn new(cpu: C, nets: &'a Nets, cache: &'a mut Cache) -> Self {
        Self { cpu, kernels: Kernels::default(), nets, tables: bearoff::tables(), cache }
    }

    /// A scout for the plays of any roll.
    pub fn scout(&self, board: &Board) -> Scout<'a, C> {
        Scout::new(self.cpu, self.kernels, &self.nets.scout, board)
    }

    pub fn outlook(&mut self, board: &Board) -> Outlook {
        compiled_for!(self.cpu, {
            let (shortest, longest) = RACE_EFFICIENCY;
            if board.is_finished() {
                let chances = Chances::of_finished(board);
                return Outlook { chances, cube_efficiency: shortest, money: MoneyEquities::Unknown };
            }
            if board.is_bear_off() {
                let (chances, exact) = self.tables.look_up(board);
                let money = exact.map_or(MoneyEquities::Unknown, MoneyEquities::Exact);
                return Outlook { chances, cube_efficiency: shortest, money };
            }
            let cube_efficiency = if board.has_contact() {
                CONTACT_EFFICIENCY
            } else {
                (RACE_EFFICIENCY_AT_NO_PIPS + RACE_EFFICIENCY_PER_PIP * board.own.pips() as f32)
                    .clamp(shortest, longest)
            };
            let (known, outputs) = self.cache.slot(board);
            if known != board {
                let active = inputs::active(board);
                *outputs = match &self.nets.judge {
                    Judge::Plain(net) => net.outputs(&active),
                    Judge::Cubeful(net) => net.outputs(&active),
                };
                for output in &mut *outputs {
                    *output = logistic(*output);
                }
                *known = *board;
            }
            let [chances @ .., centred, owned, given] = *outputs;
            let chances = Chances::from_array(chances).made_possible(board);
            let money = if self.nets.is_plain() {
                MoneyEquities::Unknown
            } else {
                MoneyEquities::Estimated(with_cube(chances, [centred, owned, given]))
            };
            Outlook { chances, cube_efficiency, money }
        })
    }
}

/// The equities for money, from the chances and the net's outputs for a centred, an owned and a given cube.
#[inline(always)]
fn with_cube(chances: Chances, outputs: [f32; 3]) -> ByCube {
    // A cube is worth nothing in a decided game, where the net's noise would outweigh the small things left to play for.
    let (dead, most) = (chances.equity(), MOST_CUBE_PER_CHANCE * chances.win.min(1.0 - chances.win));
    let [centred, owned, given] = outputs.map(|output| (output - NEUTRAL_CUBE).clamp(-most, most));
    ByCube { dead, centred: dead + centred, owned: dead + owned.max(0.0), given: dead + given.min(0.0) }
}
