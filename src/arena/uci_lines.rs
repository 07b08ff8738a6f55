//! What the referee says to a UCI or UGI engine.

use std::fmt::Write;

use gamehouse_core::MAX_PLAYERS;

use crate::records::tournament::{Contestant, Protocol};
use crate::session::RunningClock;

/// Room for a `go` with two clocks, so that the text of a move is allocated once.
const GO_BYTES: usize = 80;
const SEAT_PREFIXES: [&str; MAX_PLAYERS] = ["p1", "p2", "p3", "p4", "p5", "p6"];

/// The line that sets the position, and a `go` among the moves in `only`, or among all if there are none.
pub fn search(
    position: &str,
    contestant: &Contestant,
    clocks: &[Option<RunningClock>],
    seat: usize,
    only: &[&str],
) -> String {
    let mut lines = String::with_capacity(position.len() + GO_BYTES);
    lines.extend([position, "\ngo"]);
    let mut add = |prefix: &str, name: &str, amount: Option<u64>| {
        if let Some(amount) = amount {
            let _ = write!(lines, " {prefix}{name} {amount}");
        }
    };
    if let Some(own) = clocks[seat] {
        let prefixes: &[&str] = match contestant.proto {
            Protocol::Uci if clocks.len() <= 2 => &["w", "b"],
            _ => &SEAT_PREFIXES,
        };
        // Engines expect every seat to have a clock, so one that has none is shown the mover's.
        let shown = || prefixes.iter().zip(clocks.iter().map(|clock| clock.unwrap_or(own)));
        for (prefix, clock) in shown() {
            add(prefix, "time", Some((clock.remaining.as_millis() as u64).max(1)));
        }
        for (prefix, clock) in shown() {
            add(prefix, "inc", Some(clock.control.increment_ms));
        }
        add("", "movestogo", own.moves_to_go.map(u64::from));
    }
    add("", "movetime", contestant.st_ms);
    add("", "depth", contestant.depth.map(u64::from));
    add("", "nodes", contestant.nodes);
    if !only.is_empty() {
        lines.extend([" searchmoves ", &only.join(" ")]);
    }
    lines + "\n"
}
