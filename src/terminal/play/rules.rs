//! The rules that are in force, in words.

use gamehouse::text::{harmless, wrapped};
use gamehouse::{Engine, OptionKind, OptionSpec};

use crate::terminal::console::say;

/// In the help of a rule option, what follows this is the rule when the option is off.
const IF_OFF: &str = "; if false, ";

pub fn tell(board: &dyn Engine) {
    let about = board.about();
    say(wrapped(about.instructions));
    let mut others = Vec::new();
    for rule in about.rules {
        match in_force(board, rule) {
            Some(text) => say(wrapped(&format!("-o {}={}: {text}", rule.name, harmless(&board.options().text(rule))))),
            None => others.push(rule.name),
        }
    }
    if !others.is_empty() {
        say(wrapped(&format!("House rules that are off: {}. `engine games` tells of them.", others.join(", "))));
    }
}

/// What an option makes the rule. One that adds a rule and is off makes none.
fn in_force(board: &dyn Engine, rule: &OptionSpec) -> Option<String> {
    let (when_on, when_off) = rule.help.split_once(IF_OFF).map_or((rule.help, None), |(on, off)| (on, Some(off)));
    match rule.kind {
        OptionKind::Flag { default } if !board.options().flag(rule) => {
            when_off.map(str::to_owned).or_else(|| default.then(|| format!("off, so it does not hold that {when_on}")))
        }
        _ => Some(when_on.to_owned()),
    }
}
