//! The games that are open, each on a thread of its own, and those that are only saved.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use gamehouse::Refusal;
use gamehouse::records::Record;
use gamehouse_core::platform::threads::STACK_BYTES;
use serde_json::Value;

use super::access::Role;
use super::outbox::{RequestError, Responder};
use super::pool::lock;
use super::request::NewTable;
use super::services::Services;
use super::store::{Listed, new_id};
use super::table::{Game, Input, Snapshot, Summary, Table, Watcher};

const MAX_OPEN: usize = 300;
const MAX_LISTED: usize = 1000;

struct Open {
    inbox: Sender<Input>,
    snapshot: Arc<Mutex<Snapshot>>,
}

#[derive(Clone)]
pub struct Tables {
    services: Services,
    max_open: usize,
    open: Arc<Mutex<HashMap<String, Open>>>,
    /// The summaries are cached, so that a file is read again only when it has changed.
    summaries: Arc<Mutex<HashMap<String, (Listed, Summary)>>>,
}

impl Tables {
    pub fn new(services: Services) -> Self {
        Self { services, max_open: MAX_OPEN, open: Arc::default(), summaries: Arc::default() }
    }

    pub fn create(&self, plan: NewTable) -> Result<String, Refusal> {
        self.begin(Game::new(plan, &self.services)?)
    }

    fn begin(&self, game: Game) -> Result<String, Refusal> {
        let id = new_id(game.session.board().about().name);
        self.start(&mut lock(&self.open), &id, game, None)?;
        Ok(id)
    }

