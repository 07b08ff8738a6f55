//! What a person sees at a glance. A level's errors then lie in what takes calculation.

use gamehouse_core::Job;
use gamehouse_core::platform::cpu::Portable;

use crate::types::{Bitboard, Move, MoveKind, Role};
use crate::{Chess, exchange};

// Each is in units of the level's temperature, so a move with 1 is e times as likely to be played.
const RECAPTURE: f64 = 9.0;
const FREE_PIECE: f64 = 3.0;
const FREE_PAWN: f64 = 1.0;
const CASTLING: f64 = 2.0;
const DEVELOPMENT: f64 = 1.0;
const RETREAT_HOME: f64 = -1.5;
const KING_WALK: f64 = -2.5;
const LOSING_A_PIECE: f64 = -1.5;
const UNDERPROMOTION: f64 = -6.0;

/// With more pieces than this on the board, kings shelter and pieces are still being brought out.
const ENDING_PIECES: u32 = 20;
/// An exchange of this much is a piece.
const PIECE: i32 = 200;

/// How much more a move appeals than its score says.
pub fn instinct(job: &Job<'_, Chess>, legal: Move) -> f64 {
    let (board, us) = (&job.position.board, job.position.board.turn);
    let wins = |amount: i32| exchange::wins_at_least(Portable, board, legal, amount);
    let was_ours = job.earlier.last().is_some_and(|before| before.board.side(us).has(legal.to()));
    let (role, home) = (board.role_on(legal.from()), Bitboard::rank(us, 0));
    let appeal = if legal.promotion().is_some_and(|role| role != Role::Queen) {
        UNDERPROMOTION
    } else if was_ours && board.victim(legal).is_some() && wins(1) {
        RECAPTURE
    } else if wins(PIECE) {
        FREE_PIECE
    } else if wins(1) {
        FREE_PAWN
    } else if !wins(-PIECE) {
        LOSING_A_PIECE
    } else if legal.kind() == MoveKind::Castle {
        CASTLING
    } else if board.occupied().count() <= ENDING_PIECES {
        0.0
    } else {
        match role {
            Role::King => KING_WALK,
            Role::Knight | Role::Bishop if home.has(legal.to()) => RETREAT_HOME,
            Role::Knight | Role::Bishop if home.has(legal.from()) => DEVELOPMENT,
            _ => 0.0,
        }
    };
    appeal * job.handicap.map_or(0.0, |handicap| handicap.temperature)
}
