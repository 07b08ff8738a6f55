//! What the referee says to a Hub engine.

use std::time::Duration;

use gamehouse_core::Refusal;
use gamehouse_core::formats::dialect::Hub;

use crate::games::find_game;
use crate::protocol::hub::words::quoted;
use crate::records::tournament::Contestant;
use crate::session::RunningClock;

/// A game's dialect, and its start position, which Hub has no word for.
pub struct HubGame {
    pub hub: Hub,
    start: String,
}

impl HubGame {
    pub fn new(name: &str) -> Result<Self, Refusal> {
        let game = find_game(name)?;
        let hub = game.about.hub.ok_or_else(|| format!("{name} is not played over Hub"))?;
        Ok(Self { hub, start: game.engine().position() })
    }

    /// `line` is UGI's.
    pub fn position(&self, line: &str) -> String {
        let (setup, moves) = line.split_once(" moves ").unwrap_or((line, ""));
        let start = (self.hub.spell_position)(setup.strip_prefix("position fen ").unwrap_or(&self.start));
        let moves: Vec<String> = moves.split_whitespace().map(self.hub.spell_move).collect();
        let moves = if moves.is_empty() { String::new() } else { format!(" moves=\"{}\"", moves.join(" ")) };
        format!("pos pos={}{moves}", start.expect("the referee's positions are sound"))
    }
}

pub fn option(name: &str, value: &str) -> String {
    let value = if value.is_empty() || value.contains([' ', '"', '=']) { quoted(value) } else { value.to_owned() };
    format!("set-param name={} value={value}\n", name.to_lowercase().replace(' ', "-"))
}

pub fn go(contestant: &Contestant, clock: Option<RunningClock>) -> String {
    let seconds = |ms: u64| Duration::from_millis(ms).as_secs_f64();
    let mut level = "level".to_owned();
    if let Some(clock) = clock {
        // A Hub engine adds the increment before it moves.
        let increment = seconds(clock.control.increment_ms);
        level += &format!(" time={:.3} inc={increment}", clock.remaining.as_secs_f64() - increment);
        level.extend(clock.moves_to_go.map(|moves| format!(" moves={moves}")));
    }
    level.extend(contestant.st_ms.map(|ms| format!(" move-time={}", seconds(ms))));
    level.extend(contestant.depth.map(|depth| format!(" depth={depth}")));
    level.extend(contestant.nodes.map(|nodes| format!(" nodes={nodes}")));
    level + "\ngo think"
}
