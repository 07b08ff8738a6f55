//! Counting move sequences.
//!
//! The last ply is counted by the sizes of target sets. One ply earlier, most quiet moves are seen to change
//! nothing about the replies, so those are counted once for all such moves.

use gamehouse_core::cpu::Cpu;
use gamehouse_core::{compiled_for, with_cpu};

use crate::attacks;
use crate::board::Board;
use crate::moves::{self, EachMove, MoveList, Rules, Safety, Visitor, Wanted};
use crate::types::{Bitboard, Color, Move, Role, Square};

/// The sequences of exactly `depth` plies, which is 1 or more.
pub fn count(rules: Rules, board: &Board, depth: u32) -> u64 {
    with_cpu!(|cpu| descend(cpu, rules, board, depth))
}

fn descend<C: Cpu>(cpu: C, rules: Rules, board: &Board, depth: u32) -> u64 {
    compiled_for!(cpu, {
        if depth == 1 {
            return moves::count(cpu, rules, board, board.turn).into();
        }
        let mut list = MoveList::new();
        moves::list(cpu, rules, board, &mut list);
        let mut total = 0;
        for &legal in &list {
            let next = board.after(legal);
            total += match (depth, next.turn) {
                (3, Color::White) if rules == Rules::STANDARD => two_plies::<C, true>(cpu, &next),
                (3, Color::Black) if rules == Rules::STANDARD => two_plies::<C, false>(cpu, &next),
                _ => descend(cpu, rules, &moves::without_idle_en_passant(cpu, rules, next), depth - 1),
            };
        }
        total
    })
}

const fn color(white: bool) -> Color {
    if white { Color::White } else { Color::Black }
}

fn two_plies<C: Cpu, const WHITE: bool>(cpu: C, board: &Board) -> u64 {
    compiled_for!(cpu, {
        let us = color(WHITE);
        let influence = Influence::new(cpu, board, us);
        let mut tally = Tally::<C, WHITE> { cpu, board, influence, replies: 0, idle_moves: 0 };
        moves::generate(cpu, Rules::STANDARD, board, us, &Safety::for_king(cpu, board, us), Wanted::All, &mut tally);
        let usual_replies = Tally::<C, WHITE>::replies_in(cpu, &board.after_pass());
        (tally.replies + tally.idle_moves * usual_replies).into()
    })
}

/// For each kind of piece of the side to move, the squares that it cannot leave or enter without perhaps changing
/// the number of replies. The sets err on the large side, which only costs time.
struct Influence {
    pawn: Bitboard,
    knight: Bitboard,
    diagonal: Bitboard,
    straight: Bitboard,
    king: Bitboard,
}

