//! A running engine, spoken to in its protocol.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use gamehouse_core::Quoted;
use gamehouse_core::options::{SEED, THREADS};

use super::command::command;
use super::complaints::is_complaint;
use super::conduct::{Conduct, Patience};
use super::hub_lines::{self, HubGame};
use super::identity::{Identity, Kind};
use super::process::{NoReply, Process};
use super::replies::{Choice, Reply, ReplyParser, Retention};
use super::uci_lines;
use crate::games::GAME_OPTION;
use crate::records::tournament::{Contestant, Fault, FaultKind, Protocol, Settings};
use crate::session::RunningClock;
use crate::text::harmless;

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
    pub process: Process,
    identity: Identity,
    patience: Patience,
    /// The game's Hub dialect, if the engine speaks Hub.
    pub hub: Option<HubGame>,
    /// Whether it has yet to move under its latest options. Some engines load a net only when they must search.
    has_untried_options: AtomicBool,
    /// The first error that it reported in that time.
    complaint: OnceLock<String>,
}

impl<'a> Player<'a> {
    pub fn start(contestant: &'a Contestant, settings: &Settings, conduct: &Conduct) -> Result<Self, StartError> {
        Self::start_for(Cow::Borrowed(contestant), &settings.game, &settings.options, conduct, conduct.retention())
    }

    /// Starts it for a game under some options, with no tournament about it.
    pub fn start_for(
        contestant: Cow<'a, Contestant>,
        game: &str,
        options: &BTreeMap<String, String>,
        conduct: &Conduct,
        retention: Retention,
    ) -> Result<Self, StartError> {
        let failure = |cause: &dyn std::fmt::Display| StartError::new(&contestant, cause);
        let hub = (contestant.proto == Protocol::Hub).then(|| HubGame::new(game)).transpose();
        let hub = hub.map_err(|cause| failure(&cause))?;
        let (parser, log) =
            (ReplyParser::new(hub.is_some(), retention), |id| conduct.log.as_ref()?.channel(&contestant.name, id));
        let process = command(&contestant).and_then(|command| Process::start(command, parser, log));
        let process = process.map_err(|cause| failure(&cause))?;
        let mut player = Self {
            patience: conduct.patience,
            contestant,
            process,
            identity: Identity::default(),
            hub,
            has_untried_options: AtomicBool::new(true),
            complaint: OnceLock::new(),
        };
        let prepared = player.greet(game).and_then(|()| player.configure(options));
        player.check_complaint()?;
        prepared.map_err(|cause| StartError::new(&player.contestant, &cause))?;
        Ok(player)
    }

