//! Random games. Moves are counted by their sets of targets, and only the one that is chosen is ever made.

use arrayvec::ArrayVec;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{Player, Random, Scores};

use crate::board::Board;
use crate::moves::{self, EachMove, MAX_MOVES, Rules, Safety, Visitor, Wanted};
use crate::position::{FIFTY_MOVES, Position};
use crate::types::{Bitboard, Color, Move, Role, Square};

/// Each set has a move, and one that has none is written before it is dropped.
const MAX_SETS: usize = MAX_MOVES + 1;
const FILTER_WORDS: usize = 16;

/// Plays to the end, with every legal move as likely as any other.
#[inline(always)]
pub fn play(cpu: impl Cpu, rules: Rules, mut position: Position, random: &mut Random) -> Scores {
    let (mut sets, mut repeatable) = (Sets::default(), ArrayVec::<u64, { FIFTY_MOVES as usize }>::new());
    // A bit for some of each key in `repeatable`, which spares most looks through them.
    let (mut key, mut seen) = (position.key(), [0u64; FILTER_WORDS]);
    loop {
        let board = &position.board;
        match board.turn {
            Color::White => sets.fill(cpu, rules, board, Color::White),
            Color::Black => sets.fill(cpu, rules, board, Color::Black),
        }
        if sets.moves == 0 && board.is_checked(cpu, board.turn) {
            return Scores::win(!board.turn as Player, 2);
        }
        if sets.moves == 0 || position.halfmoves >= FIFTY_MOVES || board.lacks_mating_material() {
            return Scores::draw(2);
        }
        position = position.after(rules, sets.nth(cpu, random.below(sets.moves as usize) as u32));
        let place = |key: u64| ((key >> 6) as usize % FILTER_WORDS, 1 << (key % 64));
        repeatable.push(key);
        seen[place(key).0] |= place(key).1;
        key = position.key();
        if position.halfmoves == 0 {
            repeatable.clear();
            seen.fill(0);
        } else if seen[place(key).0] & place(key).1 != 0
            && repeatable.iter().filter(|&&earlier| earlier == key).count() >= 2
        {
            return Scores::draw(2);
        }
    }
}

/// Some moves to `targets`. The code of each is `code` plus its target's number times `per_target`.
#[derive(Clone, Copy, Default)]
struct Set {
    targets: Bitboard,
    code: i32,
    per_target: i32,
}

/// The legal moves of a position, in the order of a list of them.
struct Sets {
    sets: [Set; MAX_SETS],
    /// The moves before each set.
    firsts: [u32; MAX_SETS],
    count: usize,
    moves: u32,
}

impl Default for Sets {
    fn default() -> Self {
        Self { sets: [Set::default(); _], firsts: [0; _], count: 0, moves: 0 }
    }
}

impl Sets {
    /// What one more in a move's target adds to its code.
    const PER_TARGET: i32 = Move::plain(Square::new(0), Square::new(1)).code() as i32;

    #[inline(always)]
    fn fill(&mut self, cpu: impl Cpu, rules: Rules, board: &Board, us: Color) {
        (self.count, self.moves) = (0, 0);
        moves::generate(cpu, rules, board, us, &Safety::new(cpu, board, us), Wanted::All, self);
    }

    #[inline(always)]
    fn add(&mut self, set: Set) {
        (self.sets[self.count], self.firsts[self.count]) = (set, self.moves);
        self.count += usize::from(set.targets.any());
        self.moves += set.targets.count();
    }

    #[inline(always)]
    fn nth(&self, cpu: impl Cpu, n: u32) -> Move {
        let mut begun = 0;
        for &first in &self.firsts[..self.count] {
            begun += usize::from(first <= n);
        }
        let Set { targets, code, per_target } = self.sets[begun - 1];
        let target = cpu.nth_one(targets.bits(), n - self.firsts[begun - 1]).trailing_zeros();
        Move::from_code((code + per_target * target as i32) as u16)
    }
}

impl Visitor for Sets {
    #[inline(always)]
    fn piece(&mut self, _moves_as: Role, from: Square, targets: Bitboard) {
        self.add(Set { targets, code: from.index() as i32, per_target: Self::PER_TARGET });
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        self.add(Set { targets, code: -step, per_target: Self::PER_TARGET + 1 });
    }

    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        EachMove(|legal| self.special(legal)).promotions(step, targets);
    }

    #[inline(always)]
    fn special(&mut self, legal: Move) {
        self.add(Set { targets: legal.to().set(), code: legal.code().into(), per_target: 0 });
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::{Game, random_playout};
    use gamehouse_testkit::game_with;

    use super::*;
    use crate::Chess;

    #[test]
    fn a_playout_is_move_for_move_a_game_by_the_plain_rules() {
        for seed in 0..300 {
            let game: Chess =
                game_with(["", "QueenBounty=true EnPassant=false", "UCI_Chess960=true"][seed as usize % 3]);
            let (mut quick, mut plain) = (Random::new(seed), Random::new(seed));
            assert_eq!(game.playout(&game.start(), &mut quick), random_playout(&game, &game.start(), &mut plain));
            assert_eq!(quick.bits(), plain.bits(), "the games of seed {seed} differ in length");
        }
    }
}
