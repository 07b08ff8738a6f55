//! The questions before a game that was not named.

use std::cmp::Reverse;
use std::path::PathBuf;

use gamehouse::session::{FULL_STRENGTH, Seat};
use gamehouse::text::{harmless, wrapped};
use gamehouse::{Entry, GAMES, OptionKind, Refusal, find_game};
use gamehouse_core::number;

use super::Input;
use crate::terminal::console::say;

const MAX_SAVED_GAMES: usize = 9;
const HOW: &str = "Type a name or a number. The people and levels in their seats, and house rules, may follow it, as \
    in `ludo Mum,Kid,1,1 SafeSquares=true`. Level 0 moves at random, for a small child.";

/// What the people want to play.
pub enum MenuChoice {
    New(NewGame),
    Saved(PathBuf),
}

pub struct NewGame {
    pub game: &'static Entry,
    pub seats: Option<Vec<Seat>>,
    pub level: Option<u8>,
    pub rules: Vec<(String, String)>,
}

impl NewGame {
    /// Whether the engine has a seat to fill, and no level to play it at.
    fn lacks_level(&self, players: usize) -> bool {
        let has_empty_seat = self.seats.as_ref().is_none_or(|seats| seats.len() < players);
        has_empty_seat && self.level.is_none() && self.game.about.has_choices
    }
}

/// Returns none if the person leaves. On a terminal, it goes on to ask for whatever the first answer left open.
pub fn run_menu(input: &mut Input, asks_for_seats: bool, usual_level: u8) -> Option<MenuChoice> {
    for (place, game) in (1..).zip(GAMES) {
        let summary = game.about.summary.split(';').next().unwrap_or_default();
        say(format_args!("{place:>3}  {:<17} {summary}", game.about.name));
    }
    let saved = saved_games();
    for (place, path) in (GAMES.len() + 1..).zip(&saved) {
        say(format_args!("{place:>3}  {:<17} a saved game", harmless(&path.to_string_lossy())));
    }
    say(wrapped(HOW));
    input.offer(GAMES.iter().map(|game| game.about.name.to_owned()).collect());
    let mut new_game = match ask(input, "Which game? ", |answer| read_choice(answer, &saved))? {
        MenuChoice::New(new_game) if input.is_terminal() => new_game,
        choice => return Some(choice),
    };
    input.offer(Vec::new());
    let (about, players) = (new_game.game.about, new_game.game.engine().players());
    if asks_for_seats && new_game.seats.is_none() && players > 1 {
        say("Who plays? Type the seats in order: a name for a person, a level for the engine.");
        new_game.seats = ask(input, "Seats, such as Ann,Bob or 2,Ann [you, then the engine] ", |answer| {
            read_seats(new_game.game, answer)
        })?;
        if new_game.lacks_level(players) {
            let question = format!("Which level: 0 (random), or 1 (a child) to 10 (full strength)? [{usual_level}] ");
            new_game.level = ask(input, &question, |answer| match answer {
                "" => Ok(None),
                _ => number(answer, 0..=FULL_STRENGTH).map(Some).ok_or_else(|| "Type a number from 0 to 10.".into()),
            })?;
        }
    }
    if new_game.rules.is_empty() && !about.rules.is_empty() {
        about.rules.iter().for_each(|rule| say(wrapped(&format!("  {}={}: {}", rule.name, rule.default(), rule.help))));
        input.offer(about.rules.iter().map(|rule| format!("{}=", rule.name)).collect());
        let read = |answer: &str| read_rules(new_game.game, &answer.split_whitespace().collect::<Vec<_>>());
        new_game.rules = ask(input, "House rules to change, as NAME=VALUE [none] ", read)?;
    }
    Some(MenuChoice::New(new_game))
}

/// Asks until the answer can be read.
fn ask<T>(input: &mut Input, question: &str, read: impl Fn(&str) -> Result<T, Refusal>) -> Option<T> {
    loop {
        match read(input.read(question).filter(|answer| answer.trim() != "quit")?.trim()) {
            Ok(answer) => return Some(answer),
            Err(cause) => say(wrapped(&harmless(&cause.to_string()))),
        }
    }
}

/// The saved games in the current folder, the newest first.
fn saved_games() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.file_name().into()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "game") && path.is_file());
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok()));
    paths.truncate(MAX_SAVED_GAMES);
    paths
}

fn read_choice(answer: &str, saved: &[PathBuf]) -> Result<MenuChoice, Refusal> {
    let last = GAMES.len() + saved.len();
    if let Some(place) = number(answer, GAMES.len() + 1..=last) {
        return Ok(MenuChoice::Saved(saved[place - GAMES.len() - 1].clone()));
    }
    let find = |name: &str| number(name, 1..=GAMES.len()).map(|place| &GAMES[place - 1]).or(find_game(name).ok());
    // A game's name may have spaces in it.
    let words: Vec<&str> = answer.split_whitespace().collect();
    let named =
        (1..=words.len().min(4)).rev().find_map(|count| Some((find(&words[..count].join(" "))?, &words[count..])));
    let Some((game, rest)) = named else {
        let path = Some(PathBuf::from(answer)).filter(|path| path.is_file());
        return path
            .map(MenuChoice::Saved)
            .ok_or_else(|| format!("Type a game's name, or its number from 1 to {last}.").into());
    };
    let (rules, seats): (Vec<&str>, Vec<&str>) = rest.iter().partition(|word| word.contains('='));
    let (mut seats, mut level) = (read_seats(game, &seats.join(" "))?, None);
    // A level by itself is the opponent's.
    if let Some(&[Seat::Engine(only)]) = seats.as_deref() {
        (seats, level) = (None, Some(only));
    }
    Ok(MenuChoice::New(NewGame { game, seats, level, rules: read_rules(game, &rules)? }))
}

fn read_seats(game: &Entry, answer: &str) -> Result<Option<Vec<Seat>>, Refusal> {
    let names = answer.split(if answer.contains(',') { ',' } else { ' ' }).filter(|name| !name.trim().is_empty());
    let seats = names.map(str::parse).collect::<Result<Vec<Seat>, _>>()?;
    let mut board = game.engine();
    if seats.len() > board.players() && board.set("Players", &seats.len().to_string()).is_err() {
        return Err(format!("{} is not played by {}.", game.about.name, seats.len()).into());
    }
    Ok((!seats.is_empty()).then_some(seats))
}

/// A rule that is on or off may be named alone, to turn it on.
fn read_rules(game: &Entry, words: &[&str]) -> Result<Vec<(String, String)>, Refusal> {
    let (mut board, mut rules) = (game.engine(), Vec::new());
    for word in words {
        let is_flag = game.about.option(word).is_some_and(|option| matches!(option.kind, OptionKind::Flag { .. }));
        let (name, value) = word.split_once('=').or(is_flag.then_some((word, "true"))).ok_or("Type NAME=VALUE.")?;
        board.set(name, value)?;
        rules.push((name.to_owned(), value.to_owned()));
    }
    Ok(rules)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_in_the_first_answer_is_not_asked_for_again() {
        for (answer, is_asked) in [("chess", true), ("chess Ann", true), ("chess 7", false), ("chess Ann,7", false)] {
            let Ok(MenuChoice::New(new_game)) = read_choice(answer, &[]) else { panic!("{answer} names a game") };
            assert_eq!(new_game.lacks_level(2), is_asked, "{answer}");
        }
    }
}