    /// The handshake, and the choice of game.
    fn greet(&mut self, game: &str) -> Result<(), String> {
        let (word, within) = (self.protocol_word(), self.contestant.cap_wait(self.patience.startup));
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
                self.synchronise(choice, ["init", "ready"], self.patience.ready).map_err(|fault| fault.why)?;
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
        self.synchronise(lines.collect(), ["init", "ready"], self.patience.ready).map_err(|fault| fault.why)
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
    pub fn check_options(&self, options: &[(String, String)]) -> Result<(), StartError> {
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
    fn wait<T>(
        &self,
        deadline: Instant,
        is_search: bool,
        pick: impl Fn(Reply) -> Option<T>,
    ) -> Result<(T, Instant), NoReply> {
        self.process.wait(deadline, |reply| match reply {
            // What a search writes to standard error may be the last words of a crash, which costs only the game.
            Reply::StderrError(_) if is_search => None,
            Reply::Remark(line) | Reply::Other(line)
                if self.has_untried_options.load(Relaxed) && is_complaint(&line) =>
            {
                self.complaint.get_or_init(|| ReplyParser::quoted(&line));
                None
            }
            Reply::StderrError(line) if self.has_untried_options.load(Relaxed) => {
                self.complaint.get_or_init(|| line);
                None
            }
            reply => pick(reply),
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

    pub fn has_name(&self) -> bool {
        self.identity.name.is_some()
    }

    /// Sends a command from outside the protocol, and gives `take` each line of the answer until it says that one is
    /// the last, which is called `word`.
    pub fn ask(&self, command: String, word: &str, mut take: impl FnMut(&str) -> bool) -> Result<(), String> {
        let within = Duration::from_millis(self.contestant.timeout_ms);
        self.process.clear();
        self.process.send(command);
        let answer = self.process.wait(Instant::now() + within, |reply| match reply {
            Reply::Remark(line) | Reply::Other(line) if is_complaint(&line) => {
                Some(Err(format!("it says \"{}\"", harmless(&ReplyParser::quoted(&line)))))
            }
            Reply::Other(line) => take(&ReplyParser::quoted(&line)).then_some(Ok(())),
            Reply::Best(_) => Some(Err(format!("it gave a move, and no {word}"))),
            _ => None,
        });
        answer.map_err(|no_reply| self.fault(no_reply, FaultKind::Hang, word, within).why)?.0
    }

    /// Readies it for a game under some more options, and clears away anything that it still had to say about the last.
    pub fn new_game(&self, seed: u32, options: &[(String, String)]) -> Result<(), Fault> {
        let mut lines: String = options.iter().map(|(name, value)| self.option(name, value)).collect();
        self.has_untried_options.fetch_or(!options.is_empty(), Relaxed);
        if self.has_option(SEED.name) {
            lines += &self.option(SEED.name, &seed.to_string());
        }
        let word = if self.hub.is_some() { "new-game".to_owned() } else { format!("{}newgame", self.protocol_word()) };
        self.synchronise(format!("{lines}{word}\n"), ["ping", "pong"], self.patience.new_game)
    }

    /// Sends some lines and waits until they are done. Hub has two pairs of words for that.
    fn synchronise(&self, lines: String, hub_words: [&str; 2], within: Duration) -> Result<(), Fault> {
        let [question, answer] = if self.hub.is_some() { hub_words } else { ["isready", "readyok"] };
        self.process.send(format!("{lines}{question}\n"));
        self.expect(answer, self.contestant.cap_wait(within), Reply::ready)
    }

    fn expect<T>(&self, word: &str, within: Duration, pick: impl Fn(Reply) -> Option<T>) -> Result<T, Fault> {
        let answer = self.wait(Instant::now() + within, false, pick);
        answer.map(|(picked, _)| picked).map_err(|no_reply| self.fault(no_reply, FaultKind::Hang, word, within))
    }

    pub fn fault(&self, no_reply: NoReply, if_late: FaultKind, word: &str, within: Duration) -> Fault {
        let (kind, why) = match no_reply {
            NoReply::Late => (if_late, format!("no {word} within {:.3} s", within.as_secs_f64())),
            NoReply::Gone => (FaultKind::Crash, format!("it exited or closed its output before {word}")),
        };
        Fault { kind, why: why + &self.process.stderr_note() }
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

    /// Asks for one of the moves in `only`, or for any move if that is empty. Hub cannot restrict the moves.
    pub fn choose_among(
        &self,
        position: &str,
        clocks: &[Option<RunningClock>],
        seat: usize,
        only: &[&str],
    ) -> Result<(Choice, Duration), Fault> {
        let (lines, within, if_late) = self.request(position, clocks, seat, only);
        self.process.clear();
        let asked = Instant::now();
        self.process.send(lines);
        let answer = self.wait(asked + within, true, Reply::best);
        self.has_untried_options.store(false, Relaxed);
        answer
            .map(|(choice, heard)| (choice, heard.saturating_duration_since(asked)))
            .map_err(|no_reply| self.fault(no_reply, if_late, "bestmove", within))
    }

    /// The lines that ask for a move, how long the answer may take, and the fault if it takes longer.
    pub fn request(
        &self,
        position: &str,
        clocks: &[Option<RunningClock>],
        seat: usize,
        only: &[&str],
    ) -> (String, Duration, FaultKind) {
        let contestant = self.contestant.as_ref();
        let allowed = clocks[seat].map(|clock| clock.remaining).or(contestant.st_ms.map(Duration::from_millis));
        let (within, if_late) = match allowed {
            Some(allowed) => (allowed + Duration::from_millis(contestant.margin_ms()), FaultKind::Time),
            None => (Duration::from_millis(contestant.timeout_ms), FaultKind::Hang),
        };
        let lines = match &self.hub {
            Some(game) => format!("{}\n{}\n", game.position(position), hub_lines::go(contestant, clocks[seat])),
            None => uci_lines::search(position, contestant, clocks, seat, only),
        };
        (lines, within, if_late)
    }

    /// Asks engines to leave, gives them until one deadline, and kills whatever is left.
    pub fn dismiss(players: Vec<Self>, patience: Patience) {
        players.iter().for_each(|player| player.process.send("quit\n".to_owned()));
        let deadline = Instant::now() + patience.quit;
        for player in players {
            let _ = player.process.wait(deadline, |_| None::<()>);
        }
    }
}
