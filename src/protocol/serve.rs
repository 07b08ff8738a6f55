//! Carrying out requests.

use gamehouse_core::options::{PONDER, THREADS};
use gamehouse_core::search::{Report, Signals};
use gamehouse_core::{Answer, Draws, Engine, Refusal, perft};

use super::codec::Codec;
use super::go::Go;
use super::request::{Dialect, Request};
use super::sink::Sink;
use super::{genfens, hub, spell, variant};
use crate::games::{GAMES, Setup, find_game};

pub struct Server<'a, 'b> {
    setup: Setup,
    sink: &'a Sink<'b>,
    /// The last handshake. Without one, a game speaks the dialect of its own kind of GUI.
    handshake: Option<Dialect>,
    /// Whether `UCI_Variant` chose the game.
    is_variant: bool,
}

impl<'a, 'b> Server<'a, 'b> {
    pub fn new(setup: Setup, sink: &'a Sink<'b>) -> Self {
        Self { setup, sink, handshake: None, is_variant: false }
    }

    pub fn serve(&mut self, request: Request) {
        if let Err(cause) = self.attempt(request) {
            self.complain(cause);
        }
    }

    fn complain(&self, cause: Refusal) {
        self.sink.say(self.codec().complaint(cause));
    }

    fn codec(&self) -> Codec {
        let about = self.setup.engine.about();
        match about.hub.filter(|_| self.handshake == Some(Dialect::Hub)) {
            Some(hub) => Codec::Hub(hub),
            None if self.is_variant && about.read_drop_fen.is_some() => Codec::Drops,
            None => Codec::Plain,
        }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let complaints = match self.codec() {
            Codec::Hub(hub) if name == hub::VARIANT => return hub::check_variant(hub, value),
            _ if name.eq_ignore_ascii_case(variant::OPTION) => {
                let game = variant::game(value)?;
                // A GUI sends the default of every option, which must not undo a game that was chosen another way.
                let is_default = game.about.speaks_uci && !self.is_variant;
                self.is_variant = !game.about.speaks_uci;
                if is_default { Vec::new() } else { self.setup.choose(game) }
            }
            _ => self.setup.set_option(name, value)?,
        };
        complaints.into_iter().for_each(|cause| self.complain(cause));
        Ok(())
    }

    fn speaks_uci(&self) -> bool {
        self.handshake.map_or(self.setup.engine.about().speaks_uci, |dialect| dialect == Dialect::Uci)
    }

    fn attempt(&mut self, request: Request) -> Result<(), Refusal> {
        let (codec, sink) = (self.codec(), self.sink);
        let draws = if self.speaks_uci() || matches!(codec, Codec::Hub(_)) { Draws::ByGui } else { Draws::ByRule };
        let engine = self.setup.engine.as_mut();
        engine.judge_draws(draws);
        match request {
            Request::Nothing | Request::Stop | Request::PonderHit | Request::Quit => {}
            Request::Handshake(Dialect::Hub) => {
                let found = GAMES.iter().find_map(|game| Some((game, game.about.hub?)));
                let (game, dialect) = found.ok_or("no game is played over Hub")?;
                self.handshake = Some(Dialect::Hub);
                self.setup.choose(game).into_iter().for_each(|cause| self.complain(cause));
                sink.say(hub::handshake(&game.about, dialect));
            }
            Request::Handshake(dialect) => {
                self.handshake = Some(dialect);
                sink.say(spell::handshake(&engine.about(), dialect));
            }
            Request::IsReady(answer) => {
                engine.prepare().unwrap_or_else(|cause| sink.say(codec.complaint(cause)));
                sink.say(answer);
            }
            Request::NewGame => engine.new_game(),
            Request::SetOption { name, value } => self.set_option(&name, &value)?,
            Request::Position { start, moves } => codec.set_position(engine, start, moves)?,
            Request::Go(go, task) => self.go(&go, &task.signals),
            Request::Perft(depth, task) => {
                let threads = engine.options().number(&THREADS) as usize;
                let request = perft::Request { depth, threads, hash_megabytes: 0 };
                let counts = engine.perft(request, &task.signals);
                mark_done(&task.signals);
                match counts {
                    Err(stopped @ perft::PerftError::Stopped) => sink.say(format_args!("info string {stopped}")),
                    counts => sink.say(spell::perft(&counts?)),
                }
            }
            Request::Bench(depth, task) => {
                // A new engine, so that neither the options nor the hash table change the count or are changed.
                let work = find_game(engine.about().name)?.engine().bench(depth, &task.signals)?;
                sink.say(if mark_done(&task.signals) {
                    "info string bench was stopped".to_owned()
                } else {
                    spell::bench(work)
                });
            }
            Request::GenFens { count, seed, book, task } => {
                genfens::run(engine, count, seed, book.as_deref(), &task.signals, sink)?;
            }
            Request::Query(query) => sink.say(query.response(engine)?),
            Request::Draw => sink.say(format_args!("{}\nPosition: {}", engine.picture(), engine.position())),
            Request::Eval => match engine.evaluate()? {
                Some(line) => sink.say(format_args!("info {}{}", spell::score(&line), spell::expectation(&line))),
                None => sink.say("info string the game is over"),
            },
            Request::Help => sink.say(spell::HELP),
            Request::Bad(cause) => return Err(cause.into()),
        }
        Ok(())
    }

    /// Whatever goes wrong, a `go` gets one `bestmove`, and a legal one.
    fn go(&mut self, go: &Go, signals: &Signals) {
        let names_ponder_move = self.speaks_uci() && self.setup.engine.options().flag(&PONDER);
        let (codec, sink, engine) = (self.codec(), self.sink, self.setup.engine.as_mut());
        if let Some(cause) = &go.complaint {
            sink.say(spell::error(cause));
        }
        let only = legal_searchmoves(engine, &go.searchmoves, sink);
        let limits = go.limits(engine.turn().player());
        let listener = |report: &Report| {
            sink.say(codec.report(report));
            if sink.check().is_err() {
                signals.stop();
            }
        };
        let answer = engine.search(&limits, &only, signals, &listener).unwrap_or_else(|cause| {
            sink.say(codec.complaint(cause));
            Answer { best: engine.moves().pop(), ..Answer::default() }
        });
        if answer.best.is_none() && !matches!(codec, Codec::Hub(_)) {
            let is_lost = engine
                .scores()
                .and_then(|scores| scores.winner())
                .is_some_and(|winner| winner != engine.turn().player());
            sink.say(if is_lost { "info depth 0 score mate 0" } else { "info depth 0 score cp 0" });
        }
        signals.wait_until_bestmove_allowed(go.infinite);
        mark_done(signals);
        sink.say(codec.answer(&answer, names_ponder_move));
    }
}

/// Marks a task as done, and says whether it had been stopped. It must be called before the task's answer is sent,
/// so that an `isready` that follows the answer is queued in order.
fn mark_done(signals: &Signals) -> bool {
    let was_stopped = signals.is_stopped();
    signals.stop();
    was_stopped
}

/// Leaves out the tokens that are not legal moves, and reports the first.
fn legal_searchmoves<'a>(engine: &mut dyn Engine, tokens: &'a [String], sink: &Sink<'_>) -> Vec<&'a str> {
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
    if let Some(cause) = complaint {
        sink.say(spell::error(format_args!("searchmoves: {cause}")));
    }
    legal
}
