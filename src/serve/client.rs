//! Doing what one page asks. Nothing here may block, since every page shares the thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tokio::task::{JoinSet, spawn_blocking};

use super::access::Role;
use super::outbox::{Outbox, Reply, RequestError, Responder};
use super::pool::Job;
use super::request::{Followed, Request, within};
use super::shared::Shared;
use super::study::{analysis, files, look, review};
use super::table::{Input, Watcher};
use super::watch;

const PACE_MS: [u64; 3] = [0, 0, 3000];

/// A page that has shown its token. What it follows ends when it is dropped.
pub struct Client {
    shared: Arc<Shared>,
    role: Role,
    outbox: Outbox,
    table: Option<Sender<Input>>,
    analysis: Option<Job>,
    judging: Option<Job>,
    review: Option<Job>,
    tournament: JoinSet<()>,
}

impl Client {
    pub fn new(shared: Arc<Shared>, role: Role, outbox: Outbox) -> Self {
        let tournament = JoinSet::new();
        Self { shared, role, outbox, table: None, analysis: None, judging: None, review: None, tournament }
    }

    pub async fn serve(&mut self, request: Request, responder: Responder) {
        let role = self.role;
        match request {
            Request::Hello { .. } => responder.reply(Ok(self.shared.welcome(role))),
            Request::Ping => responder.done(),
            Request::List => {
                self.in_background(responder, move |shared| Ok(json!({"games": shared.tables.list(role)})))
            }
            Request::Join { table, secrets, pace } => match within("pace", pace, PACE_MS) {
                Ok(pace) => self.join(table, secrets.unwrap_or_default(), Duration::from_millis(pace), responder).await,
                Err(problem) => responder.reply(Err(problem)),
            },
            Request::Leave => {
                self.leave();
                responder.done();
            }
            Request::AtTable(action) => match &self.table {
                Some(table) => drop(table.send(Input::Action(action, responder))),
                None => responder.reply(Err("no table has been joined".into())),
            },
            _ if role == Role::Guest => responder.reply(Err(RequestError::forbidden("a guest can only sit or watch"))),

            Request::Create(plan) => {
                self.in_background(responder, |shared| Ok(json!({"table": shared.tables.create(plan)?})))
            }
            Request::Delete { table } => {
                let shared = Arc::clone(&self.shared);
                spawn_blocking(move || shared.tables.delete(&table, responder));
            }
            Request::Record { table } => {
                self.in_background(responder, move |shared| files::document(shared.tables.record(&table)?))
            }

            Request::Look { spot, picks } => {
                self.in_background(responder, |_| look::look(spot, &picks.unwrap_or_default()))
            }
            Request::Step { spot, r#move } => {
                self.in_background(responder, move |_| look::step(&spot, r#move.as_deref()))
            }
            Request::Write { spot } => self.in_background(responder, |_| look::write(spot)),
            Request::Arrange { spot, pieces, mover } => {
                self.in_background(responder, move |_| look::arrange(&spot, pieces, mover))
            }
            Request::Open { text, base64, name, game } => self.in_background(responder, move |_| {
                let bytes = if base64 { BASE64_STANDARD.decode(text)? } else { text.into_bytes() };
                files::open_bytes(&bytes, name.as_deref(), game.as_deref())
            }),
            Request::Export { record, format } => {
                self.in_background(responder, move |_| files::export(record, &format))
            }
            Request::Analyse(study) => self.analysis = analysis::start(&self.shared.services, study, responder),
            Request::Judge { spot, r#move } => {
                let work = review::judging(spot, r#move, review::CLOSE_LOOK);
                self.judging = Some(self.shared.services.play.answer(responder, work));
            }
            Request::Review { record, leg, ms } => {
                self.review = review::start(&self.shared.services, record, leg.unwrap_or(0), ms, responder);
            }
            Request::Stop { what } => {
                match what {
                    Followed::Analysis => self.analysis = None,
                    Followed::Review => self.review = None,
                    Followed::Tournament => self.tournament = JoinSet::new(),
                }
                responder.done();
            }

            Request::File => {
                self.in_background(responder, |shared| {
                    files::open_file(&served_path(shared, false)?, shared.services.settings.game)
                });
            }
            Request::Watch => responder.reply(self.watch()),
            Request::TournamentGames { from, count } => {
                self.in_background(responder, move |shared| watch::games(&served_path(shared, true)?, from, count));
            }
            Request::TournamentGame { index } => {
                self.in_background(responder, move |shared| {
                    files::document(watch::game(&served_path(shared, true)?, index)?)
                });
            }
            Request::Unknown => responder.reply(Err(RequestError::malformed("not a request".to_owned()))),
        }
    }

    /// Answers from another thread.
    fn in_background(&self, responder: Responder, work: impl FnOnce(&Shared) -> Reply + Send + 'static) {
        let shared = Arc::clone(&self.shared);
        spawn_blocking(move || responder.reply(work(&shared)));
    }

    /// The page's next request may be for the table, so this waits until the table is open.
    async fn join(&mut self, table: String, secrets: Vec<String>, pace: Duration, responder: Responder) {
        let (shared, watcher) = (Arc::clone(&self.shared), Watcher::new(self.outbox.clone(), self.role, secrets, pace));
        self.leave();
        self.table = spawn_blocking(move || shared.tables.join(&table, watcher, responder)).await.ok().flatten();
    }

    fn leave(&mut self) {
        if let Some(table) = self.table.take() {
            let _ = table.send(Input::Leave(self.outbox.clone()));
        }
    }

    fn watch(&mut self) -> Reply {
        self.tournament = JoinSet::new();
        self.tournament.spawn(watch::follow(served_path(&self.shared, true)?, self.outbox.clone()));
        Ok(Value::Null)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.leave();
    }
}

fn served_path(shared: &Shared, is_tournament: bool) -> Reply<PathBuf> {
    let file = shared.file.as_ref().filter(|file| file.is_tournament == is_tournament);
    Ok(file.ok_or("`engine serve` was given no such file")?.path.clone())
}
