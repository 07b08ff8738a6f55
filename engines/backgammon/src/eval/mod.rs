//! What a position is worth with no search: from the rules, the bear-off tables or the net.

mod cache;
mod features;
pub mod inputs;
pub mod scout;

use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{Player, compiled_for};
use gamehouse_nn::{DeepNet, Kernels, Net, NetFile, Weights, logistic};

pub use self::cache::Cache;
use self::scout::Scout;
use crate::bearoff::{self, ByCube};
use crate::board::{Board, CHECKERS, Side, highest, size_of_loss};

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

/// How a game would end with no cube, for the player about to roll. Each chance includes the larger results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub win: f32,
    pub win_gammon: f32,
    pub win_backgammon: f32,
    pub lose_gammon: f32,
    pub lose_backgammon: f32,
}

impl Chances {
    /// In the order of the net's outputs.
    #[inline(always)]
    pub fn to_array(self) -> [f32; 5] {
        [self.win, self.win_gammon, self.win_backgammon, self.lose_gammon, self.lose_backgammon]
    }

    #[inline(always)]
    pub fn from_array([win, win_gammon, win_backgammon, lose_gammon, lose_backgammon]: [f32; 5]) -> Self {
        Self { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }

    /// The other player's.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self::from_array([1.0 - self.win, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon])
    }

    /// Turns a player's into player 1's, or back.
    #[inline(always)]
    pub fn turned_for(self, player: Player) -> Self {
        if player == 0 { self } else { self.flipped() }
    }

    #[inline(always)]
    pub fn plus(self, other: Self, times: f32) -> Self {
        let (own, other) = (self.to_array(), other.to_array());
        Self::from_array(std::array::from_fn(|index| own[index] + times * other[index]))
    }

    /// The mean points won, for money.
    #[inline(always)]
    pub fn equity(self) -> f32 {
        2.0 * self.win - 1.0 + self.win_gammon + self.win_backgammon - self.lose_gammon - self.lose_backgammon
    }

    /// With no chance of what can no longer happen, and none above that of a smaller result.
    #[inline(always)]
    pub fn made_possible(self, board: &Board) -> Self {
        let big_wins = |win: f32, gammon: f32, backgammon: f32, loser: Side| {
            let gammon = if loser.remaining() == CHECKERS { gammon.clamp(0.0, win) } else { 0.0 };
            let may_be_trapped = board.has_contact() || highest(loser.occupied()) > 18;
            (gammon, if may_be_trapped { backgammon.clamp(0.0, gammon) } else { 0.0 })
        };
        let win = self.win.clamp(0.0, 1.0);
        let (win_gammon, win_backgammon) = big_wins(win, self.win_gammon, self.win_backgammon, board.other);
        let (lose_gammon, lose_backgammon) = big_wins(1.0 - win, self.lose_gammon, self.lose_backgammon, board.own);
        Self { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }

    fn of_finished(board: &Board) -> Self {
        let sizes = |winner: Side, loser| [1, 2, 3].map(|size| winner.occupied() == 0 && size_of_loss(loser) >= size);
        let [win, win_gammon, win_backgammon] = sizes(board.own, board.other).map(f32::from);
        let [_, lose_gammon, lose_backgammon] = sizes(board.other, board.own).map(f32::from);
        Self { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }
}

/// All that is known of a position, for the player about to roll.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub chances: Chances,
    pub cube_efficiency: f32,
    /// The equities for money, where a net or a table gives them.
    pub money: Option<ByCube>,
    /// Whether those are the true ones, as they are near the end of a bear-off.
    pub is_exact: bool,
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
                return Outlook { chances, cube_efficiency: shortest, money: None, is_exact: false };
            }
            if board.is_bear_off() {
                let (chances, money) = self.tables.look_up(board);
                return Outlook { chances, cube_efficiency: shortest, money, is_exact: money.is_some() };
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
            let money = (!self.nets.is_plain()).then(|| with_cube(chances, [centred, owned, given]));
            Outlook { chances, cube_efficiency, money, is_exact: false }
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
