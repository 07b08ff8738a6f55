//! A running engine, spoken to in its protocol.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use gamehouse_core::Quoted;
use gamehouse_core::options::{SEED, THREADS};

use super::hub_lines::{self, HubGame};
use super::identity::{Identity, Kind};
use super::process::{Process, Silence};
use super::replies::{Choice, Listener, Reply};
use crate::games::GAME_OPTION;
use crate::records::tournament::{Contestant, Fault, FaultKind, Protocol, Settings};
use crate::session::RunningClock;
use crate::text::harmless;

/// How long an engine may take over what is not a move.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub startup: Duration,
    /// For `isready`, after the options and before each game.
    pub ready: Duration,
    pub quit: Duration,
}

#[derive(Debug, thiserror::Error)]
#[error("engine {name} ({program}) did not start: {cause}")]
pub struct StartError {
    name: Quoted,
    program: String,
    cause: String,
}

impl StartError {
    fn new(contestant: &Contestant, cause: &dyn std::fmt::Display) -> Self {
        let program = contestant.cmd.clone().unwrap_or_else(|| "this program".to_owned());
        Self { name: contestant.name.as_str().into(), program, cause: harmless(&cause.to_string()) }
    }
}

pub struct Player<'a> {
    contestant: Cow<'a, Contestant>,
    process: Process,
    identity: Identity,
    ready_within: Duration,
    /// Under Hub only.
    pub hub: Option<HubGame>,
    /// Whether it has yet to move under its latest options. Some engines load a net only when they must search.
    is_on_trial: AtomicBool,
    /// The first error that it reported in that time.
    complaint: OnceLock<String>,
}

impl<'a> Player<'a> {
    pub fn start(contestant: &'a Contestant, settings: &Settings, patience: Patience) -> Result<Self, StartError> {
        Self::start_for(Cow::Borrowed(contestant), &settings.game, &settings.options, patience)
    }

    /// Starts it for a game under some options, with no tournament about it.
    pub fn start_for(
        contestant: Cow<'a, Contestant>,
        game: &str,
        options: &BTreeMap<String, String>,
        patience: Patience,
    ) -> Result<Self, StartError> {
        let failure = |cause: &dyn std::fmt::Display| StartError::new(&contestant, cause);
        let hub = (contestant.proto == Protocol::Hub).then(|| HubGame::new(game)).transpose();
        let hub = hub.map_err(|cause| failure(&cause))?;
        let process = command(&contestant).and_then(|command| Process::start(command, Listener::new(hub.is_some())));
        let process = process.map_err(|cause| failure(&cause))?;
        let mut player = Self {
            ready_within: contestant.cap_wait(patience.ready),
            contestant,
            process,
            identity: Identity::default(),
            hub,
            is_on_trial: AtomicBool::new(true),
            complaint: OnceLock::new(),
        };
        let prepared = player.greet(game, patience).and_then(|()| player.configure(options));
        player.check_complaint()?;
        prepared.map_err(|cause| StartError::new(&player.contestant, &cause))?;
        Ok(player)
    }

