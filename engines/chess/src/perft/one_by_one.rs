//! Recounting Black's replies with the move generator: only the part of them that a move may change.

use arrayvec::ArrayVec;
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
    /// The squares that those leave or enter.
    changed: Bitboard,
    replies: u32,
    /// The moves that are not recounted in full, and how many of those have had the pieces or the king recounted singly.
    moves: u32,
    piece_recounts: u32,
    king_recounts: u32,
}

impl<'a, C> OneByOne<'a, C> {
    pub fn new(cpu: C, quiet: &'a mut Occupancies) -> Self {
        quiet.clear();
        Self { cpu, quiet, changed: Bitboard::empty(), replies: 0, moves: 0, piece_recounts: 0, king_recounts: 0 }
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
        // A move that takes a piece or ends a pin cannot join the quiet ones.
        let singly = pieces & (board.side(Color::Black) | Bitboard::all().only_if(unpinned.any()));
        self.moves += (targets - lines).count();
        for to in (pieces - lines - singly).cells() {
            self.quiet.push(board.occupied() ^ origin(to) ^ to);
            self.changed |= origin(to) | to;
        }
        if (lines | king | singly).is_empty() {
            return;
        }
        for to in (singly - lines).squares() {
            let (straight_pins, diagonal_pins) = (pins.straight_pins - unpinned, pins.diagonal_pins - unpinned);
            self.replies += pieces_replies(self.cpu, &after(to), &Safety { straight_pins, diagonal_pins, ..*pins });
            self.piece_recounts += 1;
        }
        for to in (king - lines).squares() {
            self.replies += kings_replies(self.cpu, &after(to), pins);
            self.king_recounts += 1;
        }
        for to in lines.squares() {
            self.replies += moves::count(self.cpu, Rules::STANDARD, &after(to), Color::Black);
        }
    }

    #[inline(always)]
    fn total(self, board: &Board, pins: &Safety) -> u32 {
        let passes = self.moves - self.piece_recounts - self.quiet.len() as u32;
        let quiet = QuietMoves { before: board.occupied(), passes, after: self.quiet, changed: self.changed };
        self.replies
            + quiet.pieces_replies(self.cpu, board, pins)
            + (self.moves - self.king_recounts) * kings_replies(self.cpu, board, pins)
    }
}

#[inline(always)]
fn after(board: &Board, role: Role, from: Bitboard, to: Square) -> Board {
    board.without(Color::Black, to).after_step(Color::White, role, from.first(), to)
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

/// Boards that differ only in where White's pieces stand. Taking one of Black's pieces at a time over all of them keeps
/// its table at hand.
struct QuietMoves<'a> {
    /// The occupied squares before any move, and how many moves are as good as none.
    before: Bitboard,
    passes: u32,
    /// The same after each of the others, and all the squares that those leave or enter.
    after: &'a [Bitboard],
    changed: Bitboard,
}

impl QuietMoves<'_> {
    /// The sum of [`pieces_replies`] over them.
    #[inline(always)]
    fn pieces_replies(&self, cpu: impl Cpu, board: &Board, pins: &Safety) -> u32 {
        let (black, Safety { straight_pins, diagonal_pins, .. }) = (board.side(Color::Black), *pins);
        let mut replies = self.sum(
            Bitboard::all(),
            #[inline(always)]
            |occupied| {
                let (board, mut counter) = (board.after_pass().with_side(Color::White, occupied - black), Counter(0));
                let safety = Safety { allowed: Bitboard::all(), ..*pins };
                moves::pawn_moves(cpu, Rules::STANDARD, &board, Color::Black, &safety, Wanted::All, &mut counter);
                counter.0
            },
        );
        for from in ((board.knights & black) - straight_pins - diagonal_pins).squares() {
            replies += self.sum(Bitboard::empty(), |_| (attacks::knight(from) - black).count());
        }
        for from in ((board.diagonals & black) - straight_pins).squares() {
            let allowed = if diagonal_pins.has(from) { diagonal_pins - black } else { !black };
            replies += self.sum(
                attacks::bishop(cpu, from, self.before),
                #[inline(always)]
                |occupied| (attacks::bishop(cpu, from, occupied) & allowed).count(),
            );
        }
        for from in ((board.straights & black) - diagonal_pins).squares() {
            let allowed = if straight_pins.has(from) { straight_pins - black } else { !black };
            replies += self.sum(
                attacks::rook(cpu, from, self.before),
                #[inline(always)]
                |occupied| (attacks::rook(cpu, from, occupied) & allowed).count(),
            );
        }
        replies
    }

    /// The sum of a count that only the `watched` squares can change.
    #[inline(always)]
    fn sum(&self, watched: Bitboard, count: impl Fn(Bitboard) -> u32) -> u32 {
        if !watched.intersects(self.changed) {
            return (self.passes + self.after.len() as u32) * count(self.before);
        }
        let mut sum = self.passes * count(self.before);
        for &occupied in self.after {
            sum += count(occupied);
        }
        sum
    }
}

/// The moves of a king that is not in check.
#[inline(always)]
fn kings_replies(cpu: impl Cpu, board: &Board, pins: &Safety) -> u32 {
    let mut counter = Counter(0);
    let safety = Safety { allowed: Bitboard::all(), danger: moves::danger_to_king(cpu, board, Color::Black), ..*pins };
    moves::king_moves(board, Color::Black, &safety, Wanted::All, &mut counter);
    counter.0
}
