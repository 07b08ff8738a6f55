//! Who plays a seat.

use std::str::FromStr;

use gamehouse_core::{Engine, Player, number};

use crate::text::harmless;

/// The highest level.
pub const FULL_STRENGTH: u8 = 10;
const MAX_NAME_CHARS: usize = 24;
const PROGRAM: &str = "program";
/// UCI's options for playing at a rating, which then stands in for every level but 0.
const LIMIT_STRENGTH: &str = "UCI_LimitStrength";
const ELO: &str = "UCI_Elo";
const ELO_NAME: &str = "Elo ";

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seat {
    /// A person, with a name if one was given.
    Person(Option<String>),
    /// Our engine, at a level.
    Engine(u8),
    /// Another program, by its name. The front end gets its moves.
    Program(String),
}

impl FromStr for Seat {
    type Err = &'static str;

    /// A number is the engine at that level, and anything else a person's name.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a seat is `human`, a person's name, `engine`, or the engine's level from 0 to 10";
        let name = tidy_name(text);
        match name.to_lowercase().as_str() {
            "human" | "me" | "you" => Ok(Self::Person(None)),
            "engine" => Ok(Self::Engine(FULL_STRENGTH)),
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                number(digits, 0..=FULL_STRENGTH).map(Self::Engine).ok_or(FORM)
            }
            _ => Ok(Self::Person(Some(name))),
        }
    }
}

fn tidy_name(text: &str) -> String {
    harmless(text).trim().chars().take(MAX_NAME_CHARS).collect()
}

impl Seat {
    /// A person's seat. The name is trimmed and cut short, and a blank one counts as none.
    pub fn person(name: &str) -> Self {
        Self::Person(Some(tidy_name(name)).filter(|name| !name.is_empty()))
    }

    /// Whether a person sits here.
    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }

    /// The seat as a saved game spells it. The names are kept elsewhere.
    pub(super) fn spell(&self) -> String {
        match self {
            Self::Person(_) => "human".to_owned(),
            Self::Engine(level) => level.to_string(),
            Self::Program(_) => PROGRAM.to_owned(),
        }
    }

    pub(super) fn from_saved(text: &str) -> Option<Self> {
        if text == PROGRAM { Some(Self::Program(PROGRAM.to_owned())) } else { text.parse().ok() }
    }
}

/// What to call each of some seats.
pub(super) fn names(seats: &[Seat], engine: &dyn Engine) -> Vec<String> {
    let setting = |name| engine.about().option(name).map(|option| engine.options().text(option));
    let elo = setting(ELO).filter(|_| setting(LIMIT_STRENGTH).is_some_and(|is_on| is_on == "true"));
    let people = seats.iter().filter(|seat| seat.is_person()).count();
    let name = |(player, seat): (Player, &Seat)| match seat {
        Seat::Person(Some(name)) | Seat::Program(name) => harmless(name),
        Seat::Person(None) if people == 1 => "You".to_owned(),
        Seat::Person(None) => format!("Person {}", player + 1),
        Seat::Engine(_) if !engine.about().has_choices => "Computer".to_owned(),
        Seat::Engine(1..) if let Some(elo) = &elo => format!("{ELO_NAME}{elo}"),
        Seat::Engine(level) => format!("Level {level}"),
    };
    let mut names: Vec<String> = seats.iter().enumerate().map(name).collect();
    make_distinct(&mut names, seats);
    names
}

/// What to call the seats of a game that was saved with some names. A program's seat gets its name back too.
pub(super) fn resumed_names(
    seats: &mut [Seat],
    saved: &[String],
    keeps_seats: bool,
    engine: &dyn Engine,
) -> Vec<String> {
    let mut names = names(seats, engine);
    for ((name, saved), seat) in names.iter_mut().zip(saved).zip(&mut *seats) {
        // A level or a person that is seated anew goes by its own name.
        if keeps_seats || matches!(seat, Seat::Person(None) | Seat::Program(_)) {
            *name = harmless(saved);
        }
        if let Seat::Program(own) = seat {
            own.clone_from(name);
        }
    }
    make_distinct(&mut names, seats);
    names
}

/// Numbers the people and levels that share a name. A program's name is how its referee knows it.
fn make_distinct(names: &mut [String], seats: &[Seat]) {
    let plain = names.to_vec();
    for (player, name) in names.iter_mut().enumerate() {
        let namesakes = |among: &[String]| among.iter().filter(|other| **other == plain[player]).count();
        if namesakes(&plain) > 1 && !matches!(seats[player], Seat::Program(_)) {
            *name += &format!(" #{}", namesakes(&plain[..=player]));
        }
    }
}

/// Lets an engine that a saved game names by its rating play at that rating again, unless it has been given one.
pub(super) fn restore_elo(engine: &mut dyn Engine, seats: &[Seat], saved_names: &[String]) {
    let Some(limit) = engine.about().option(LIMIT_STRENGTH).filter(|limit| !engine.options().flag(limit)) else {
        return;
    };
    let engines = seats.iter().zip(saved_names).filter(|(seat, _)| matches!(seat, Seat::Engine(_)));
    for elo in engines.filter_map(|(_, name)| name.strip_prefix(ELO_NAME)?.split(' ').next()) {
        // A rating that the engine does not have leaves it at its level.
        let _ = engine.set(ELO, elo).and_then(|()| engine.set_option(limit, "true"));
    }
}
