//! Cute Chess's way of playing other games over UCI: `UCI_Variant` chooses one, and its moves are drops of pawns.

use gamehouse_core::{Entry, Quoted, Refusal};

use crate::games::GAMES;

pub const OPTION: &str = "UCI_Variant";
const DROP: &str = "P@";

fn variants() -> impl Iterator<Item = &'static Entry> {
    GAMES.iter().filter(|game| game.about.speaks_uci || game.about.read_drop_fen.is_some())
}

pub fn declaration() -> String {
    let names: String = variants().map(|game| format!(" var {}", game.about.name)).collect();
    format!("option name {OPTION} type combo default {}{names}", GAMES[0].about.name)
}

pub fn game(name: &str) -> Result<&'static Entry, Refusal> {
    let found = variants().find(|game| game.about.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("{OPTION} has no variant called {}", Quoted::from(name)).into())
}

pub fn without_drops(moves: &str) -> String {
    moves.replace(DROP, "")
}

pub fn as_drop(token: &str) -> String {
    format!("{DROP}{token}")
}
