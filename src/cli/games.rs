//! `engine games`

use gamehouse::{About, GAMES};
use gamehouse_core::options::{COMMON, Kind, OptionSpec};
use serde_json::{Value, json};

use super::failure::Outcome;
use super::selection::Selection;
use crate::terminal::console::say;

pub fn run(selection: &Selection) -> Outcome {
    let games: Vec<About> = match selection.named_game()? {
        Some(game) => vec![game.about],
        None => GAMES.iter().map(|game| game.about).collect(),
    };
    if selection.json {
        say(json!({ "games": games.iter().map(game_json).collect::<Value>() }));
        return Ok(());
    }
    for about in &games {
        let aliases = if about.aliases.is_empty() { String::new() } else { format!(" ({})", about.aliases.join(", ")) };
        say(format_args!("{}{aliases}: {}", about.name, about.summary));
        about.rules.iter().chain(about.settings).map(describe).for_each(say);
    }
    say("\nOptions of every game:");
    COMMON.iter().map(describe).for_each(say);
    Ok(())
}

/// One indented line on an option, with its default.
pub fn describe(option: &OptionSpec) -> String {
    let range = match option.kind {
        Kind::Number { min, max, .. } if max < i64::MAX => format!(" [{min} to {max}]"),
        _ => String::new(),
    };
    format!("  {:<24} {}{range}", format!("{}={}", option.name, option.default()), option.help)
}

fn game_json(about: &About) -> Value {
    let options: Value = about.options().map(option_json).collect();
    json!({ "name": about.name, "aliases": about.aliases, "summary": about.summary, "options": options })
}

fn option_json(&OptionSpec { name, kind, help }: &OptionSpec) -> Value {
    match kind {
        Kind::Flag { default } => json!({ "name": name, "type": "check", "default": default, "help": help }),
        Kind::Number { default, min, max } => {
            json!({ "name": name, "type": "spin", "default": default, "min": min, "max": max, "help": help })
        }
        Kind::Text { default } => json!({ "name": name, "type": "string", "default": default, "help": help }),
    }
}
