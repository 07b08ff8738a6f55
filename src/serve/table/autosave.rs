//! Saving a table's game after each change.

use std::sync::{Arc, Mutex};
use std::time::{SystemTime, UNIX_EPOCH};

use gamehouse::Refusal;
use gamehouse::records::Format;
use gamehouse::session::Session;
use serde::Serialize;

use super::game::Game;
use crate::serve::pool::lock;
use crate::serve::spot::{Rules, rules_of};
use crate::serve::store::{Saving, Store, new_id};

/// A game in the list of games.
#[derive(Clone, Default, Serialize)]
pub struct Summary {
    pub table: String,
    pub modified: u64,
    damage: Option<String>,
    game: &'static str,
    options: Rules,
    names: Vec<String>,
    plies: usize,
    over: bool,
    scores: Option<Vec<f64>>,
    position: String,
}

pub fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

impl Summary {
    pub fn new(id: &str, modified: SystemTime, session: &Session) -> Self {
        Self {
            table: id.to_owned(),
            modified: milliseconds(modified),
            damage: None,
            game: session.board().about().name,
            options: rules_of(session.board()),
            names: session.names().to_vec(),
            plies: session.legs().iter().map(|leg| leg.plies.len()).sum(),
            over: session.result().is_some(),
            scores: session.result().map(|scores| scores.to_vec()),
            position: session.board().position(),
        }
    }

    pub fn damaged(id: &str, modified: SystemTime, why: String) -> Self {
        Self { table: id.to_owned(), modified: milliseconds(modified), damage: Some(why), ..Self::default() }
    }
}

/// An open game as other threads may read it, whether or not it could be saved.
#[derive(Default)]
pub struct Snapshot {
    /// None once the table has closed.
    pub summary: Option<Summary>,
    pub text: String,
    /// Why the text is in no file.
    pub problem: Option<String>,
}

pub struct Autosave {
    id: String,
    store: Store,
    /// What the file held when it was last read or written.
    saved: Vec<u8>,
    pub snapshot: Arc<Mutex<Snapshot>>,
}

impl Autosave {
    /// A game that has no file yet gets one.
    pub fn new(id: String, store: Store, game: &Game, saved: Option<Vec<u8>>) -> Result<Self, Refusal> {
        let mut autosave = Self { id, store, saved: Vec::new(), snapshot: Arc::default() };
        match saved {
            Some(saved) => {
                autosave.saved = saved;
                autosave.note(game, Format::Own.spell(&game.record())?, None);
            }
            None => autosave.save(game)?,
        }
        Ok(autosave)
    }

    fn note(&self, game: &Game, text: String, problem: Option<String>) {
        let summary = Some(Summary::new(&self.id, SystemTime::now(), &game.session));
        *lock(&self.snapshot) = Snapshot { summary, text, problem };
    }

    pub fn problem(&self) -> Option<String> {
        lock(&self.snapshot).problem.clone()
    }

    /// A game that cannot be saved goes on, with a [`Autosave::problem`]. An error means that the table must close.
    pub fn save(&mut self, game: &Game) -> Result<(), Refusal> {
        let text = Format::Own.spell(&game.record())?;
        if self.problem().is_none() && lock(&self.snapshot).text == text {
            return Ok(());
        }
        let problem = match self.store.save(&self.id, &self.saved, &text) {
            Ok(Saving::Done) => {
                self.saved = text.clone().into_bytes();
                None
            }
            Ok(Saving::ChangedElsewhere) => {
                match self.store.save(&new_id(game.session.board().about().name), &[], &text) {
                    Ok(Saving::Done) => {
                        return Err(
                            "Another program has played on in this game. Both versions are in the list of games."
                                .into(),
                        );
                    }
                    Ok(Saving::ChangedElsewhere) => Some("another program has changed its file".to_owned()),
                    Err(cause) => Some(cause.to_string()),
                }
            }
            Err(cause) => Some(cause.to_string()),
        };
        self.note(game, text, problem.map(|cause| format!("This game is not saved: {cause}")));
        Ok(())
    }
}
