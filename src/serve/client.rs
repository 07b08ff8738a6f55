//! Doing what one page asks. Nothing here may block, since every page shares the thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tokio::task::{JoinSet, spawn_blocking};

use super::access::Role;
use super::house::House;
use super::outbox::{Asker, Outbox, Problem, Reply};
use super::pool::Job;
use super::request::{Followed, Request, within};
use super::study::{analysis, files, look, review};
use super::table::{Input, Watcher};
use super::watch;

const PACE_MS: [u64; 3] = [0, 0, 3000];

/// A page that has shown its token. What it follows ends when it is dropped.
pub struct Client {
    house: Arc<House>,
    role: Role,
    outbox: Outbox,
    table: Option<Sender<Input>>,
    analysis: Option<Job>,
    judging: Option<Job>,
    review: Option<Job>,
    tournament: JoinSet<()>,
}

impl Client {
    pub fn new(house: Arc<House>, role: Role, outbox: Outbox) -> Self {
        let tournament = JoinSet::new();
        Self { house, role, outbox, table: None, analysis: None, judging: None, review: None, tournament }
    }

    pub async fn serve(&mut self, request: Request, asker: Asker) {
        let role = self.role;
        match request {
            Request::Hello { .. } => asker.reply(Ok(self.house.welcome(role))),
            Request::Ping => asker.done(),
            Request::List => self.aside(asker, move |house| Ok(json!({"games": house.tables.list(role)}))),
            Request::Join { table, secrets, pace } => match within("pace", pace, PACE_MS) {
                Ok(pace) => self.join(table, secrets.unwrap_or_default(), Duration::from_millis(pace), asker).await,
                Err(problem) => asker.reply(Err(problem)),
            },
            Request::Leave => {
                self.leave();
                asker.done();
            }
            Request::AtTable(action) => match &self.table {
                Some(table) => drop(table.send(Input::Action(action, asker))),
                None => asker.reply(Err("no table has been joined".into())),
            },
            _ if role == Role::Guest => asker.reply(Err(Problem::forbidden("a guest can only sit or watch"))),

            Request::Create(plan) => self.aside(asker, |house| Ok(json!({"table": house.tables.create(plan)?}))),
            Request::Delete { table } => {
                let house = Arc::clone(&self.house);
                spawn_blocking(move || house.tables.delete(&table, asker));
            }
            Request::Record { table } => self.aside(asker, move |house| files::document(house.tables.record(&table)?)),

            Request::Look { spot, picks } => self.aside(asker, |_| look::look(spot, &picks.unwrap_or_default())),
            Request::Step { spot, r#move } => self.aside(asker, move |_| look::step(&spot, r#move.as_deref())),
            Request::Write { spot } => self.aside(asker, |_| look::write(spot)),
            Request::Arrange { spot, pieces, mover } => self.aside(asker, move |_| look::arrange(&spot, pieces, mover)),
            Request::Open { text, base64, name, game } => self.aside(asker, move |_| {
                let bytes = if base64 { BASE64_STANDARD.decode(text)? } else { text.into_bytes() };
                files::open_bytes(&bytes, name.as_deref(), game.as_deref())
            }),
            Request::Export { record, format } => self.aside(asker, move |_| files::export(record, &format)),
            Request::Analyse(study) => self.analysis = analysis::start(&self.house.services, study, asker),
            Request::Judge { spot, r#move } => {
                let work = review::judging(spot, r#move, review::CLOSE_LOOK);
                self.judging = Some(self.house.services.play.answer(asker, work));
            }
            Request::Review { record, leg, ms } => {
                self.review = review::start(&self.house.services, record, leg.unwrap_or(0), ms, asker);
            }
            Request::Stop { what } => {
                match what {
                    Followed::Analysis => self.analysis = None,
                    Followed::Review => self.review = None,
                    Followed::Tournament => self.tournament = JoinSet::new(),
                }
                asker.done();
            }

            Request::File => {
                self.aside(asker, |house| files::open_file(&shown(house, false)?, house.services.settings.game));
            }
            Request::Watch => asker.reply(self.watch()),
            Request::TournamentGames { from, count } => {
                self.aside(asker, move |house| watch::games(&shown(house, true)?, from, count));
            }
            Request::TournamentGame { index } => {
                self.aside(asker, move |house| files::document(watch::game(&shown(house, true)?, index)?));
            }
            Request::Unknown => asker.reply(Err(Problem::malformed("not a request".to_owned()))),
        }
    }

    /// Answers from another thread.
    fn aside(&self, asker: Asker, work: impl FnOnce(&House) -> Reply + Send + 'static) {
        let house = Arc::clone(&self.house);
        spawn_blocking(move || asker.reply(work(&house)));
    }

    /// The page's next request may be for the table, so this waits until the table is open.
    async fn join(&mut self, table: String, secrets: Vec<String>, pace: Duration, asker: Asker) {
        let (house, watcher) = (Arc::clone(&self.house), Watcher::new(self.outbox.clone(), self.role, secrets, pace));
        self.leave();
        self.table = spawn_blocking(move || house.tables.join(&table, watcher, asker)).await.ok().flatten();
    }

    fn leave(&mut self) {
        if let Some(table) = self.table.take() {
            let _ = table.send(Input::Leave(self.outbox.clone()));
        }
    }

    fn watch(&mut self) -> Reply {
        self.tournament = JoinSet::new();
        self.tournament.spawn(watch::follow(shown(&self.house, true)?, self.outbox.clone()));
        Ok(Value::Null)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.leave();
    }
}

fn shown(house: &House, is_tournament: bool) -> Reply<PathBuf> {
    let file = house.file.as_ref().filter(|file| file.is_tournament == is_tournament);
    Ok(file.ok_or("`engine serve` was given no such file")?.path.clone())
}
