//! A move as a person types it.

use gamehouse::text::typed_move;
use gamehouse::{Engine, Refusal, Turn};

/// A refusal lists so many moves at most.
const MAX_LISTED: usize = 24;

/// A refusal names the moves that would do.
pub fn read(board: &dyn Engine, text: &str) -> Result<String, Refusal> {
    typed_move(board, text).map_err(|cause| format!("{cause}. {}", offer(board, &text.to_lowercase())).into())
}

/// The legal moves or rolls, as people write them.
pub fn written_moves(board: &dyn Engine) -> Vec<String> {
    board.moves().iter().filter_map(|token| Some(board.effects(token).ok()?.text)).collect()
}

pub fn list(moves: &[String]) -> String {
    moves.join(if moves.iter().any(|own| own.contains(' ')) { ", " } else { " " })
}

/// The moves that would do: all of a few, or those that begin most like what was typed.
fn offer(board: &dyn Engine, typed: &str) -> String {
    let mut moves = written_moves(board);
    if matches!(board.turn(), Turn::Chance(_)) {
        return format!("Press Enter to roll, or type one of: {}", list(&moves));
    }
    if moves.len() <= MAX_LISTED {
        return format!("You can play: {}", list(&moves));
    }
    let likeness = |own: &String| own.to_lowercase().chars().zip(typed.chars()).take_while(|(a, b)| a == b).count();
    moves.sort_by_key(|own| std::cmp::Reverse(likeness(own)));
    format!("You can play: {} ... (`moves` lists all {})", list(&moves[..MAX_LISTED]), moves.len())
}
