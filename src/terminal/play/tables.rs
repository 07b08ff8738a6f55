//! Offering to build an endgame table that the position lacks.

use gamehouse::{Board, Refusal, Signals, SolveRequest};
use gamehouse_core::platform::threads::cores;

use crate::terminal::progress::Bar;

pub fn offer(board: &dyn Board) -> Option<String> {
    let millions = board.missing_tables()?.div_ceil(1_000_000);
    Some(format!("Type `tables` to build the tables that solve this ending ({millions} million positions)."))
}

/// Says what came of it.
pub fn build(board: &dyn Board) -> Result<&'static str, Refusal> {
    if board.missing_tables().is_none() {
        return Ok("There is no table to build for this position.");
    }
    let (signals, progress) = (&Signals::default(), &Bar::new());
    board.solve(&SolveRequest { persists: true, threads: cores(), progress, ..SolveRequest::plain(signals) })?;
    if board.missing_tables().is_some() {
        return Err("the tables could not be kept".into());
    }
    Ok("The tables are built. The engine and `hint` use them from now on.")
}
