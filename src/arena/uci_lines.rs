//! What the referee says to a UCI or UGI engine.

use crate::records::tournament::{Contestant, Protocol};
use crate::session::RunningClock;

pub fn go(contestant: &Contestant, clocks: &[Option<RunningClock>], seat: usize) -> String {
    let mut line = "go".to_owned();
    let mut add = |name: &str, amount: Option<u64>| line.extend(amount.map(|amount| format!(" {name} {amount}")));
    if let Some(own) = clocks[seat] {
        let prefix = |seat: usize| match contestant.proto {
            Protocol::Uci if clocks.len() <= 2 => ["w", "b"][seat].to_owned(),
            _ => format!("p{}", seat + 1),
        };
        // Engines expect every seat to have a clock, so one that has none is shown the mover's.
        let shown = || clocks.iter().map(|clock| clock.unwrap_or(own)).enumerate();
        shown()
            .for_each(|(seat, clock)| add(&(prefix(seat) + "time"), Some((clock.remaining.as_millis() as u64).max(1))));
        shown().for_each(|(seat, clock)| add(&(prefix(seat) + "inc"), Some(clock.control.increment_ms)));
        add("movestogo", own.moves_to_go.map(u64::from));
    }
    add("movetime", contestant.st_ms);
    add("depth", contestant.depth.map(u64::from));
    add("nodes", contestant.nodes);
    line
}
