//! A net's guess at each player's chance, before a roll. One net serves every number of players and every rule.

use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::{Scores, with_cpu};
use gamehouse_nn::{Active, DeepNet, DeepShape, NetFile, Weights, climb, logistic};

use crate::moves::Rules;
use crate::track::{self, FINISH, RING, START, Squares, TRACK, YARD};
use crate::{Move, Position, chase};

const WIDTH: usize = 256;
const ROUTE: usize = FINISH as usize;
const ON_TRACK: usize = RING as usize;
/// A side's four squares in order, and a quarter of their sum.
const PROGRESS: [usize; 5] = [ROUTE; 5];
/// Over a side's pawns, each weighed by how far it has come: the rivals one roll behind, those of them that roll
/// first, the rivals two rolls behind, and all that may yet pass.
const EXPOSURE: [usize; 4] = [48; 4];
/// The square of the foremost pawn in a rival's reach, and of the foremost stack; and that the seat is taken.
const MARKS: [usize; 3] = [ON_TRACK, ON_TRACK, 1];
/// How much of each kind of exposure makes a rung.
const EXPOSURE_PER_RUNG: [u32; 4] = [4, 3, 4, 12];
const SIDE_LADDERS: usize = PROGRESS.len() + EXPOSURE.len() + MARKS.len();
const SIDE_INPUTS: usize = PROGRESS.len() * ROUTE + EXPOSURE.len() * EXPOSURE[0] + 2 * ON_TRACK + 1;
/// A game of two has its own inputs. A larger one has those of each corner, counted from the roller's.
const SIDES: usize = 2 + 4;
/// Safe squares, blockades, and the sixes so far if they are counted.
const RULES: [usize; 3] = [1, 1, 3];
const PLAIN_LADDERS: usize = SIDES * SIDE_LADDERS + RULES.len();
const FIRST_CHASE: usize = SIDES * SIDE_INPUTS + RULES[0] + RULES[1] + RULES[2];
const LADDERS: [usize; PLAIN_LADDERS + chase::LADDERS] = {
    let mut ladders = [chase::RUNGS; _];
    let (mut rest, mut side) = (ladders.as_mut_slice(), 0);
    while side < SIDES {
        let (progress, later) = rest.split_at_mut(PROGRESS.len());
        let (exposure, later) = later.split_at_mut(EXPOSURE.len());
        let (marks, later) = later.split_at_mut(MARKS.len());
        progress.copy_from_slice(&PROGRESS);
        exposure.copy_from_slice(&EXPOSURE);
        marks.copy_from_slice(&MARKS);
        (rest, side) = (later, side + 1);
    }
    rest.split_at_mut(RULES.len()).0.copy_from_slice(&RULES);
    ladders
};
/// An output for each side.
pub const SHAPE: DeepShape = DeepShape { ladders: &LADDERS, width: WIDTH, importance: &[1.0; SIDES] };
/// That of version 1 of the file, which does not see the chases.
pub const PLAIN_SHAPE: DeepShape = DeepShape { ladders: LADDERS.split_at(PLAIN_LADDERS).0, ..SHAPE };

pub struct LudoNet {
    net: DeepNet<WIDTH>,
    pub is_plain: bool,
}

impl NetFile for LudoNet {
    const FORMAT: Format = Format { magic: *b"GHLUDNET", version: 2, what: "a Gamehouse Ludo net" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        let is_plain = weights.has_next(&PLAIN_SHAPE);
        Ok(Self { net: DeepNet::read(if is_plain { &PLAIN_SHAPE } else { &SHAPE }, weights)?, is_plain })
    }

    fn embedded() -> &'static Self {
        gamehouse_nn::embedded!(LudoNet, "../data/ludo.net")
    }
}

/// A position before a roll, with its chances.
pub type Outlook = (Position, Scores);

impl LudoNet {
    /// Each player's chance before a roll, or their score if the game is over.
    pub fn chances(&self, rules: Rules, position: &Position) -> Scores {
        let players = position.players();
        if let Some(winner) = position.winner() {
            return Scores::win(winner, players);
        }
        let (outputs, mut chances) = (self.net.outputs(&active(rules, position, self.is_plain)), Scores::zero(players));
        for (player, chance) in chances.iter_mut().enumerate() {
            *chance = logistic(outputs[side(position, player)]).into();
        }
        let total: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        chances
    }

    /// What the mover's favourite move leads to, after a roll.
    pub fn favourite(&self, rules: Rules, rolled: &Position) -> Outlook {
        let (mover, mut best) = (rolled.turn(), None::<Outlook>);
        rules.for_each_move(rolled, |legal| {
            let next = rules.after(rolled, legal);
            let chances = self.chances(rules, &next);
            if best.is_none_or(|(_, known)| chances[mover] > known[mover]) {
                best = Some((next, chances));
            }
        });
        best.expect("a player who has rolled can move or pass")
    }

