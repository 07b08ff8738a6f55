//! The arguments of `go`.

use std::num::IntErrorKind;
use std::sync::Arc;
use std::time::Duration;

use gamehouse_core::search::{Clock, Limits, Purpose, Signals};
use gamehouse_core::{MAX_PLAYERS, Player, number};

use super::error::RequestError;
use super::task::Task;

#[derive(Debug, Default)]
pub struct Go {
    /// Without the clock, since the line does not say whose turn it is.
    limits: Limits,
    times: [Option<Duration>; MAX_PLAYERS],
    increments: [Duration; MAX_PLAYERS],
    moves_to_go: Option<u32>,
    pub infinite: bool,
    pub searchmoves: Vec<String>,
    /// The first fault in a line that could be carried out all the same.
    pub complaint: Option<RequestError>,
}

/// A word of `go` that a number follows.
#[derive(Clone, Copy)]
enum Field {
    Depth,
    Nodes,
    MoveTime,
    Mate,
    MovesToGo,
    Time(Player),
    Increment(Player),
}

impl Field {
    fn named(word: &str) -> Option<Self> {
        let seat = |suffix| number(word.strip_prefix('p')?.strip_suffix(suffix)?, 1..=MAX_PLAYERS).map(|seat| seat - 1);
        Some(match word {
            "depth" => Self::Depth,
            "nodes" => Self::Nodes,
            "movetime" => Self::MoveTime,
            "mate" => Self::Mate,
            "movestogo" => Self::MovesToGo,
            "wtime" => Self::Time(0),
            "btime" => Self::Time(1),
            "winc" => Self::Increment(0),
            "binc" => Self::Increment(1),
            _ => seat("time").map(Self::Time).or_else(|| seat("inc").map(Self::Increment))?,
        })
    }
}

impl Go {
    /// The limits for the player to move. If only others have clocks, the shortest stands in.
    pub fn limits(&self, mover: Player) -> Limits {
        let is_limited = self.limits != Limits::default();
        let stand_in = self.times.iter().flatten().min().copied().filter(|_| !is_limited);
        let clock = |remaining| Clock { remaining, increment: self.increments[mover], moves_to_go: self.moves_to_go };
        Limits { clock: self.times[mover].or(stand_in).filter(|_| !self.infinite).map(clock), ..self.limits.clone() }
    }

    /// Makes it an analysis, whatever its limits.
    pub fn analyse(&mut self) {
        self.limits.purpose = Purpose::Analyse;
    }

    fn set(&mut self, field: Field, amount: u64) {
        let (count, time) = (u32::try_from(amount).unwrap_or(u32::MAX), Duration::from_millis(amount));
        match field {
            Field::Depth => self.limits.depth = Some(count),
            Field::Nodes => self.limits.nodes = Some(amount),
            Field::MoveTime => self.limits.movetime = Some(time),
            Field::Mate => self.limits.mate = Some(count),
            Field::MovesToGo => self.moves_to_go = Some(count),
            Field::Time(player) => self.times[player] = Some(time),
            Field::Increment(player) => self.increments[player] = time,
        }
    }
}

/// GUIs send negative clocks, which read as zero.
fn parse_amount(text: &str) -> Option<u64> {
    match text.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(amount) => Some(amount.max(0).unsigned_abs()),
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX.unsigned_abs()),
        Err(IntErrorKind::NegOverflow) => Some(0),
        Err(_) => None,
    }
}

/// A line with a fault is still searched if it has a sound limit, because a GUI is waiting for the move.
pub fn parse(arguments: &str) -> Result<(Box<Go>, Task), RequestError> {
    let mut go = Go::default();
    let (mut ponders, mut in_searchmoves) = (false, false);
    let mut words = arguments.split_whitespace();
    while let Some(word) = words.next() {
        let name = word.to_ascii_lowercase();
        match (name.as_str(), Field::named(&name)) {
            (_, Some(field)) => {
                let given = words.next().unwrap_or_default();
                match parse_amount(given) {
                    Some(amount) => go.set(field, amount),
                    None => drop(go.complaint.get_or_insert(RequestError::Number { name, given: given.into() })),
                }
            }
            ("infinite", _) => go.infinite = true,
            ("ponder", _) => ponders = true,
            ("searchmoves", _) => in_searchmoves = true,
            _ if in_searchmoves => go.searchmoves.push(word.to_owned()),
            _ => drop(go.complaint.get_or_insert(RequestError::Limit(word.into()))),
        }
    }
    let has_limit = go.limits(0) != Limits::default();
    if let Some(complaint) = go.complaint.take_if(|_| !(has_limit || go.infinite || ponders)) {
        return Err(complaint);
    }
    let task = Task { signals: Arc::new(Signals::new(ponders)), is_unlimited: go.infinite || !has_limit };
    // The protocols have no word for it, but only a GUI that analyses searches without a limit.
    if task.is_unlimited && !ponders {
        go.limits.purpose = Purpose::Analyse;
    }
    Ok((Box::new(go), task))
}
