//! The engines that judge.

use gamehouse::analysis::Analyst;
use gamehouse::arena::OutsideAnalyst;
use gamehouse::records::tournament::Contestant;
use gamehouse::{Engine, Limits};

use super::Arguments;
use crate::cli::failure::{Outcome, bad_input};

/// The engine that `--engine` names, for the board's game. It gets `limits` unless it has some of its own.
pub fn outside(arguments: &Arguments, board: &dyn Engine, limits: &Limits) -> Outcome<Option<OutsideAnalyst>> {
    let Some(words) = &arguments.engine else { return Ok(None) };
    let mut given = Vec::new();
    if !words.iter().any(|word| ["st=", "tc=", "depth=", "plies=", "nodes="].iter().any(|key| word.starts_with(key))) {
        given.extend(limits.movetime.map(|time| format!("st={:.3}", time.as_secs_f64().max(0.001))));
        given.extend(limits.depth.map(|depth| format!("depth={depth}")));
        given.extend(limits.nodes.map(|nodes| format!("nodes={nodes}")));
    }
    // Here a late answer loses no game, so it is waited for.
    given.push("timemargin=60000".to_owned());
    let contestant = Contestant::parse(&board.about(), &given, words).map_err(bad_input)?;
    OutsideAnalyst::start(contestant, board).map(Some).map_err(bad_input)
}

pub fn as_analyst(outside: &mut Option<OutsideAnalyst>) -> Option<&mut dyn Analyst> {
    outside.as_mut().map(|outside| outside as &mut dyn Analyst)
}
