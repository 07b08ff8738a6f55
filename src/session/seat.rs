//! Who plays a seat.

use std::str::FromStr;

use gamehouse_core::{Player, number};

use crate::text::harmless;

/// The highest level.
pub const FULL_STRENGTH: u8 = 10;
const MAX_NAME_CHARS: usize = 24;
const PROGRAM: &str = "program";

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seat {
    /// With a name, if one was given.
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
        let name: String = harmless(text).trim().chars().take(MAX_NAME_CHARS).collect();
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

impl Seat {
    /// Whether a person sits here.
    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }

    /// As a saved game has it. The names are kept elsewhere.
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
pub(super) fn names(seats: &[Seat]) -> Vec<String> {
    let people = seats.iter().filter(|seat| seat.is_person()).count();
    let name = |(player, seat): (Player, &Seat)| match seat {
        Seat::Person(Some(name)) | Seat::Program(name) => harmless(name),
        Seat::Person(None) if people == 1 => "You".to_owned(),
        Seat::Person(None) => format!("Person {}", player + 1),
        Seat::Engine(level) => format!("Level {level}"),
    };
    seats.iter().enumerate().map(name).collect()
}
