//! How games are run and watched. None of it changes a move, so a record does not hold it.

use std::sync::Arc;
use std::time::Duration;

use regex_lite::Regex;

use super::log::{Level, Log};
use super::replies::{Choice, Retention};

#[derive(Clone, Default)]
pub struct Conduct {
    pub patience: Patience,
    /// The rest after each game.
    pub wait: Duration,
    /// The processors of each board in turn, or none to leave that to the system.
    pub processors: Vec<Vec<usize>>,
    pub log: Option<Arc<Log>>,
    pub details: Details,
    /// Whether each principal variation is played through, to warn of faults in it.
    pub checks_lines: bool,
    /// Whether that of a mate score must also end in that mate.
    pub checks_mates: bool,
    /// Whether the start of each game is announced, and its end explained.
    pub narrates: bool,
    /// The folders of the tables that adjudicate, where the game takes any.
    pub table_folders: String,
}

/// How long an engine may take over what is not a move.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub startup: Duration,
    /// The wait for `readyok` after the options.
    pub ready: Duration,
    /// The wait for `readyok` before each game.
    pub new_game: Duration,
    pub quit: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        const MINUTE: Duration = Duration::from_secs(60);
        Self { startup: MINUTE, ready: MINUTE, new_game: MINUTE, quit: Duration::ZERO }
    }
}

/// What is kept of each search for the PGN, besides its score and depth.
#[derive(Clone, Default)]
pub struct Details {
    /// The time that it took, even where no time limits it.
    pub time: bool,
    pub figures: Vec<Figure>,
    /// The engine's last line that matches each pattern is kept.
    pub patterns: Vec<Regex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    TimeLeft,
    Latency,
    Nodes,
    SelDepth,
    Nps,
    HashFull,
    TbHits,
    Pv,
}

impl Conduct {
    pub fn note(&self, level: Level, text: impl FnOnce() -> String) {
        if let Some(log) = &self.log {
            log.note(level, text);
        }
    }

    pub(super) fn retention(&self) -> Retention {
        let wants_lines = self.checks_lines || self.details.figures.contains(&Figure::Pv);
        Retention {
            line_moves: if wants_lines { Retention::WHOLE_LINE } else { 0 },
            keeps_every_line: self.checks_lines,
            patterns: self.details.patterns.clone(),
        }
    }
}

impl Details {
    /// A search's details in fastchess's spelling, such as `tl=9.950s, n=3120`.
    pub(super) fn spell(&self, choice: &Choice, spent: Duration, left: Duration) -> String {
        let told = choice.figures;
        let count = |name: &str, count: Option<u64>| format!("{name}={}", count.unwrap_or(0));
        let spell = |figure: &Figure| match figure {
            Figure::TimeLeft => format!("tl={:.3}s", left.as_secs_f64()),
            Figure::Latency => format!("latency={:.3}s", choice.latency(spent).unwrap_or(0.0)),
            Figure::Nodes => count("n", told.nodes),
            Figure::SelDepth => count("sd", told.seldepth),
            Figure::Nps => count("nps", told.nps),
            Figure::HashFull => count("hashfull", told.hashfull),
            Figure::TbHits => count("tbhits", told.tbhits),
            Figure::Pv => format!("pv=\"{}\"", choice.lines.first().map(|line| line.pv.join(" ")).unwrap_or_default()),
        };
        let matches = choice.matches.values().map(|line| format!("line=\"{line}\""));
        self.figures.iter().map(spell).chain(matches).collect::<Vec<_>>().join(", ")
    }
}
