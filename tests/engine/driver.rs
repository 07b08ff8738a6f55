//! Running the engine.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_engine");
/// Only a hang takes this long, however busy the machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn game_names() -> impl Iterator<Item = &'static str> {
    gamehouse::GAMES.iter().map(|game| game.about.name)
}

/// A finished command.
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs a command line, split as a shell would, in a folder.
pub fn run_in(folder: &Path, line: &str) -> Run {
    type_in(folder, line, "")
}

/// The same with some input. Tables are kept in the folder too.
pub fn type_in(folder: &Path, line: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.args(shlex::split(line).unwrap()).current_dir(folder).env("GAMEHOUSE_CACHE", folder.join("cache"));
    command.write_stdin(input.as_ref()).timeout(PATIENCE).output().unwrap().into()
}

/// Runs a command line under a flag of the shell's `ulimit`.
#[cfg(unix)]
pub fn run_limited(folder: &Path, limit: &str, line: &str) -> Run {
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit} && exec \"$0\" {line}"), PROGRAM]).current_dir(folder);
    shell.timeout(PATIENCE).output().unwrap().into()
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }
}

pub fn run(line: &str) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), line)
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(self.out.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause), "status {}: {}", self.status, self.err);
    }
}

/// An engine on the other end of a pipe.
pub struct Pipe {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Pipe {
    pub fn to(game: &str) -> Self {
        Self::start(Command::new(PROGRAM).args(["--game", game]))
    }

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (child.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { input: child.stdin.take(), child, lines }
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.input.as_ref().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends lines, and returns what comes back up to the first line that starts with `prefix`.
    #[track_caller]
    pub fn until(&mut self, lines: &str, prefix: &str) -> Vec<String> {
        self.send(lines);
        let mut heard: Vec<String> = Vec::new();
        while !heard.last().is_some_and(|line| line.starts_with(prefix)) {
            heard.push(
                self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {prefix} after {lines}: {heard:?}")),
            );
        }
        heard
    }

    /// The rest of that line.
    #[track_caller]
    pub fn ask(&mut self, lines: &str, prefix: &str) -> String {
        let mut heard = self.until(lines, prefix);
        assert!(!heard.iter().any(|line| line.starts_with("info string error")), "{lines}: {heard:?}");
        heard.pop().unwrap()[prefix.len()..].trim().to_owned()
    }

    #[track_caller]
    pub fn query(&mut self, what: &str) -> String {
        self.ask(&format!("query {what}"), "response")
    }

    /// The errors that some lines cause.
    pub fn errors(&mut self, lines: impl AsRef<[u8]>) -> Vec<String> {
        self.send(lines);
        let heard = self.until("isready", "readyok");
        heard.iter().filter_map(|line| line.strip_prefix("info string error: ")).map(str::to_owned).collect()
    }

    /// Ends the input, and returns the rest of the output once the engine has left cleanly.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        let rest = std::iter::from_fn(|| match self.lines.recv_timeout(PATIENCE) {
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => panic!("the engine does not leave"),
            line => line.ok(),
        });
        let rest = rest.collect();
        assert!(self.child.wait().unwrap().success());
        rest
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