impl Influence {
    #[inline(always)]
    fn new<C: Cpu>(cpu: C, board: &Board, us: Color) -> Self {
        let (them, friends, enemies, occupied) = (!us, board.side(us), board.side(!us), board.occupied());
        let king = board.king(them);

        // Where any piece blocks, or can be taken by, an enemy pawn or slider. A knight's count ignores our pieces.
        let steps = (board.pawns & enemies).forward(them);
        let mut any = enemies | steps | steps.beside() | (steps & Bitboard::rank(them, 2) & !occupied).forward(them);
        for slider in (board.diagonals & enemies).squares() {
            any |= attacks::bishop(cpu, slider, occupied);
        }
        for slider in (board.straights & enemies).squares() {
            any |= attacks::rook(cpu, slider, occupied);
        }

        // The squares that their king may want to enter, and those from which our sliders would attack them.
        let mut refuges = attacks::king(king) - enemies;
        for rook in (board.castling & enemies).squares() {
            let (king_to, rook_to) = crate::board::castled_squares(king, rook);
            let king_path = attacks::between(king, king_to) | king_to.set();
            let path = king_path | attacks::between(rook, rook_to) | rook_to.set();
            if !path.intersects(enemies ^ king.set() ^ rook.set()) {
                refuges |= king_path;
                any |= path;
            }
        }
        let blockers = occupied ^ king.set();
        let (mut diagonal, mut straight) = (Bitboard::empty(), Bitboard::empty());
        for refuge in refuges.squares() {
            diagonal |= attacks::bishop(cpu, refuge, blockers);
            straight |= attacks::rook(cpu, refuge, blockers);
        }

        // Where any piece opens or closes a line from one of our sliders to a refuge or to the king.
        for slider in (board.diagonals & friends).squares() {
            any |= attacks::bishop(cpu, slider, blockers) & diagonal;
        }
        for slider in (board.straights & friends).squares() {
            any |= attacks::rook(cpu, slider, blockers) & straight;
        }
        let (diagonal_rays, straight_rays) = (attacks::diagonal_rays(king), attacks::straight_rays(king));
        for slider in ((diagonal_rays & board.diagonals | straight_rays & board.straights) & friends).squares() {
            any |= attacks::between(king, slider);
        }

        let zone = refuges | king.set();
        let wide_zone = zone | zone.beside();
        Self {
            pawn: any | attacks::pawns(them, zone),
            knight: any | attacks::knights(zone),
            diagonal: any | diagonal | diagonal_rays,
            straight: any | straight | straight_rays,
            king: any | wide_zone | wide_zone.forward(us) | wide_zone.forward(them),
        }
    }
}

/// Adds up the replies to each move, except that moves with no influence are only counted.
struct Tally<'a, C, const WHITE: bool> {
    cpu: C,
    board: &'a Board,
    influence: Influence,
    replies: u32,
    idle_moves: u32,
}

impl<C: Cpu, const WHITE: bool> Tally<'_, C, WHITE> {
    const US: Color = color(WHITE);

    fn replies_in(cpu: C, board: &Board) -> u32 {
        compiled_for!(cpu, moves::count(cpu, Rules::STANDARD, board, !Self::US))
    }

    #[inline(always)]
    fn moves_of(&mut self, role: Role, from: Square, targets: Bitboard, influence: Bitboard) {
        let idle = if influence.has(from) { Bitboard::empty() } else { targets - influence };
        self.idle_moves += idle.count();
        for to in (targets - idle).squares() {
            let next = self.board.without(!Self::US, to).after_step(Self::US, role, from, to);
            self.replies += Self::replies_in(self.cpu, &next);
        }
    }
}

impl<C: Cpu, const WHITE: bool> Visitor for Tally<'_, C, WHITE> {
    #[inline(always)]
    fn piece(&mut self, moves_as: Role, from: Square, targets: Bitboard) {
        let Influence { knight, diagonal, straight, king, .. } = self.influence;
        match moves_as {
            Role::Knight => self.moves_of(Role::Knight, from, targets, knight),
            Role::King => self.moves_of(Role::King, from, targets, king),
            _ if self.board.all(Role::Queen).has(from) => {
                self.moves_of(Role::Queen, from, targets, diagonal | straight)
            }
            Role::Bishop => self.moves_of(Role::Bishop, from, targets, diagonal),
            _ => self.moves_of(Role::Rook, from, targets, straight),
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        let is_double = step.abs() == 16;
        let mut idle = targets - self.influence.pawn - self.influence.pawn.shifted(step);
        if is_double {
            idle -= (self.board.pawns & self.board.side(!Self::US)).beside();
        }
        self.idle_moves += idle.count();
        for to in (targets - idle).squares() {
            let next = self.board.without(!Self::US, to).after_step(Self::US, Role::Pawn, to.offset(-step), to);
            let next = if is_double { next.with_skipped_square(Self::US, to) } else { next };
            self.replies += Self::replies_in(self.cpu, &next);
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        EachMove(|legal| self.special(legal)).promotions(step, targets);
    }

    #[inline(always)]
    fn special(&mut self, legal: Move) {
        self.replies += Self::replies_in(self.cpu, &self.board.after(legal));
    }
}
