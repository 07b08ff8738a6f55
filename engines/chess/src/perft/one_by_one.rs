//! Recounting Black's replies with the move generator: only the part of them that a move may change.

use arrayvec::ArrayVec;
use gamehouse_core::compiled_for;
use gamehouse_core::platform::cpu::Cpu;

use super::Recount;
use super::influence::Touching;
use crate::attacks;
use crate::board::Board;
use crate::moves::{self, Counter, MAX_MOVES, Rules, Safety, Wanted};
use crate::types::{Bitboard, Color, Role, Square};

pub type Occupancies = ArrayVec<Bitboard, MAX_MOVES>;

pub struct OneByOne<'a, C> {
    cpu: C,
    /// The occupied squares after each quiet move that needs the pieces recounted.
    quiet: &'a mut Occupancies,
    replies: u32,
    /// The moves that change no check or pin, and how many of those have had the pieces or the king recounted.
    moves: u32,
    piece_recounts: u32,
    king_recounts: u32,
}

impl<'a, C> OneByOne<'a, C> {
    pub fn new(cpu: C, quiet: &'a mut Occupancies) -> Self {
        quiet.clear();
        Self { cpu, quiet, replies: 0, moves: 0, piece_recounts: 0, king_recounts: 0 }
    }
}

impl<C: Cpu> Recount for OneByOne<'_, C> {
    #[inline(always)]
    fn add(
        &mut self,
        board: &Board,
        pins: &Safety,
        role: Role,
        targets: Bitboard,
        Touching { lines, king, pieces, unpinned }: Touching,
        origin: impl Fn(Bitboard) -> Bitboard,
    ) {
        let after = |to: Square| after(board, role, origin(to.set()), to);
        // A quiet move takes nothing and ends no pin.
        let loud = pieces & (board.side(Color::Black) | Bitboard::all().only_if(unpinned.any()));
        self.moves += (targets - lines).count();
        for to in (pieces - lines - loud).cells() {
            self.quiet.push(board.occupied() ^ origin(to) ^ to);
        }
        if (lines | king | loud).is_empty() {
            return;
        }
        for to in (loud - lines).squares() {
            let (straight_pins, diagonal_pins) = (pins.straight_pins - unpinned, pins.diagonal_pins - unpinned);
            self.replies += pieces_replies(self.cpu, &after(to), &Safety { straight_pins, diagonal_pins, ..*pins });
            self.piece_recounts += 1;
        }
        for to in (king - lines).squares() {
            self.replies += kings_replies(self.cpu, &after(to), pins);
            self.king_recounts += 1;
        }
        for to in lines.squares() {
            self.replies += all_replies(self.cpu, &after(to));
        }
    }

    #[inline(always)]
    fn total(self, board: &Board, pins: &Safety) -> u32 {
        let piece_recounts = self.piece_recounts + self.quiet.len() as u32;
        self.replies
            + pieces_replies_to_quiet_moves(self.cpu, board, pins, self.quiet)
            + (self.moves - self.king_recounts) * kings_replies(self.cpu, board, pins)
            + (self.moves - piece_recounts) * pieces_replies(self.cpu, board, pins)
    }
}

#[inline(always)]
fn after(board: &Board, role: Role, from: Bitboard, to: Square) -> Board {
    board.without(Color::Black, to).after_step(Color::White, role, from.first(), to)
}

pub fn all_replies(cpu: impl Cpu, board: &Board) -> u32 {
    compiled_for!(cpu, moves::count(cpu, Rules::STANDARD, board, Color::Black))
}

/// The moves of all but the king, where there is no check or en passant.
#[inline(always)]
fn pieces_replies(cpu: impl Cpu, board: &Board, pins: &Safety) -> u32 {
    let (mut board, mut counter) = (*board, Counter(0));
    (board.castling, board.en_passant) = (Bitboard::empty(), None);
    let safety = Safety { allowed: Bitboard::all(), danger: Bitboard::all(), ..*pins };
    moves::generate(cpu, Rules::STANDARD, &board, Color::Black, &safety, Wanted::All, &mut counter);
    counter.0
}

/// The sum of [`pieces_replies`] over boards that differ only in where White's pieces stand. Taking a piece at a time
/// keeps its table at hand.
#[inline(always)]
fn pieces_replies_to_quiet_moves(cpu: impl Cpu, board: &Board, pins: &Safety, occupancies: &[Bitboard]) -> u32 {
    let (black, mut counter) = (board.side(Color::Black), Counter(0));
    let safety = Safety { allowed: Bitboard::all(), ..*pins };
    for &occupied in occupancies {
        let board = board.after_pass().with_side(Color::White, occupied - black);
        moves::pawn_moves(cpu, Rules::STANDARD, &board, Color::Black, &safety, Wanted::All, &mut counter);
    }
    let mut replies = counter.0;
    for from in ((board.knights & black) - pins.straight_pins - pins.diagonal_pins).squares() {
        replies += occupancies.len() as u32 * (attacks::knight(from) - black).count();
    }
    for from in ((board.diagonals & black) - pins.straight_pins).squares() {
        let allowed = if pins.diagonal_pins.has(from) { pins.diagonal_pins - black } else { !black };
        for &occupied in occupancies {
            replies += (attacks::bishop(cpu, from, occupied) & allowed).count();
        }
    }
    for from in ((board.straights & black) - pins.diagonal_pins).squares() {
        let allowed = if pins.straight_pins.has(from) { pins.straight_pins - black } else { !black };
        for &occupied in occupancies {
            replies += (attacks::rook(cpu, from, occupied) & allowed).count();
        }
    }
    replies
}

/// The moves of a king that is not in check.
#[inline(always)]
fn kings_replies(cpu: impl Cpu, board: &Board, pins: &Safety) -> u32 {
    let mut counter = Counter(0);
    let safety = Safety { allowed: Bitboard::all(), danger: moves::danger_to_king(cpu, board, Color::Black), ..*pins };
    moves::king_moves(board, Color::Black, &safety, Wanted::All, &mut counter);
    counter.0
}
