//! The games, as the page's home screen and forms need them.

use gamehouse::{About, Entry, GAMES, OptionKind, OptionSpec, Refusal, has_dice};
use gamehouse_core::search::ROLLOUTS;
use serde_json::{Value, json};

use super::programs::Programs;

/// The ending of our own record.
const OWN_FORMAT: &str = "game";

pub fn games(programs: &Programs) -> Result<Value, Refusal> {
    GAMES.iter().map(|game| describe(game, programs)).collect()
}

/// The file endings that a game can be written in.
pub fn formats(about: &About) -> Vec<&'static str> {
    let matches = about.match_files().map(|file| file.extension);
    [OWN_FORMAT].into_iter().chain(about.record_extension).chain(matches).collect()
}

fn describe(game: &Entry, programs: &Programs) -> Result<Value, Refusal> {
    let about = &game.about;
    Ok(json!({
        "name": about.name, "summary": about.summary, "instructions": about.instructions,
        "view": game.engine().view(&[])?,
        "rules": about.rules.iter().map(rule).collect::<Value>(),
        "has_choices": about.has_choices, "has_dice": has_dice(game), "counts_points": about.counts_points,
        "has_rollouts": about.option(ROLLOUTS.name).is_some(),
        "score_unit": about.score_unit, "formats": formats(about), "engines": programs.names(about.name),
    }))
}

fn rule(OptionSpec { name, kind, help }: &OptionSpec) -> Value {
    match kind {
        OptionKind::Flag { default } => json!({"name": name, "help": help, "kind": "flag", "default": default}),
        OptionKind::Number { default, min, max } => {
            json!({"name": name, "help": help, "kind": "number", "default": default, "min": min, "max": max})
        }
        OptionKind::Text { default } => json!({"name": name, "help": help, "kind": "text", "default": default}),
    }
}
