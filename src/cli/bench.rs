//! `engine bench`

use std::time::Duration;

use gamehouse::protocol::spell;
use gamehouse::{Engine, GAMES, Signals, Workload};
use gamehouse_core::platform::cpu::Tier;
use serde_json::{Map, Value, json};

use super::failure::{Outcome, bad_input, not_done};
use super::selection::{Selection, Start, engine_with};
use crate::terminal::console::say;

const PLAYOUT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// The depth of each search [default: the game's own]
    #[arg(conflicts_with_all = ["all", "playouts"], value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Run every game's workload
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    all: bool,
    /// Play random games for a second instead of searching
    #[arg(long)]
    playouts: bool,
    #[command(flatten)]
    start: Start,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    if arguments.start.is_given() && !arguments.playouts {
        return Err(bad_input("the search workload has its own positions; --position and --moves go with --playouts"));
    }
    let engines = if arguments.all { every_engine(selection)? } else { vec![selection.engine()?] };
    let (unit, line): (_, fn(Workload) -> String) = match arguments.playouts {
        true => ("playouts", |work| format!("{} playouts {} a second", work.count, work.per_second())),
        false => ("nodes", spell::bench),
    };
    let figures = |work: Workload| json!({ unit: work.count, "seconds": work.time.as_secs_f64() });

    let (mut total, mut games) = (Workload::default(), Map::new());
    for mut engine in engines {
        arguments.start.apply(engine.as_mut())?;
        let work = match arguments.playouts {
            true => engine.playouts(PLAYOUT_TIME),
            false => engine.bench(arguments.depth, &Signals::default()).map_err(not_done)?,
        };
        if arguments.all {
            say(format_args!("{:<17} {}", engine.about().name, line(work)));
        }
        games.insert(engine.about().name.to_owned(), figures(work));
        total = Workload { count: total.count + work.count, time: total.time + work.time };
    }
    say(line(total));
    if selection.json {
        let mut result = figures(total);
        result["cpu"] = Tier::current().name().into();
        result["games"] = Value::Object(games);
        say(result);
    }
    Ok(())
}

/// Each game takes the options that it has.
fn every_engine(selection: &Selection) -> Outcome<Vec<Box<dyn Engine>>> {
    let is_known = |name| GAMES.iter().any(|game| game.about.option(name).is_some());
    let for_game = |game: &'static gamehouse::Entry| {
        engine_with(game, selection.settings().filter(|(name, _)| game.about.option(name).is_some() || !is_known(name)))
    };
    GAMES.iter().map(for_game).collect()
}
