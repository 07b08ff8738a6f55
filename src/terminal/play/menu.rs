//! The questions before a game that was not named.

use gamehouse::session::FULL_STRENGTH;
use gamehouse::{Entry, GAMES, find_game};
use gamehouse_core::number;

use super::Input;
use crate::terminal::console::say;

/// None if the person leaves.
pub fn ask_for_game(input: &mut Input) -> Option<&'static Entry> {
    for (place, game) in (1..).zip(GAMES) {
        say(format_args!(
            "{place:>3}  {:<17} {}",
            game.about.name,
            game.about.summary.split(';').next().unwrap_or_default()
        ));
    }
    input.offer(GAMES.iter().map(|game| game.about.name.to_owned()).collect());
    loop {
        let answer = input.read("Which game? ").filter(|answer| answer.trim() != "quit")?;
        match number(answer.trim(), 1..=GAMES.len())
            .map_or_else(|| find_game(answer.trim()), |place| Ok(&GAMES[place - 1]))
        {
            Ok(game) => return Some(game),
            Err(_) => say(format_args!("Type a game's name, or its number from 1 to {}.", GAMES.len())),
        }
    }
}

pub fn ask_for_level(input: &mut Input, usual: u8) -> Option<u8> {
    input.offer(Vec::new());
    loop {
        match input.read(&format!("Which level, from 1 (a child) to 10 (full strength)? [{usual}] "))?.trim() {
            "" => return Some(usual),
            answer if let Some(level) = number(answer, 0..=FULL_STRENGTH) => return Some(level),
            _ => say("Type a number from 1 to 10."),
        }
    }
}
