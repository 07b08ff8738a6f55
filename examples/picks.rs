//! A front end that knows no rules: it plays whole games and matches of any game by random clicks on the view.
//!
//! `cargo run --example picks -- PATH/TO/engine backgammon MatchLength=3`

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use gamehouse::Random;
use serde_json::Value;

/// Tells each move and each ending in words, and returns the number of games. `options` are `NAME=VALUE`.
pub fn play(program: &str, game: &str, options: &[String], out: &mut impl Write) -> Result<u32, Box<dyn Error>> {
    let mut engine = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).ok_or("the engine has no pipes")?;
    let mut output = BufReader::new(output).lines();
    // Sends some lines that end with a query, and returns its response.
    let mut ask = |lines: String| -> Result<String, Box<dyn Error>> {
        writeln!(input, "{lines}")?;
        loop {
            let line = output.next().ok_or("the engine has gone")??;
            if let Some(cause) = line.strip_prefix("info string error: ") {
                return Err(cause.into());
            }
            if let Some(response) = line.strip_prefix("response ") {
                return Ok(response.to_owned());
            }
        }
    };

    let mut setup = format!("ugi\nsetoption name Game value {game}\n");
    for option in options {
        setup += &format!("setoption name {}\n", option.replacen('=', " value ", 1));
    }
    let mut start = ask(setup + "query position")?;
    let (mut random, mut games) = (Random::new(1), 0);
    while start != "none" {
        let mut position = format!("position fen {start} moves");
        let mut picks = String::new();
        loop {
            let view: Value = serde_json::from_str(&ask(format!("{position}\nquery view{picks}"))?)?;
            if let Some(ending) = view["ending"].as_str() {
                writeln!(out, "{ending}")?;
                break;
            }
            // A real front end draws `places` and `pieces` here, and waits for a click on one of `next`.
            let token = if view["turn"] == "chance" {
                ask("query roll".to_owned())?
            } else if let Some(token) = view["move"].as_str() {
                token.to_owned()
            } else {
                let next = view["next"].as_array().ok_or("a view has `next`")?;
                picks = format!("{picks} {}", next[random.below(next.len())].as_str().ok_or("a pick is text")?);
                continue;
            };
            let effects: Value = serde_json::from_str(&ask(format!("query effects {token}"))?)?;
            writeln!(out, "{}", effects["narration"].as_str().unwrap_or_default())?;
            (position, picks) = (format!("{position} {token}"), String::new());
        }
        (start, games) = (ask("query next-game".to_owned())?, games + 1);
    }
    writeln!(input, "quit")?;
    engine.wait()?;
    Ok(games)
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [program, game, options @ ..] = &words[..] else {
        return Err("usage: picks ENGINE GAME [NAME=VALUE ...]".into());
    };
    play(program, game, options, &mut io::stdout()).map(drop)
}
