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
use super::outbox::{Asker, Problem};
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
    open: Arc<Mutex<HashMap<String, Open>>>,
    /// So that a file is read again only when it has changed.
    summaries: Arc<Mutex<HashMap<String, (Listed, Summary)>>>,
}

impl Tables {
    pub fn new(services: Services) -> Self {
        Self { services, open: Arc::default(), summaries: Arc::default() }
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
        if open.len() >= MAX_OPEN {
            return Err(format!("{MAX_OPEN} games are open, which is the most; try again in a minute").into());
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
            let mut input = inputs.recv_timeout(table.patience()).ok();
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

    /// Opens a table if need be, and gives the way to it.
    pub fn join(&self, id: &str, watcher: Watcher, asker: Asker) -> Option<Sender<Input>> {
        let mut open = lock(&self.open);
        if !open.contains_key(id) {
            if watcher.role == Role::Guest {
                asker.reply(Err(Problem::forbidden("the host does not have that game open")));
                return None;
            }
            if let Err(cause) = self.load(id).and_then(|(game, bytes)| self.start(&mut open, id, game, Some(bytes))) {
                asker.reply(Err(cause.into()));
                return None;
            }
        }
        let inbox = open[id].inbox.clone();
        inbox.send(Input::Join(watcher, asker)).ok().map(|()| inbox)
    }

    pub fn delete(&self, id: &str, asker: Asker) {
        match lock(&self.open).get(id) {
            Some(table) => drop(table.inbox.send(Input::Delete(asker))),
            None => asker.reply(self.services.store.delete(id).map(|()| Value::Null).map_err(Into::into)),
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
