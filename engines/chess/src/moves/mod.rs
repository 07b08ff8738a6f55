//! Legal moves.
//!
//! The generator finds checks and pins once, so that each piece's moves are a few ANDs, and hands whole sets of
//! targets to a [`Visitor`]. The same code then counts, lists and recurses.

mod generate;
mod safety;
mod visitors;

use gamehouse_core::platform::cpu::{Cpu, Portable};
pub use generate::{Visitor, Wanted, en_passant_capturers, generate, king_moves, pawn_moves};
pub use safety::{Safety, danger_to_king};
pub use visitors::{Counter, EachMove, MAX_MOVES, MoveList};

use self::visitors::Leaving;
use crate::board::Board;
use crate::types::{Color, Square};

/// The rule options that change which moves are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub en_passant: bool,
    /// A pawn that takes a queen may promote on the spot.
    pub queen_bounty: bool,
}

impl Rules {
    pub const STANDARD: Self = Self { en_passant: true, queen_bounty: false };
}

/// Adds every legal move to a list.
#[inline(always)]
pub fn list<C: Cpu>(cpu: C, rules: Rules, board: &Board, moves: &mut MoveList) {
    let safety = Safety::for_king(cpu, board, board.turn);
    generate(cpu, rules, board, board.turn, &safety, Wanted::All, &mut EachMove(|legal| moves.push(legal)));
}

/// The legal moves as a new list.
pub fn all(rules: Rules, board: &Board) -> MoveList {
    let mut moves = MoveList::new();
    list(Portable, rules, board, &mut moves);
    moves
}

/// Adds the legal moves from one square to a list.
pub fn list_from(rules: Rules, board: &Board, from: Square, moves: &mut MoveList) {
    // Only the king's moves depend on the squares that the enemy attacks.
    let is_king = from == board.king(board.turn);
    let safety =
        if is_king { Safety::new(Portable, board, board.turn) } else { Safety::checks_and_pins(board, board.turn) };
    let mut visitor = Leaving(from, EachMove(|legal| moves.push(legal)));
    generate(Portable, rules, board, board.turn, &safety, Wanted::All, &mut visitor);
}

/// The number of legal moves of `us`, who must be the side to move. Passing a constant saves work.
#[inline(always)]
pub fn count<C: Cpu>(cpu: C, rules: Rules, board: &Board, us: Color) -> u32 {
    let mut counter = Counter(0);
    generate(cpu, rules, board, us, &Safety::for_king(cpu, board, us), Wanted::All, &mut counter);
    counter.0
}

/// Whether the side to move has a legal move. Nearly always a pawn can step, which is quicker to see than a count.
pub fn exist(rules: Rules, board: &Board) -> bool {
    let (us, safety) = (board.turn, Safety::checks_and_pins(board, board.turn));
    let free_pawns = (board.pawns & board.side(us)) - safety.straight_pins - safety.diagonal_pins;
    (free_pawns.forward(us) - board.occupied()).intersects(safety.allowed) || count(Portable, rules, board, us) > 0
}

/// Drops an en passant square where no capture is legal, since it would hide a repetition.
#[inline(always)]
pub fn without_idle_en_passant<C: Cpu>(cpu: C, rules: Rules, mut board: Board) -> Board {
    if let Some(skipped) = board.en_passant
        && (!rules.en_passant || en_passant_capturers(cpu, &board, board.turn, skipped).is_empty())
    {
        board.en_passant = None;
    }
    board
}