    /// The handshake, and the choice of game.
    fn greet(&mut self, game: &str, patience: Patience) -> Result<(), String> {
        let (word, within) = (self.protocol_word(), self.contestant.cap_wait(patience.startup));
        let answer = if self.hub.is_some() { "wait".to_owned() } else { format!("{word}ok") };
        let shake_hands = |player: &Self, before: &str| {
            player.process.send(format!("{before}{word}\n"));
            player.expect(&answer, within, Reply::handshake).map_err(|fault| fault.why)
        };
        self.identity = shake_hands(self, "")?;
        let choice = self.option(GAME_OPTION, game);
        match (&self.hub, self.identity.option(GAME_OPTION)) {
            (Some(game), _) => self.process.send(self.option("variant", game.hub.variant)),
            // An engine of many games lists the options of one, so it is asked again.
            (None, Some(listed)) if self.identity.is_ours() && listed.default.as_deref() != Some(game) => {
                self.identity = shake_hands(self, &choice)?;
            }
            (None, Some(_)) => self.process.send(choice),
            // An engine of one game may well say that it knows no such option.
            (None, None) if self.contestant.proto == Protocol::Ugi => {
                let earlier = std::mem::take(&mut self.complaint);
                self.synchronise(choice, ["init", "ready"]).map_err(|fault| fault.why)?;
                self.complaint = earlier;
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// Sends the options that all engines get, and then its own.
    fn configure(&self, shared: &BTreeMap<String, String>) -> Result<(), String> {
        let mut options: Vec<(&str, &str)> =
            shared.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        options.extend(self.contestant.typed_options());
        // An engine clears its hash table on all the threads that it has by then.
        options.sort_by_key(|(name, _)| !THREADS.is_named(name));
        for (name, value) in &options {
            self.check_option(name, value, self.identity.is_ours())?;
        }
        let lines = options.iter().map(|(name, value)| self.option(name, value));
        self.synchronise(lines.collect(), ["init", "ready"]).map_err(|fault| fault.why)
    }

    fn check_option(&self, name: &str, value: &str, must_be_listed: bool) -> Result<(), String> {
        match self.identity.option(name) {
            _ if self.contestant.is_lenient => Ok(()),
            Some(listed) => listed.check(value),
            None if must_be_listed => Err(format!("it has no option called {} in this game", Quoted::from(name))),
            None => Ok(()),
        }
    }

    /// Refuses options that it does not list, or values that it lists as out of range.
    pub fn vet(&self, options: &[(String, String)]) -> Result<(), StartError> {
        let checked = options.iter().try_for_each(|(name, value)| self.check_option(name, value, true));
        checked.map_err(|cause| StartError::new(&self.contestant, &cause))
    }

    /// Refuses an engine that has reported an error about its options, since it is not the one that was meant.
    pub fn check_complaint(&self) -> Result<(), StartError> {
        match self.complaint.get().filter(|_| !self.contestant.is_lenient) {
            Some(line) => {
                let cause = format!("it says \"{}\"; if that is harmless, give it lenient=true", line.trim());
                Err(StartError::new(&self.contestant, &cause))
            }
            None => Ok(()),
        }
    }

    /// Waits for a reply, and takes note of complaints on the way.
    fn wait<T>(&self, deadline: Instant, pick: impl Fn(Reply, Instant) -> Option<T>) -> Result<(T, Instant), Silence> {
        self.process.wait(deadline, |reply, heard| match reply {
            Reply::Complaint(line) if self.is_on_trial.load(Relaxed) => {
                self.complaint.get_or_init(|| line);
                None
            }
            reply => pick(reply, heard),
        })
    }

    fn protocol_word(&self) -> &'static str {
        match self.contestant.proto {
            Protocol::Uci => "uci",
            Protocol::Ugi => "ugi",
            Protocol::Hub => "hub",
        }
    }

    /// The line that sets an option, under the name that the engine lists it by.
    fn option(&self, name: &str, value: &str) -> String {
        let listed = self.identity.option(name);
        let name = listed.map_or(name, |listed| &listed.name);
        match listed.map(|listed| &listed.kind) {
            _ if self.hub.is_some() => hub_lines::option(name, value),
            Some(Kind::Button) if value.eq_ignore_ascii_case("true") => format!("setoption name {name}\n"),
            Some(Kind::Button) => String::new(),
            _ => format!("setoption name {name} value {value}\n"),
        }
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.identity.option(name).is_some()
    }

    /// Readies it for a game under some more options, and clears away anything that it still had to say about the last.
    pub fn new_game(&self, seed: u32, options: &[(String, String)]) -> Result<(), Fault> {
        let mut lines: String = options.iter().map(|(name, value)| self.option(name, value)).collect();
        self.is_on_trial.fetch_or(!options.is_empty(), Relaxed);
        if self.has_option(SEED.name) {
            lines += &self.option(SEED.name, &seed.to_string());
        }
        let word = if self.hub.is_some() { "new-game".to_owned() } else { format!("{}newgame", self.protocol_word()) };
        self.synchronise(format!("{lines}{word}\n"), ["ping", "pong"])
    }

    /// Sends some lines and waits until they are done. Hub has two pairs of words for that.
    fn synchronise(&self, lines: String, hub_words: [&str; 2]) -> Result<(), Fault> {
        let [question, answer] = if self.hub.is_some() { hub_words } else { ["isready", "readyok"] };
        self.process.send(format!("{lines}{question}\n"));
        self.expect(answer, self.ready_within, Reply::ready)
    }

    fn expect<T>(&self, word: &str, within: Duration, pick: impl Fn(Reply) -> Option<T>) -> Result<T, Fault> {
        let answer = self.wait(Instant::now() + within, |reply, _| pick(reply));
        answer.map(|(picked, _)| picked).map_err(|silence| self.fault(silence, FaultKind::Hang, word, within))
    }

    fn fault(&self, silence: Silence, if_late: FaultKind, word: &str, within: Duration) -> Fault {
        let (kind, why) = match silence {
            Silence::Late => (if_late, format!("no {word} within {:.3} s", within.as_secs_f64())),
            Silence::Gone => (FaultKind::Crash, format!("it exited or closed its output before {word}")),
        };
        Fault { kind, why: why + &self.process.last_words() }
    }

    /// Asks for a move, and returns it with the time that it took. `position` is the whole line that sets it.
    pub fn choose(
        &self,
        position: &str,
        clocks: &[Option<RunningClock>],
        seat: usize,
    ) -> Result<(Choice, Duration), Fault> {
        self.choose_among(position, clocks, seat, &[])
    }

    /// The same from among some moves, which Hub has no word for, or from all if there are none.
    pub fn choose_among(
        &self,
        position: &str,
        clocks: &[Option<RunningClock>],
        seat: usize,
        only: &[&str],
    ) -> Result<(Choice, Duration), Fault> {
        let contestant = self.contestant.as_ref();
        let allowed = clocks[seat].map(|clock| clock.remaining).or(contestant.st_ms.map(Duration::from_millis));
        let (within, if_late) = match allowed {
            Some(allowed) => (allowed + Duration::from_millis(contestant.margin_ms()), FaultKind::Time),
            None => (Duration::from_millis(contestant.timeout_ms), FaultKind::Hang),
        };
        let lines = match &self.hub {
            Some(game) => format!("{}\n{}\n", game.position(position), hub_lines::go(contestant, clocks[seat])),
            None if only.is_empty() => format!("{position}\n{}\n", self.go(clocks, seat)),
            None => format!("{position}\n{} searchmoves {}\n", self.go(clocks, seat), only.join(" ")),
        };
        let asked = Instant::now();
        self.process.send(lines);
        let answer = self.wait(asked + within, |reply, heard| reply.best().filter(|_| heard >= asked));
        self.is_on_trial.store(false, Relaxed);
        answer
            .map(|(choice, heard)| (choice, heard - asked))
            .map_err(|silence| self.fault(silence, if_late, "bestmove", within))
    }

    fn go(&self, clocks: &[Option<RunningClock>], seat: usize) -> String {
        let mut line = "go".to_owned();
        let mut add = |name: &str, amount: Option<u64>| line.extend(amount.map(|amount| format!(" {name} {amount}")));
        if let Some(own) = clocks[seat] {
            let prefix = |seat: usize| match self.contestant.proto {
                Protocol::Uci if clocks.len() <= 2 => ["w", "b"][seat].to_owned(),
                _ => format!("p{}", seat + 1),
            };
            // Engines expect every seat to have a clock, so one that has none is shown the mover's.
            let shown = || clocks.iter().map(|clock| clock.unwrap_or(own)).enumerate();
            shown().for_each(|(seat, clock)| {
                add(&(prefix(seat) + "time"), Some((clock.remaining.as_millis() as u64).max(1)))
            });
            shown().for_each(|(seat, clock)| add(&(prefix(seat) + "inc"), Some(clock.control.increment_ms)));
            add("movestogo", own.moves_to_go.map(u64::from));
        }
        add("movetime", self.contestant.st_ms);
        add("depth", self.contestant.depth.map(u64::from));
        add("nodes", self.contestant.nodes);
        line
    }

    /// Asks engines to leave, gives them until one deadline, and kills whatever is left.
    pub fn dismiss(players: Vec<Self>, patience: Patience) {
        players.iter().for_each(|player| player.process.send("quit\n".to_owned()));
        let deadline = Instant::now() + patience.quit;
        for player in players {
            let _ = player.process.wait(deadline, |_, _| None::<()>);
        }
    }
}

/// A relative program is looked for in `dir` first, as other tournament managers do. Nothing goes through a shell.
fn command(contestant: &Contestant) -> std::io::Result<Command> {
    let dir = contestant.dir.as_deref().map(Path::new);
    if let Some(dir) = dir.filter(|dir| !dir.is_dir()) {
        return Err(std::io::Error::other(format!("there is no folder {}", dir.display())));
    }
    let mut command = Command::new(match contestant.cmd.as_deref().map(Path::new) {
        None => std::env::current_exe()?,
        Some(program) => {
            let places = dir.map(|dir| dir.join(program)).into_iter().chain([program.to_owned()]);
            places
                .into_iter()
                .find(|path| path.is_file())
                .map_or_else(|| Ok(program.to_owned()), std::path::absolute)?
        }
    });
    command.args(&contestant.args);
    if let Some(dir) = dir {
        command.current_dir(dir);
    }
    Ok(command)
}