    /// The favourite for each face, and the mean of their chances.
    pub fn look_ahead(&self, rules: Rules, position: &Position) -> ([Outlook; 6], Scores) {
        let outlooks = [1, 2, 3, 4, 5, 6].map(|face| self.favourite(rules, &rules.after(position, Move::Roll(face))));
        let mean = |player: usize| outlooks.iter().map(|(_, chances)| chances[player]).sum::<f64>() / 6.0;
        (outlooks, (0..position.players()).map(mean).collect())
    }
}

/// Which inputs and which output are a player's.
#[inline(always)]
pub fn side(position: &Position, player: usize) -> usize {
    if position.players() == 2 { player ^ position.turn() } else { 2 + (player + 4 - position.turn()) % 4 }
}

pub fn active(rules: Rules, position: &Position, is_plain: bool) -> Active {
    let (mut active, sixes) = (Active::new(), if rules.three_sixes { position.sixes + 1 } else { 0 });
    climb(&mut active, SIDES * SIDE_INPUTS, RULES, [(rules.safe != 0).into(), rules.blockades.into(), sixes.into()]);
    // With a constant number of players, the seats' places on the ring are constants too.
    with_cpu!(|_cpu| match position.players {
        2 => describe_all(&mut active, rules, &Position { players: 2, ..*position }, is_plain),
        4 => describe_all(&mut active, rules, &Position { players: 4, ..*position }, is_plain),
        _ => describe_all(&mut active, rules, position, is_plain),
    });
    active
}

#[inline(always)]
fn describe_all(active: &mut Active, rules: Rules, position: &Position, is_plain: bool) {
    for player in 0..position.players() {
        describe(active, rules, position, player);
    }
    if !is_plain {
        chase::describe(active, FIRST_CHASE, rules, position);
    }
}

#[inline(always)]
fn describe(active: &mut Active, rules: Rules, position: &Position, player: usize) {
    let (players, pawns) = (position.players(), position.pawns[player]);
    let wait = |player: usize| side(position, player);
    let (mut exposure, mut foremost_in_reach) = ([0; 4], 0);
    let sheltered = rules.safe | if rules.blockades { pawns.stacked() } else { 0 };
    for rival in (0..players).filter(|&rival| rival != player) {
        let hunters = position.pawns[rival].occupied();
        for square in pawns.squares() {
            let prey = track::seen_by(rival, player, players, 1 << square);
            let [near, far, all] = behind(hunters, prey);
            let worth = u32::from(square) + ENTRY_WORTH;
            let at_stake = if sheltered >> square & 1 == 0 { worth } else { 0 };
            exposure[0] += near * at_stake;
            exposure[1] += near * at_stake * u32::from(wait(rival) < wait(player));
            exposure[2] += far * at_stake;
            exposure[3] += all * worth;
            foremost_in_reach = foremost_in_reach.max(u32::from(square) * (near * at_stake).min(1));
        }
    }
    let [first, second, third, fourth] = pawns.squares().map(u32::from);
    let progress = [first, second, third, fourth, (first + second + third + fourth) / 4];
    for (amount, per_rung) in exposure.iter_mut().zip(EXPOSURE_PER_RUNG) {
        *amount = amount.div_ceil(per_rung);
    }
    let next = climb(active, side(position, player) * SIDE_INPUTS, PROGRESS, progress);
    let next = climb(active, next, EXPOSURE, exposure);
    climb(active, next, MARKS, [foremost_in_reach, (pawns.stacked() & TRACK | 1).ilog2(), 1]);
}

/// What leaving the yard is worth, in squares.
const ENTRY_WORTH: u32 = 6;

/// How many of a player's squares are one roll behind `prey`, two rolls, and anywhere. It is one square or none.
#[inline(always)]
fn behind(hunters: Squares, prey: Squares) -> [u32; 3] {
    const SIX: Squares = 0b11_1111;
    if prey == 0 {
        return [0; 3];
    }
    // A pawn in the yard enters on a six and rolls again, so only the start is one roll away.
    let (square, waits, out) = (prey.trailing_zeros(), (hunters >> YARD & 1) as u32, hunters & !(1 << YARD));
    let near = (out << 6 >> square & SIX).count_ones() + waits * u32::from(square == START.into());
    let far = (out << 12 >> square & SIX).count_ones() + waits * u32::from((2..=7).contains(&square));
    [near, far, (hunters & (prey - 1)).count_ones()]
}
