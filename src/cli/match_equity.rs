//! `engine match-equity`

use gamehouse::GAMES;
use gamehouse::text::harmless;
use serde_json::json;

use super::failure::{Outcome, bad_input};
use super::selection::{Selection, engine_with};
use crate::terminal::console::say;

pub const EXAMPLES: &str = "\
Examples:
  engine match-equity -o MatchLength=7
  engine match-equity -o MatchEquityFile=Kazaross-XG2.xml";

pub fn run(selection: &Selection) -> Outcome {
    let usual = GAMES.iter().find(|game| game.about.match_equity.is_some()).unwrap_or(&GAMES[0]);
    let game = selection.named_game()?.unwrap_or(usual);
    let lacking = || bad_input(format_args!("{} has no match equity table", game.about.name));
    let show = game.about.match_equity.ok_or_else(lacking)?;
    let table = show(engine_with(game, selection.settings())?.options()).map_err(bad_input)?;

    let percents = |chances: &[f32]| String::from_iter(chances.iter().map(|chance| format!("{:7.2}", 100.0 * chance)));
    let away = String::from_iter((1..=table.before_crawford.len()).map(|points| format!("{points:7}")));
    say(format_args!("{}: chances to win the match, in percent.\n", harmless(&table.name)));
    say("Player 1's, by the points that player 1 needs (down) and player 2 needs (across):");
    say(format_args!("{:8}{away}", ""));
    for (points, row) in (1..).zip(&table.before_crawford) {
        say(format_args!("{points:8}{}", percents(row)));
    }
    say(format_args!("\nThe trailer's after the Crawford game, by the points needed:\n{:8}{away}", ""));
    for (player, row) in (1..).zip(&table.after_crawford) {
        say(format_args!("Player {player}{}", percents(row)));
    }
    if selection.json {
        say(
            json!({ "name": table.name, "before_crawford": table.before_crawford, "after_crawford": table.after_crawford }),
        );
    }
    Ok(())
}
