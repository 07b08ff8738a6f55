//! Saving a game, on request and whenever an unfinished one is left.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gamehouse::records::{Format, Leg, Record};
use gamehouse::session::Session;
use gamehouse::text::harmless;
use gamehouse::{FileError, Refusal, Signals};
use gamehouse_core::platform::files;

use crate::terminal::console::{complain, on_write_failure, remark};

/// Holds the latest state of the game, where the thread that hears Ctrl-C can reach it too.
#[derive(Clone, Default)]
pub struct Autosave(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    record: Option<Record>,
    /// The files that hold this game alone, and so may be replaced. The last is the current one.
    files: Vec<PathBuf>,
    /// The lock on the current file, which keeps other runs from playing the same game.
    lock: Option<Lock>,
    is_saved: bool,
}

/// Holds a file against other runs until it is dropped.
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn take(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|cause| FileError::io(path, cause))?;
        // Some network file systems have no locks, and a game there is still wanted.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(FileError::new(path, "another run is playing this game already"));
        }
        Ok(Self { _file: file })
    }
}

impl Autosave {
    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Turns to another game. `file` is where it was saved before.
    pub fn begin(&self, file: Option<PathBuf>, lock: Option<Lock>) {
        *self.lock() = Kept { files: Vec::from_iter(file), lock, ..Kept::default() };
    }

    /// From now on an interrupt or a closed output saves the game and ends the program.
    pub fn guard(&self, interrupt: &'static Signals) -> Result<(), Refusal> {
        let autosave = self.clone();
        on_write_failure(move || autosave.leave().unwrap_or_else(complain));
        let autosave = self.clone();
        std::thread::Builder::new().spawn(move || {
            interrupt.wait_until_bestmove_allowed(true);
            let outcome = autosave.leave().inspect_err(|cause| complain(cause));
            std::process::exit(outcome.is_err().into());
        })?;
        Ok(())
    }

    /// Takes the game's state. Since the last call it may have gained plies or lost them, but not both.
    pub fn note(&self, session: &Session) {
        let kept = &mut *self.lock();
        match &mut kept.record {
            Some(copy) => {
                let tags = session.tags();
                let has_moved = catch_up(&mut copy.transcript.legs, session.legs());
                kept.is_saved &= !has_moved && copy.transcript.tags == tags;
                copy.transcript.tags = tags;
            }
            // A game in which nothing has happened is as good as saved.
            None => (kept.record, kept.is_saved) = (Some(session.record()), true),
        }
    }

    pub fn save(&self, path: Option<&Path>) -> Result<(), Refusal> {
        self.lock().save(path)
    }

    /// Saves a game that is unfinished, or that has a file already.
    pub fn leave(&self) -> Result<(), Refusal> {
        let mut kept = self.lock();
        let last_leg = kept.record.as_ref().and_then(|record| record.transcript.legs.last());
        if kept.is_saved || kept.files.is_empty() && last_leg.is_none_or(|leg| leg.scores.is_some()) {
            return Ok(());
        }
        kept.save(None).or_else(|cause| {
            complain(cause);
            let spare = kept.fresh_name(&std::env::temp_dir());
            kept.save(Some(&spare))
        })
    }
}

impl Kept {
    fn fresh_name(&self, folder: &Path) -> PathBuf {
        let game = self.record.as_ref().map_or("game", |record| record.game.about.name);
        (1u64..)
            .map(|number| folder.join(format!("{game}-{number}.game")))
            .find(|path| !path.exists())
            .unwrap_or_default()
    }

    fn save(&mut self, path: Option<&Path>) -> Result<(), Refusal> {
        let path =
            path.map(Path::to_owned).or(self.files.last().cloned()).unwrap_or_else(|| self.fresh_name(Path::new("")));
        let record = self.record.as_ref().ok_or("there is no game to save")?;
        let is_current = self.files.last() == Some(&path);
        if path.exists() && !is_current && self.files.contains(&path) {
            // Another run may have taken it up since.
            Lock::take(&path)?;
        } else if path.exists() && !is_current {
            return Err(FileError::new(&path, "there is such a file already; choose another name").into());
        }
        files::replace(&path, Format::of(&path, record.game)?.spell(record)?.as_bytes())?;
        // The file is a new one under the old name.
        self.lock = Lock::take(&path).ok();
        let name = harmless(&path.to_string_lossy());
        remark(format_args!("Saved. To go on: engine play {}", shlex::try_quote(&name).unwrap_or_default()));
        self.files.push(path);
        self.is_saved = true;
        Ok(())
    }
}

/// Makes a copy of some legs equal to them again, and says whether it had to. Only their end can have changed, so a
/// ply costs the same however long the game is.
fn catch_up(copy: &mut Vec<Leg>, legs: &[Leg]) -> bool {
    let known = copy.len();
    let mut has_changed = known < legs.len();
    if let Some((old, new)) = copy.iter_mut().zip(legs).next_back() {
        has_changed |= (old.plies.len(), old.scores) != (new.plies.len(), new.scores);
        old.plies.truncate(new.plies.len());
        old.plies.extend_from_slice(&new.plies[old.plies.len()..]);
        old.scores = new.scores;
    }
    copy.extend_from_slice(&legs[known..]);
    has_changed
}

#[cfg(test)]
mod tests {
    use gamehouse::Scores;
    use gamehouse::records::Ply;

    use super::*;

    #[test]
    fn the_copy_follows_moves_takebacks_results_and_new_legs() {
        let steps: [fn(&mut Vec<Leg>); 6] = [
            |legs| legs[0].plies.extend([Ply::new("a", 0), Ply::new("b", 0)]),
            |legs| legs[0].plies.truncate(1),
            |legs| legs[0].plies.push(Ply::new("c", 0)),
            |legs| legs[0].scores = Some(Scores::win(0, 2)),
            |legs| legs.push(Leg::default()),
            |legs| legs[1].plies.push(Ply::new("d", 0)),
        ];
        let (mut legs, mut copy) = (vec![Leg::default()], vec![Leg::default()]);
        for step in steps {
            step(&mut legs);
            assert!(catch_up(&mut copy, &legs));
            assert_eq!(copy, legs);
            assert!(!catch_up(&mut copy, &legs));
        }
    }
}
