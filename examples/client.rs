//! A whole front end: it starts an engine, and has it play any game against itself over UGI.
//!
//! `cargo run --example client -- PATH/TO/engine ludo`

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// Returns the plies and the final scores.
pub fn play(program: &str, game: &str) -> io::Result<(Vec<String>, String)> {
    let mut engine = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    let mut output = BufReader::new(output).lines();
    // Sends some lines, and returns the rest of the first answer that begins with a word.
    let mut ask = |lines: &str, word: &str| -> io::Result<String> {
        writeln!(input, "{lines}")?;
        loop {
            let line = output.next().ok_or(io::ErrorKind::UnexpectedEof)??;
            if let Some(cause) = line.strip_prefix("info string error: ") {
                return Err(io::Error::other(cause));
            }
            if let Some(rest) = line.strip_prefix(word) {
                return Ok(rest.trim().to_owned());
            }
        }
    };

    ask("ugi", "ugiok")?;
    ask(&format!("setoption name Game value {game}\nuginewgame\nisready"), "readyok")?;
    let mut plies: Vec<String> = Vec::new();
    let scores = loop {
        let scores = ask(&format!("position startpos moves {}\nquery scores", plies.join(" ")), "response")?;
        if scores != "none" {
            break scores;
        }
        // Where dice come next, `go` answers with a roll.
        plies.push(ask("go nodes 100", "bestmove")?);
    };
    writeln!(input, "quit")?;
    engine.wait()?;
    Ok((plies, scores))
}

fn main() -> io::Result<()> {
    let mut words = std::env::args().skip(1);
    let (program, game) =
        words.next().zip(words.next()).ok_or_else(|| io::Error::other("usage: client ENGINE GAME"))?;
    let (plies, scores) = play(&program, &game)?;
    writeln!(io::stdout(), "{}\n{scores}", plies.join(" "))
}
