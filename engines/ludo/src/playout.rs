//! Playing a game out quickly.
//!
//! Dice defeat branch prediction, so a turn here has no branch but for a capture and for the end. Pawns are kept as
//! a set of squares with a count for each, which needs no sorting and lists each move once.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{Player, Random, Scores, compiled_for, with_cpu};

use crate::Position;
use crate::moves::Rules;
use crate::position::Pawns;
use crate::track::{self, FINISH, Squares, YARD};

/// A pass moves a pawn that does not exist from this square, which is beyond the finish, to the same square.
const NOWHERE: u8 = 63;

/// [`track::destination`] by die and square, with [`NOWHERE`] leading to itself.
const DESTINATIONS: [[u8; 64]; 7] = {
    let mut table = [[NOWHERE; 64]; 7];
    let mut index = 0;
    while index < 7 * FINISH as usize {
        let (die, square) = (index % 7, index / 7);
        table[die][square] = track::destination(square as u8, die as u8);
        index += 1;
    }
    table
};

/// Plays to the end, with every legal move as likely as any other.
pub fn play(rules: Rules, position: &Position, random: &mut Random) -> Scores {
    let winner = position.winner().unwrap_or_else(|| {
        with_cpu!(|cpu| match (position.players(), rules == Rules::STANDARD) {
            (2, true) => race::<_, 2, false>(cpu, rules, position, random),
            (3, true) => race::<_, 3, false>(cpu, rules, position, random),
            (_, true) => race::<_, 4, false>(cpu, rules, position, random),
            (2, false) => race::<_, 2, true>(cpu, rules, position, random),
            (3, false) => race::<_, 3, true>(cpu, rules, position, random),
            (_, false) => race::<_, 4, true>(cpu, rules, position, random),
        })
    });
    Scores::win(winner, position.players())
}

/// The winner of a game that is not yet over.
fn race<C: Cpu, const PLAYERS: usize, const HOUSE: bool>(
    cpu: C,
    rules: Rules,
    position: &Position,
    source: &mut Random,
) -> Player {
    compiled_for!(cpu, {
        let rules = rules.specialised::<HOUSE>();
        // A local copy stays in registers.
        let mut random = source.clone();
        let mut armies: [Army; PLAYERS] = std::array::from_fn(|player| Army::new(position.pawns[player]));
        let (mut mover, mut sixes) = (position.turn() % PLAYERS, position.sixes);
        let (face, mut luck) = throw(&mut random);
        let mut die = position.die.map_or(face, |die| die.get());
        loop {
            let rivals = rival_squares(&armies, mover, |army| army.occupied);
            let stacks = || rival_squares(&armies, mover, |army| army.stacked);
            let movable = rules.movable(armies[mover].occupied, die, sixes, stacks);
            let pick = ((luck >> 32) * u64::from(movable.count_ones())) >> 32;
            let from = (cpu.nth_one(movable, pick as u32) | 1 << NOWHERE).trailing_zeros() as u8;
            let to = DESTINATIONS[usize::from(die)][usize::from(from)];
            armies[mover].advance::<HOUSE>(from, to);
            if armies[mover].counts[usize::from(FINISH)] == 4 {
                *source = random;
                return mover;
            }
            if (rivals & !rules.safe) >> to & 1 == 1 {
                for rival in (1..PLAYERS).map(|ahead| (mover + ahead) % PLAYERS) {
                    armies[rival].lose(track::seen_by(rival, mover, PLAYERS, 1 << to));
                }
            }
            let again;
            (again, sixes) = rules.sequel(die, sixes);
            mover = (mover + usize::from(!again)) % PLAYERS;
            (die, luck) = throw(&mut random);
        }
    })
}

/// The face that [`Random::below`] would give, and the bits that it leaves unused.
#[inline(always)]
fn throw(random: &mut Random) -> (u8, u64) {
    let product = u128::from(random.bits()) * 6;
    ((product >> 64) as u8 + 1, product as u64)
}

#[inline(always)]
fn rival_squares<const PLAYERS: usize>(
    armies: &[Army; PLAYERS],
    viewer: Player,
    squares_of: impl Fn(&Army) -> Squares,
) -> Squares {
    let rivals = (1..PLAYERS).map(|ahead| (viewer + ahead) % PLAYERS);
    rivals.fold(0, |squares, rival| squares | track::seen_by(viewer, rival, PLAYERS, squares_of(&armies[rival])))
}

/// One player's pawns.
struct Army {
    occupied: Squares,
    /// Kept up to date only under house rules.
    stacked: Squares,
    counts: [u8; 64],
}

impl Army {
    #[inline(always)]
    fn new(pawns: Pawns) -> Self {
        let mut counts = [0; 64];
        counts[usize::from(NOWHERE)] = 1;
        pawns.squares().into_iter().for_each(|square| counts[usize::from(square)] += 1);
        Self { occupied: pawns.occupied(), stacked: pawns.stacked(), counts }
    }

    #[inline(always)]
    fn advance<const HOUSE: bool>(&mut self, from: u8, to: u8) {
        let (from, to) = (usize::from(from % 64), usize::from(to % 64));
        self.counts[from] -= 1;
        let left = self.counts[from];
        self.counts[to] += 1;
        if HOUSE {
            self.stacked = self.stacked & !(Squares::from(left < 2) << from) | self.occupied & 1 << to;
        }
        self.occupied = self.occupied & !(Squares::from(left == 0) << from) | 1 << to;
    }

    /// Sends back the pawns on `struck`, which is one square or none.
    #[inline(always)]
    fn lose(&mut self, struck: Squares) {
        if self.occupied & struck != 0 {
            self.counts[usize::from(YARD)] += std::mem::take(&mut self.counts[struck.trailing_zeros() as usize % 64]);
            self.occupied = self.occupied & !struck | 1 << YARD;
            self.stacked &= !struck;
        }
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::ones;

    use super::*;
    use crate::Move;

    /// The same game as [`play`], by the plain rules.
    fn winner_by_the_rules(rules: Rules, mut position: Position, random: &mut Random) -> Player {
        loop {
            let (die, luck) = throw(random);
            position = rules.after(&position, Move::Roll(die));
            let movable = rules.movable_in(&position, die);
            let from = ones(movable).nth((((luck >> 32) * u64::from(movable.count_ones())) >> 32) as usize);
            position = rules.after(&position, from.map_or(Move::Pass, |from| Move::Pawn(from as u8)));
            if let Some(winner) = position.winner() {
                return winner;
            }
        }
    }

    #[test]
    fn a_playout_is_turn_for_turn_a_game_by_the_rules() {
        for seed in 0..600 {
            let safe = if seed & 1 == 0 { 0 } else { track::MARKED };
            let rules = Rules { safe, blockades: seed & 2 != 0, three_sixes: seed & 4 != 0 };
            let start = Position::start(2 + (seed % 3) as u8);
            let (mut quick, mut plain) = (Random::new(seed), Random::new(seed));
            let winner = play(rules, &start, &mut quick).winner();
            assert_eq!(winner, Some(winner_by_the_rules(rules, start, &mut plain)), "{rules:?}");
            assert_eq!(quick.bits(), plain.bits(), "the games differ in length under {rules:?}");
        }
    }
}
