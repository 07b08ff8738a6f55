//! Carrying out requests.

use gamehouse::{Answer, Engine, Refusal, Signals, find_game};
use gamehouse_core::options::{PONDER, THREADS};
use gamehouse_core::{Draws, perft};

use super::go::Go;
use super::request::{Dialect, Request};
use super::{genfens, spell};
use crate::console::say;
use crate::setup::Setup;

pub struct Server {
    setup: Setup,
    /// The last handshake. Without one, a game speaks the dialect of its own kind of GUI.
    handshake: Option<Dialect>,
}

impl Server {
    pub fn new(setup: Setup) -> Self {
        Self { setup, handshake: None }
    }

    pub fn serve(&mut self, request: Request) {
        if let Err(cause) = self.attempt(request) {
            say(spell::error(cause));
        }
    }

    fn speaks_uci(&self) -> bool {
        self.handshake.map_or(self.setup.engine.about().speaks_uci, |dialect| dialect == Dialect::Uci)
    }

    fn attempt(&mut self, request: Request) -> Result<(), Refusal> {
        let draws = if self.speaks_uci() { Draws::ByGui } else { Draws::ByRule };
        let engine = self.setup.engine.as_mut();
        engine.judge_draws(draws);
        match request {
            Request::Nothing | Request::Stop | Request::PonderHit | Request::Quit => {}
            Request::Handshake(dialect) => {
                self.handshake = Some(dialect);
                say(spell::handshake(&engine.about(), dialect));
            }
            Request::IsReady => {
                if let Err(cause) = engine.prepare() {
                    say(spell::error(cause));
                }
                say("readyok");
            }
            Request::NewGame => engine.new_game(),
            Request::SetOption { name, value } => {
                self.setup.set_option(&name, &value)?.into_iter().map(spell::error).for_each(say);
            }
            Request::Position { start, moves } => {
                engine.set_position(start.as_deref(), &moves.split_whitespace().collect::<Vec<_>>())?;
            }
            Request::Go(go, task) => self.go(&go, &task.signals),
            Request::Perft(depth, task) => {
                let threads = engine.options().number(&THREADS) as usize;
                let request = perft::Request { depth, threads, hash_megabytes: 0 };
                let counts = engine.perft(request, &task.signals);
                mark_done(&task.signals);
                match counts {
                    Err(stopped @ perft::PerftError::Stopped) => say(format_args!("info string {stopped}")),
                    counts => say(spell::perft(&counts?)),
                }
            }
            Request::Bench(depth, task) => {
                // A new engine, so that neither the options nor the hash table change the count or are changed.
                let work = find_game(engine.about().name)?.engine().bench(depth, &task.signals)?;
                say(if mark_done(&task.signals) {
                    "info string bench was stopped".to_owned()
                } else {
                    spell::bench(work)
                });
            }
            Request::GenFens { count, seed, book, task } => {
                genfens::run(engine, count, seed, book.as_deref(), &task.signals)?;
            }
            Request::Query(query) => say(spell::response(engine, query)),
            Request::Draw => say(format_args!("{}\nPosition: {}", engine.picture(), engine.position())),
            Request::Eval => match engine.evaluate()? {
                Some(line) => say(format_args!("info {}{}", spell::score(&line), spell::expectation(&line))),
                None => say("info string the game is over"),
            },
            Request::Help => say(spell::HELP),
            Request::Bad(cause) => return Err(cause.into()),
        }
        Ok(())
    }

    /// Whatever goes wrong, a `go` gets one `bestmove`, and a legal one.
    fn go(&mut self, go: &Go, signals: &Signals) {
        let names_ponder_move = self.speaks_uci() && self.setup.engine.options().flag(&PONDER);
        let engine = self.setup.engine.as_mut();
        go.complaint.iter().map(spell::error).for_each(say);
        let only = legal_searchmoves(engine, &go.searchmoves);
        let limits = go.limits(engine.turn().player());
        let answer =
            engine.search(&limits, &only, signals, &|report| say(spell::report(report))).unwrap_or_else(|cause| {
                say(spell::error(cause));
                Answer { best: engine.moves().pop(), ..Answer::default() }
            });
        if answer.best.is_none() {
            let is_lost = engine
                .scores()
                .and_then(|scores| scores.winner())
                .is_some_and(|winner| winner != engine.turn().player());
            say(if is_lost { "info depth 0 score mate 0" } else { "info depth 0 score cp 0" });
        }
        signals.wait_for_leave(go.infinite);
        mark_done(signals);
        let best = answer.best.as_deref().unwrap_or("0000");
        match answer.ponder.filter(|_| names_ponder_move) {
            Some(reply) => say(format_args!("bestmove {best} ponder {reply}")),
            None => say(format_args!("bestmove {best}")),
        }
    }
}

/// Goes before a task's answer, so that an `isready` sent on reading it waits its turn. Says whether it was stopped.
fn mark_done(signals: &Signals) -> bool {
    let was_stopped = signals.is_stopped();
    signals.stop();
    was_stopped
}

/// Leaves out the tokens that are not legal moves, and reports the first.
fn legal_searchmoves<'a>(engine: &mut dyn Engine, tokens: &'a [String]) -> Vec<&'a str> {
    let (mut legal, mut complaint) = (Vec::new(), None);
    for token in tokens {
        match engine.play(token) {
            Ok(_) => {
                engine.undo();
                legal.push(token.as_str());
            }
            Err(cause) => complaint = complaint.or(Some(cause)),
        }
    }
    complaint.map(|cause| spell::error(format_args!("searchmoves: {cause}"))).into_iter().for_each(say);
    legal
}
