//! `engine perft --against`

use std::path::Path;
use std::time::Instant;

use gamehouse::arena::{Difference, DifferenceKind, Program, hunt_difference};
use gamehouse::records::Opening;
use gamehouse::records::tournament::{Contestant, Protocol};
use gamehouse::text::harmless;
use gamehouse::{Engine, PerftRequest};
use serde_json::json;

use crate::cli::failure::{Outcome, bad_input, not_done};
use crate::cli::interrupt;
use crate::cli::selection::{Selection, command_settings};
use crate::terminal::console::say;

/// No search is made, but an engine must have a limit. A slow generator may count for long.
const USUAL: [&str; 2] = ["depth=1", "timeout=600"];

pub fn hunt(selection: &Selection, words: &[String], engine: &mut dyn Engine, request: PerftRequest) -> Outcome {
    let contestant =
        Contestant::parse(&engine.about(), &USUAL.map(str::to_owned), &settings(words)?).map_err(bad_input)?;
    if contestant.proto == Protocol::Hub {
        return Err(bad_input("--against: Hub has no word for perft"));
    }
    let signals = interrupt::watch()?;
    let failure = |cause| if signals.is_stopped() { not_done("interrupted") } else { not_done(cause) };
    let other = Program::start(contestant, engine).map_err(failure)?;
    let is_usual_start = engine.position() == selection.engine()?.position();
    let start = Opening { start: (!is_usual_start).then(|| engine.position()), moves: String::new() };
    let (started, mut nodes) = (Instant::now(), 1);
    let agreed = |depth, count| {
        nodes = count;
        say(format_args!("depth {depth}: both count {count}"));
    };
    let difference = hunt_difference(&other, engine, &start, request, signals, agreed).map_err(failure)?;
    if let Some(difference) = &difference {
        let line = Opening { moves: difference.path.join(" "), ..start }.position_line();
        say(format_args!("After `{line}`\nthe position is {}\nand {}.", difference.position, words_for(difference)));
    }
    if selection.json {
        let found = difference.as_ref().map(|Difference { path, position, token, kind }| {
            let kind = match kind {
                DifferenceKind::Missing => "missing",
                DifferenceKind::Illegal => "illegal",
                DifferenceKind::Repeated => "repeated",
                DifferenceKind::Count { .. } => "count",
            };
            json!({"moves": path, "position": position, "move": token, "kind": kind})
        });
        say(json!({"nodes": nodes, "seconds": started.elapsed().as_secs_f64(), "difference": found}));
    }
    if difference.is_some() { Err(not_done("the move generators differ")) } else { Ok(()) }
}

/// The first word is a program, perhaps with its arguments, unless it is itself a setting.
fn settings(words: &[String]) -> Outcome<Vec<String>> {
    let (command, rest) = (&words[0], &words[1..]);
    if command.starts_with("cmd=") {
        return Ok(words.to_vec());
    }
    let parts = if Path::new(command).is_file() { Some(vec![command.clone()]) } else { shlex::split(command) };
    let parts = parts.filter(|parts| !parts.is_empty()).ok_or_else(|| bad_input("--against takes a command"))?;
    Ok([command_settings(&parts), rest.to_vec()].concat())
}

fn words_for(difference: &Difference) -> String {
    let token = harmless(&difference.token);
    match difference.kind {
        DifferenceKind::Missing => format!("it lacks the move {token}"),
        DifferenceKind::Illegal => format!("it has the move {token}, which is not legal"),
        DifferenceKind::Repeated => format!("it has the move {token} twice"),
        DifferenceKind::Count { depth, ours, theirs } => format!(
            "at depth {depth} it counts {theirs} under {token}, not {ours}. It is right when it is given the position \
             after that move, so look at how it takes moves back, or at its hash table"
        ),
    }
}
