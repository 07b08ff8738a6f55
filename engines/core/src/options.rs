//! Options: what each one accepts, and the values in force.

use std::fmt;

use crate::Quoted;

/// The values that an option takes, and its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `true` or `false`.
    Flag { default: bool },
    /// A whole number in a range.
    Number { default: i64, min: i64, max: i64 },
    /// Any text; whoever uses it checks it.
    Text { default: &'static str },
}

/// An option's name, kind and meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    pub name: &'static str,
    pub kind: Kind,
    pub help: &'static str,
}

/// A value that its option accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Flag(bool),
    Number(i64),
    Text(String),
}

/// A value that its option does not accept.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("{name} is true or false, not {given}")]
    NotFlag { name: &'static str, given: Quoted },
    #[error("{name} is a whole number from {min} to {max}, not {given}")]
    NotInRange { name: &'static str, min: i64, max: i64, given: Quoted },
}

pub const HASH: OptionSpec = OptionSpec::number("Hash", 16, 1, 1 << 20, "megabytes for the search's table or tree");
pub const THREADS: OptionSpec = OptionSpec::number("Threads", 1, 1, 1024, "threads that search");
pub const MULTI_PV: OptionSpec = OptionSpec::number("MultiPV", 1, 1, 4096, "best moves to report");
pub const MOVE_OVERHEAD: OptionSpec =
    OptionSpec::number("Move Overhead", 10, 0, 60_000, "milliseconds kept back from a clock for lag");
pub const PONDER: OptionSpec = OptionSpec::flag("Ponder", false, "under UCI, name the reply to think about");
pub const SEED: OptionSpec =
    OptionSpec::number("Seed", 0, 0, i64::MAX, "seeds the dice and all sampling; 0 is fresh on every run");
pub const LEVEL: OptionSpec =
    OptionSpec::number("Level", 10, 0, 10, "0 plays at random, 1 suits a child, 10 is full strength");

/// The options that every game has.
pub const COMMON: [OptionSpec; 7] = [HASH, THREADS, MULTI_PV, MOVE_OVERHEAD, PONDER, SEED, LEVEL];

impl OptionSpec {
    /// An option that is true or false.
    pub const fn flag(name: &'static str, default: bool, help: &'static str) -> Self {
        Self { name, kind: Kind::Flag { default }, help }
    }

    /// An option that is a whole number from `min` to `max`.
    pub const fn number(name: &'static str, default: i64, min: i64, max: i64, help: &'static str) -> Self {
        Self { name, kind: Kind::Number { default, min, max }, help }
    }

    /// An option that is text.
    pub const fn text(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self { name, kind: Kind::Text { default }, help }
    }

    /// Whether `name` means this option. Case and spaces do not matter.
    pub fn is_named(&self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(|byte| byte.to_ascii_lowercase())
        }
        letters(self.name).eq(letters(name))
    }

    /// The value until one is set.
    pub fn default(&self) -> Value {
        match self.kind {
            Kind::Flag { default } => Value::Flag(default),
            Kind::Number { default, .. } => Value::Number(default),
            Kind::Text { default } => Value::Text(default.to_owned()),
        }
    }

    /// Reads a value. UCI spells empty text `<empty>`.
    pub fn parse(&self, text: &str) -> Result<Value, OptionError> {
        let (name, text) = (self.name, text.trim());
        match self.kind {
            Kind::Flag { .. } => match text.to_ascii_lowercase().parse() {
                Ok(flag) => Ok(Value::Flag(flag)),
                Err(_) => Err(OptionError::NotFlag { name, given: text.into() }),
            },
            Kind::Number { min, max, .. } => match text.parse() {
                Ok(number) if (min..=max).contains(&number) => Ok(Value::Number(number)),
                _ => Err(OptionError::NotInRange { name, min, max, given: text.into() }),
            },
            Kind::Text { .. } => Ok(Value::Text(if text == "<empty>" { "" } else { text }.to_owned())),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

/// The values in force. An option that was never set has its default.
#[derive(Clone, Debug, Default)]
pub struct Options {
    chosen: Vec<(&'static str, Value)>,
}

impl Options {
    /// The value of [`SEED`], or a new one at each call if that is 0.
    pub fn seed(&self) -> u64 {
        match self.number(&SEED) {
            0 => crate::Random::fresh_seed(),
            seed => seed,
        }
    }

    /// Checks a value and keeps it.
    pub fn set(&mut self, option: &OptionSpec, text: &str) -> Result<(), OptionError> {
        let value = option.parse(text)?;
        self.chosen.retain(|(name, _)| *name != option.name);
        self.chosen.push((option.name, value));
        Ok(())
    }

    /// An option's value.
    pub fn get(&self, option: &OptionSpec) -> Value {
        let chosen = self.chosen.iter().find(|(name, _)| *name == option.name);
        chosen.map_or_else(|| option.default(), |(_, value)| value.clone())
    }

    /// The value of an option that is true or false.
    pub fn flag(&self, option: &OptionSpec) -> bool {
        self.get(option) == Value::Flag(true)
    }

    /// The value of a number option whose range has nothing negative.
    pub fn number(&self, option: &OptionSpec) -> u64 {
        match self.get(option) {
            Value::Number(number) => number.unsigned_abs(),
            _ => unreachable!("{} is not a number option", option.name),
        }
    }

    /// Any option's value as text.
    pub fn text(&self, option: &OptionSpec) -> String {
        self.get(option).to_string()
    }
}
