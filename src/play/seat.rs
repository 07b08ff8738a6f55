//! Who plays a seat.

use std::str::FromStr;

use gamehouse_core::{Player, number};

use crate::text::harmless;

/// The highest level.
pub const FULL_STRENGTH: u8 = 10;
const MAX_NAME_CHARS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Person(Option<String>),
    /// At a level.
    Engine(u8),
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
    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }

    /// As a saved game has it. The names are kept elsewhere.
    pub fn spell(&self) -> String {
        match self {
            Self::Person(_) => "human".to_owned(),
            Self::Engine(level) => level.to_string(),
        }
    }

    pub fn name(&self, player: Player, all: &[Self]) -> String {
        match self {
            Self::Person(Some(name)) => name.clone(),
            Self::Person(None) if all.iter().filter(|seat| seat.is_person()).count() == 1 => "You".to_owned(),
            Self::Person(None) => format!("Person {}", player + 1),
            Self::Engine(level) => format!("Level {level}"),
        }
    }

    /// The same, with a name that no longer depends on its place.
    pub fn named(&self, player: Player, all: &[Self]) -> Self {
        if self.is_person() { Self::Person(Some(self.name(player, all))) } else { self.clone() }
    }
}
