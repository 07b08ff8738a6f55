//! Mating a lone king. To the net all such positions are simply won, so it would not show the way.

use gamehouse_core::search::value::Value;

use crate::board::Board;
use crate::exchange::worth;
use crate::types::{Bitboard, Color, Role, Square};

/// Above what the net gives for any lesser advantage, so that the last enemy piece is gladly taken.
const WON: Value = super::MATING + 200;
const PER_STEP_FROM_CENTRE: Value = 30;
const PER_STEP_BETWEEN_KINGS: Value = 20;
const PER_STEP_TO_MATING_CORNER: Value = 200;
const PER_STEP_TO_KNIGHT: Value = 8;

/// The worth to the side to move, if one king is alone against enough to mate it.
#[inline(always)]
pub fn evaluate(board: &Board) -> Option<Value> {
    let loser = Color::BOTH.into_iter().find(|&color| !board.side(color).several())?;
    for_winner(board, loser).map(|value| if loser == board.turn { -value } else { value })
}

fn for_winner(board: &Board, loser: Color) -> Option<Value> {
    let (dark, light) = (board.diagonals & Bitboard::DARK, board.diagonals - Bitboard::DARK);
    let mates_anywhere = board.straights.any() || dark.any() && light.any();
    if !mates_anywhere && (board.diagonals.is_empty() || board.knights.is_empty()) {
        return None;
    }
    let place = |square: Square| (Value::from(square.file()), Value::from(square.rank()));
    let (file, rank) = place(board.king(loser));
    let steps_to = |square: Square| (file - place(square).0).abs() + (rank - place(square).1).abs();
    let cornered = if mates_anywhere {
        PER_STEP_FROM_CENTRE * ((2 * file - 7).abs() + (2 * rank - 7).abs()) / 2
    } else {
        // Bishop and knight mate only in the bishop's corners, which lie furthest from the other long diagonal.
        PER_STEP_TO_MATING_CORNER * if dark.any() { file + rank - 7 } else { file - rank }.abs()
            - PER_STEP_TO_KNIGHT * steps_to(board.knights.first())
    };
    let material: Value = Role::ALL.into_iter().map(|role| worth(role) * board.all(role).count() as Value).sum();
    Some(WON + material + cornered - PER_STEP_BETWEEN_KINGS * steps_to(board.king(!loser)))
}
