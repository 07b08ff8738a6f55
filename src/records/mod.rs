//! Game records in every format, read one at a time and written whole.
//!
//! ```
//! use gamehouse::records::{Format, Reader, replay};
//!
//! let pasted = "[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1";
//! let mut reader = Reader::new(pasted.as_bytes(), "pasted.pgn".as_ref(), None)?;
//! let (line, record) = reader.next_record()?.expect("there is a game");
//! let mut record = record?;
//! let mut board = record.game.engine();
//! replay(board.as_mut(), &mut record.transcript.legs[0], line).map_err(|(_line, cause)| cause)?;
//! assert_eq!(record.transcript.legs[0].plies[3].token, "d8h4");
//! assert!(Format::Own.spell(&record)?.contains("f2f3 e7e5 g2g4 d8h4"));
//! # Ok::<(), gamehouse::Refusal>(())
//! ```

mod appender;
mod content;
mod format;
mod gather;
mod json_lines;
mod list;
mod luck;
mod openings;
mod output;
mod own;
pub(crate) mod pgn;
mod ply;
mod positions;
mod reader;
mod replay;
mod tagged;
mod time_control;
pub mod tournament;
#[doc(hidden)]
pub mod tuning;

#[doc(hidden)]
pub use appender::Appender;
pub use format::Format;
pub use gamehouse_core::formats::transcript::{Leg, Ply, Transcript, Variation};
use gamehouse_core::{Engine, Entry, ErrorKind, Quoted, Refusal};
pub use gather::{Gathered, Gathering, gather};
pub use list::play_list;
pub use luck::LuckMeter;
pub use openings::{Book, Opening, Reading};
pub use output::Output;
pub use ply::{NULL_MOVE, Played, play_ply};
pub(crate) use ply::{is_roll, roller};
pub use reader::{Found, Reader};
pub(crate) use replay::replay_with;
pub use replay::{past_draws, replay};
pub(crate) use tagged::write_plies;
pub use time_control::TimeControl;
use tournament::Settings;

use crate::games::find_game;

/// A transcript and the game that it is of.
#[derive(Clone, Debug)]
pub struct Record {
    pub game: &'static Entry,
    pub transcript: Transcript,
}

impl Record {
    /// Gives an engine of the record's game its rules.
    pub fn set_rules(&self, engine: &mut dyn Engine) -> Result<(), Refusal> {
        for (name, value) in &self.transcript.options {
            let rule = self.game.about.rules.iter().find(|rule| rule.is_named(name));
            let unknown = || format!("{} has no rule called {}", self.game.about.name, Quoted::from(name.as_str()));
            engine.set_option(rule.ok_or_else(|| ErrorKind::Option.because(unknown()))?, value)?;
        }
        Ok(())
    }

    /// A new engine of the record's game under its rules, at the usual start.
    pub fn board(&self) -> Result<Box<dyn Engine>, Refusal> {
        let mut board = self.game.engine();
        self.set_rules(board.as_mut())?;
        Ok(board)
    }

    /// Runs [`replay()`] on every leg of a record that begins on `first_line`. A fault comes with its line.
    pub fn replay(&mut self, first_line: usize) -> Result<(), (usize, Refusal)> {
        let mut board = self.board().map_err(|cause| (first_line, cause))?;
        self.transcript.legs.iter_mut().try_for_each(|leg| replay(board.as_mut(), leg, first_line))
    }
}

impl tournament::GameRecord {
    /// The game as any other record has it. All its moves are on one line of the tournament's.
    pub fn to_record(&self, settings: &Settings, line: usize) -> Result<Record, Refusal> {
        let game = find_game(&settings.game)?;
        let is_rule = |(name, _): &(String, String)| game.about.rules.iter().any(|rule| rule.is_named(name));
        let leg = |leg: &tournament::StoredLeg| Leg {
            start: leg.start.clone(),
            plies: leg.noted_plies().map(|(token, _)| Ply::new(token, line)).collect(),
            scores: Some(leg.scores.iter().copied().collect()),
            ..Leg::default()
        };
        let transcript = Transcript {
            names: self.seats.iter().map(|&engine| settings.engines[engine].name.clone()).collect(),
            tags: vec![("Round".to_owned(), (self.round + 1).to_string())],
            options: settings.options.clone().into_iter().filter(is_rule).collect(),
            legs: self.legs.iter().map(leg).collect(),
        };
        Ok(Record { game, transcript })
    }
}
