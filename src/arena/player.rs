//! A running engine, spoken to in its protocol.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use gamehouse_core::Quoted;
use gamehouse_core::options::SEED;

use super::hub_lines::{self, HubGame};
use super::process::{Process, Silence};
use super::replies::{Choice, Identity, Listener, Reply};
use crate::games::GAME_OPTION;
use crate::records::tournament::{Contestant, Fault, FaultKind, Protocol, Settings};
use crate::session::RunningClock;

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

pub struct Player<'a> {
    contestant: Cow<'a, Contestant>,
    process: Process,
    identity: Identity,
    ready_within: Duration,
    /// Under Hub only.
    pub hub: Option<HubGame>,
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
        let (name, program) = (contestant.name.clone(), contestant.cmd.clone());
        let failure = |cause: String| StartError {
            name: name.as_str().into(),
            program: program.clone().unwrap_or_else(|| "this program".to_owned()),
            cause,
        };
        let hub = (contestant.proto == Protocol::Hub).then(|| HubGame::new(game)).transpose();
        let hub = hub.map_err(|cause| failure(cause.to_string()))?;
        let process = command(&contestant).and_then(|command| Process::start(command, Listener::new(hub.is_some())));
        let process = process.map_err(|cause| failure(cause.to_string()))?;
        // A `timeout=` below the default is meant for every wait.
        let timeout = Duration::from_millis(contestant.timeout_ms);
        let mut player =
            Self { contestant, process, identity: Identity::default(), ready_within: patience.ready.min(timeout), hub };

        let word = player.protocol_word();
        player.process.send(format!("{word}\n"));
        let within = patience.startup.min(timeout);
        let answer = if player.hub.is_some() { "wait".to_owned() } else { format!("{word}ok") };
        player.identity = player.expect(&answer, within, Reply::handshake).map_err(|fault| failure(fault.why))?;

        let names_game = player.contestant.proto == Protocol::Ugi || player.has_option(GAME_OPTION);
        let variant = player.hub.as_ref().map(|game| ("variant", game.hub.variant));
        let game = variant.or(names_game.then_some((GAME_OPTION, game)));
        let options =
            options.iter().chain(&player.contestant.options).map(|(name, value)| (name.as_str(), value.as_str()));
        let lines = game.into_iter().chain(options).map(|(name, value)| player.option(name, value));
        player.synchronise(lines.collect(), ["init", "ready"]).map_err(|fault| failure(fault.why))?;
        Ok(player)
    }

    fn protocol_word(&self) -> &'static str {
        match self.contestant.proto {
            Protocol::Uci => "uci",
            Protocol::Ugi => "ugi",
            Protocol::Hub => "hub",
        }
    }

    fn option(&self, name: &str, value: &str) -> String {
        if self.hub.is_some() {
            hub_lines::option(name, value)
        } else {
            format!("setoption name {name} value {value}\n")
        }
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.identity.options.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Readies it for a game, and clears away anything that it still had to say about the last.
    pub fn new_game(&self, seed: u32) -> Result<(), Fault> {
        let seed = if self.has_option(SEED.name) { self.option(SEED.name, &seed.to_string()) } else { String::new() };
        let word = if self.hub.is_some() { "new-game".to_owned() } else { format!("{}newgame", self.protocol_word()) };
        self.synchronise(format!("{seed}{word}\n"), ["ping", "pong"])
    }

    /// Sends some lines and waits until they are done. Hub has two pairs of words for that.
    fn synchronise(&self, lines: String, hub_words: [&str; 2]) -> Result<(), Fault> {
        let [question, answer] = if self.hub.is_some() { hub_words } else { ["isready", "readyok"] };
        self.process.send(format!("{lines}{question}\n"));
        self.expect(answer, self.ready_within, Reply::ready)
    }

    fn expect<T>(&self, word: &str, within: Duration, pick: impl Fn(Reply) -> Option<T>) -> Result<T, Fault> {
        let answer = self.process.wait(Instant::now() + within, |reply, _| pick(reply));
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
        let answer = self.process.wait(asked + within, |reply, heard| reply.best().filter(|_| heard >= asked));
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
