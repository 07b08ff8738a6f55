//! How a game offers to remake its nets and tables.

use std::path::{Path, PathBuf};

use crate::Refusal;
use crate::checkpoint::Settings;
use crate::options::{OptionSpec, Options};
use crate::platform::files::{Draft, FileError};
use crate::search::{Line, Signals};
use crate::solve::Request;

/// The name of the training that, unless it is given another place, fills the game's cache folder.
pub const TABLES: &str = "tables";

/// One thing that a game can make.
#[derive(Clone, Copy, Debug)]
pub struct Training {
    /// The word that asks for it.
    pub name: &'static str,
    /// One line on what it makes, and from what.
    pub help: &'static str,
    /// Its own options.
    pub options: &'static [OptionSpec],
    /// Does the work, or resumes it, and says in one line what was made.
    pub run: fn(&Assignment<'_>) -> Result<String, Refusal>,
}

/// What a training is asked to do.
pub struct Assignment<'a> {
    /// The game's name.
    pub game: &'a str,
    /// The training's options and the game's.
    pub options: &'a Options,
    /// Files or folders to learn from.
    pub inputs: &'a [PathBuf],
    /// The file or folder to make.
    pub out: &'a Path,
    pub seed: u64,
    pub shard: Shard,
    pub threads: usize,
    /// Starts another engine to label positions, if the user named one.
    pub teacher: Option<&'a StartTeacher<'a>>,
    pub progress: &'a dyn Progress,
    /// Asks the training to save what it can and return.
    pub signals: &'a Signals,
}

impl<'a> Assignment<'a> {
    /// The same threads, progress and signals, for a solver.
    pub fn request(&self) -> Request<'a> {
        Request { threads: self.threads, progress: self.progress, ..Request::plain(self.signals) }
    }

    /// Fails once the training has been asked to stop.
    pub fn go_on(&self) -> Result<(), Refusal> {
        self.signals.go_on()
    }

    /// The settings that every training has.
    pub fn settings(&self, training: &str) -> Settings {
        Settings::default().with("training", training).with("--game", self.game)
    }

    /// Fails unless a file can be written at `out`. A training asks before any work.
    pub fn check_out_file(&self) -> Result<(), FileError> {
        if self.out.is_dir() || self.out.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(FileError::new(self.out, "this training makes a file, and that names a folder"));
        }
        Draft::new(self.out).map(drop)
    }

    /// Makes the folder `out`, and fails unless files can be written in it. A training asks before any work.
    pub fn make_out_folder(&self) -> Result<(), FileError> {
        std::fs::create_dir_all(self.out).map_err(|cause| FileError::new(self.out, cause))?;
        tempfile::tempfile_in(self.out).map(drop).map_err(|cause| FileError::new(self.out, cause))
    }
}

/// Starts one process of a teacher.
pub type StartTeacher<'a> = dyn Fn() -> Result<Box<dyn Teacher>, Refusal> + Sync + 'a;

/// One of several equal shares of a numbered list of jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Counted from 0.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// All of the jobs.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether a job is in this share.
    pub fn owns(self, job: u64) -> bool {
        job % self.count == self.index
    }
}

/// Another engine that judges positions.
pub trait Teacher {
    /// The name that it gives itself.
    fn name(&self) -> &str;

    /// For each question in order, its best `lines` lines, best first.
    fn judge(&mut self, questions: &[Question], lines: usize) -> Result<Vec<Vec<Line>>, Refusal>;
}

/// A position to judge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub position: String,
    /// The moves to choose from, or none for all.
    pub moves: Vec<String>,
}

/// Where long work says how far it is.
pub trait Progress: Sync {
    /// Begins a stage of `total` steps, or 0 if that is not known.
    fn begin(&self, stage: &str, total: u64);
    /// Some more steps are done.
    fn advance(&self, steps: u64);
    /// A result on the way that is worth keeping in a log.
    fn note(&self, line: &str);
    /// Something went wrong that does not stop the work.
    fn warn(&self, line: &str) {
        self.note(line);
    }
}

/// Says nothing.
impl Progress for () {
    fn begin(&self, _stage: &str, _total: u64) {}
    fn advance(&self, _steps: u64) {}
    fn note(&self, _line: &str) {}
}