    /// `saved` is the game's file, if it has one.
    fn start(
        &self,
        open: &mut HashMap<String, Open>,
        id: &str,
        game: Game,
        saved: Option<Vec<u8>>,
    ) -> Result<(), Refusal> {
        if open.len() >= self.max_open {
            return Err(format!("{} games are open, which is the most; try again in a minute", open.len()).into());
        }
        let (inbox, inputs) = mpsc::channel();
        let table = Table::new(id.to_owned(), game, saved, self.services.clone(), inbox.clone())?;
        let (snapshot, tables, own_id) = (table.snapshot(), self.clone(), id.to_owned());
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // After a fault the game can be opened again from its file.
            if catch_unwind(AssertUnwindSafe(|| tables.host(&own_id, table, &inputs))).is_err() {
                lock(&tables.open).remove(&own_id);
            }
        })?;
        open.insert(id.to_owned(), Open { inbox, snapshot });
        Ok(())
    }

    /// Runs a table until it is closed, or has been left alone for a while.
    fn host(&self, id: &str, mut table: Table, inputs: &Receiver<Input>) {
        while !table.is_closed() {
            let mut input = inputs.recv_timeout(table.timeout()).ok();
            if input.is_none() && table.is_abandoned() {
                // Pages join under this lock, so none can be on its way.
                let mut open = lock(&self.open);
                input = inputs.try_recv().ok();
                if input.is_none() {
                    open.remove(id);
                    return;
                }
            }
            table.step(input, &|game| self.begin(game));
        }
        lock(&self.open).remove(id);
    }

    fn load(&self, id: &str) -> Result<(Game, Vec<u8>), Refusal> {
        let bytes = self.services.store.read(id)?;
        let record = self.services.store.parse(id, &bytes)?;
        let game = Game::resume(record, &self.services).map_err(|cause| format!("the saved game {id}: {cause}"))?;
        Ok((game, bytes))
    }

    /// Opens a table if need be, joins it, and returns its inbox.
    pub fn join(&self, id: &str, watcher: Watcher, responder: Responder) -> Option<Sender<Input>> {
        let mut open = lock(&self.open);
        if !open.contains_key(id) {
            if watcher.role == Role::Guest {
                responder.reply(Err(RequestError::forbidden("the host does not have that game open")));
                return None;
            }
            if let Err(cause) = self.load(id).and_then(|(game, bytes)| self.start(&mut open, id, game, Some(bytes))) {
                responder.reply(Err(cause.into()));
                return None;
            }
        }
        let inbox = open[id].inbox.clone();
        inbox.send(Input::Join(watcher, responder)).ok().map(|()| inbox)
    }

    pub fn delete(&self, id: &str, responder: Responder) {
        match lock(&self.open).get(id) {
            Some(table) => drop(table.inbox.send(Input::Delete(responder))),
            None => responder.reply(self.services.store.delete(id).map(|()| Value::Null).map_err(Into::into)),
        }
    }

    pub fn record(&self, id: &str) -> Result<Record, Refusal> {
        let text = lock(&self.open).get(id).map(|table| lock(&table.snapshot).text.clone());
        let bytes = text.map_or_else(|| self.services.store.read(id), |text| Ok(text.into_bytes()))?;
        self.services.store.parse(id, &bytes)
    }

    /// The newest first. A guest sees only the open ones.
    pub fn list(&self, role: Role) -> Vec<Summary> {
        let snapshots: Vec<_> = lock(&self.open).values().map(|table| Arc::clone(&table.snapshot)).collect();
        let snapshots = snapshots.iter().map(|snapshot| lock(snapshot));
        let mut games: Vec<Summary> = snapshots.filter_map(|snapshot| snapshot.summary.clone()).collect();
        if role == Role::Host {
            let mut summaries = lock(&self.summaries);
            let mut known = std::mem::take(&mut *summaries);
            let open: Vec<String> = games.iter().map(|game| game.table.clone()).collect();
            for file in self.services.store.list().into_iter().filter(|file| !open.contains(&file.id)).take(MAX_LISTED)
            {
                let summary = match known.remove(&file.id) {
                    Some((same, summary)) if same == file => summary,
                    _ => match self.load(&file.id) {
                        Ok((game, _)) => Summary::new(&file.id, file.modified, &game.session),
                        Err(cause) => Summary::damaged(&file.id, file.modified, cause.to_string()),
                    },
                };
                games.push(summary.clone());
                summaries.insert(file.id.clone(), (file, summary));
            }
        }
        games.sort_by_key(|game| std::cmp::Reverse(game.modified));
        games
    }

    /// The records of the games that are in no file.
    pub fn unsaved(&self) -> Vec<String> {
        let open = lock(&self.open);
        let snapshots = open.values().map(|table| lock(&table.snapshot));
        snapshots.filter(|snapshot| snapshot.problem.is_some()).map(|snapshot| snapshot.text.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use serde_json::json;
    use tokio::sync::Semaphore;

    use super::*;
    use crate::serve::outbox::Outbox;
    use crate::serve::pool::Pool;
    use crate::serve::programs::Programs;
    use crate::serve::settings::Settings;
    use crate::serve::store::Store;

    fn tables(folder: &tempfile::TempDir, linger: Duration) -> Tables {
        let (settings, store) = (Settings::default(), Store::new(folder.path().to_owned()));
        let (play, programs) = (Pool::new(0, &settings).unwrap(), Programs::new(&[], None).unwrap());
        Tables::new(Services { study: play.clone(), play, programs, store, settings, linger })
    }

    fn create(tables: &Tables) -> Result<String, Refusal> {
        let plan = json!({"spot": {"game": "tictactoe"}, "seats": [{"kind": "person"}, {"kind": "person"}]});
        tables.create(serde_json::from_value(plan).unwrap())
    }

    /// Joins as the host, and gives the way to the table and the page's first message.
    fn join(tables: &Tables, id: &str) -> (Option<Sender<Input>>, Outbox, String) {
        let (outbox, mut unsent) = Outbox::new();
        let responder = Responder::new(1, outbox.clone(), Arc::new(Semaphore::new(1)).try_acquire_owned().unwrap());
        let inbox = tables.join(id, Watcher::new(outbox.clone(), Role::Host, Vec::new(), Duration::ZERO), responder);
        (inbox, outbox, unsent.blocking_recv().unwrap())
    }

    fn wait_until_open(tables: &Tables, wanted: &[&str]) {
        let began = Instant::now();
        while !tables.list(Role::Guest).iter().map(|game| game.table.as_str()).eq(wanted.iter().copied()) {
            assert!(began.elapsed() < Duration::from_secs(60), "the open tables never become {wanted:?}");
            thread::sleep(Duration::from_millis(5));
        }
    }

    #[test]
    fn a_table_is_unloaded_once_nobody_follows_it_and_opens_again() {
        let folder = tempfile::tempdir().unwrap();
        let tables = tables(&folder, Duration::from_millis(20));
        let followed = create(&tables).unwrap();
        let (inbox, outbox, _) = join(&tables, &followed);
        let idle = create(&tables).unwrap();
        wait_until_open(&tables, &[&followed]);
        inbox.unwrap().send(Input::Leave(outbox)).unwrap();
        wait_until_open(&tables, &[]);
        assert_eq!(tables.list(Role::Host).len(), 2);
        assert!(join(&tables, &idle).2.contains(r#""my_turn":true"#));
    }

    #[test]
    fn only_so_many_tables_are_open() {
        let folder = tempfile::tempdir().unwrap();
        let saved = create(&tables(&folder, Duration::ZERO)).unwrap();
        let tables = Tables { max_open: 2, ..tables(&folder, Duration::from_secs(600)) };
        let first = create(&tables).unwrap();
        create(&tables).unwrap();
        assert!(create(&tables).unwrap_err().to_string().starts_with("2 games are open"));
        assert!(join(&tables, &saved).2.contains("2 games are open"));
        assert!(join(&tables, &first).0.is_some());
        assert_eq!(tables.list(Role::Host).len(), 3);
    }
}
