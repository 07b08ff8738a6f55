//! What an engine says of itself in its handshake, and whether it can take a setting.

use gamehouse_core::Quoted;

use crate::protocol::hub::words::argument;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    pub name: Option<String>,
    pub options: Vec<ListedOption>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedOption {
    pub name: String,
    pub kind: Kind,
    pub default: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Check,
    Spin { min: f64, max: f64 },
    Combo(Vec<String>),
    Button,
    Text,
}

impl Identity {
    /// Case does not matter, nor do spaces and hyphens unless they tell two options apart.
    pub fn option(&self, name: &str) -> Option<&ListedOption> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b" -".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        let exact = self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        exact.or_else(|| self.options.iter().find(|option| letters(&option.name).eq(letters(name))))
    }

    /// Whether it is some build of this program, which has no option that it does not list.
    pub fn is_ours(&self) -> bool {
        self.name.as_deref().is_some_and(|name| name.starts_with("Gamehouse"))
    }
}

impl ListedOption {
    /// Reads the words after `option`.
    pub fn from_uci(words: &[&str]) -> Self {
        const KEYS: [&str; 4] = ["default", "min", "max", "var"];
        let (name, rest) = words.split_at(words.iter().position(|word| *word == "type").unwrap_or(words.len()));
        let fields: Vec<&[&str]> = rest.chunk_by(|_, next| !KEYS.contains(next)).collect();
        let values =
            |key: &'static str| fields.iter().filter(move |field| field[0] == key).map(|field| field[1..].join(" "));
        let kind = match values("type").next().as_deref() {
            Some("check") => Kind::Check,
            Some("spin") => Kind::spin(values("min").next().as_deref(), values("max").next().as_deref()),
            Some("combo") => Kind::Combo(values("var").collect()),
            Some("button") => Kind::Button,
            _ => Kind::Text,
        };
        Self { name: name.get(1..).unwrap_or_default().join(" "), kind, default: values("default").next() }
    }

    /// Reads a `param` line.
    pub fn from_hub(line: &str) -> Self {
        let kind = match argument(line, "type") {
            Some("bool") => Kind::Check,
            Some("int") => Kind::spin(argument(line, "min"), argument(line, "max")),
            _ => Kind::Text,
        };
        let name = argument(line, "name").unwrap_or_default().to_owned();
        Self { name, kind, default: argument(line, "value").map(str::to_owned) }
    }

    /// Many engines pass over a value that they cannot take without a word, so it is checked here.
    pub fn check(&self, value: &str) -> Result<(), String> {
        let is_among = |choices: &[&str]| choices.iter().any(|choice| choice.eq_ignore_ascii_case(value.trim()));
        let wanted = match &self.kind {
            Kind::Check | Kind::Button if !is_among(&["true", "false"]) => "true or false".to_owned(),
            Kind::Spin { min, max } if !value.trim().parse().is_ok_and(|number| (*min..=*max).contains(&number)) => {
                format!("a number from {min} to {max}")
            }
            Kind::Combo(choices)
                if !choices.is_empty() && !is_among(&choices.iter().map(String::as_str).collect::<Vec<_>>()) =>
            {
                format!("one of {}", choices.join(", "))
            }
            _ => return Ok(()),
        };
        Err(format!("its option {} takes {wanted}, not {}", self.name, Quoted::from(value)))
    }
}

impl Kind {
    fn spin(min: Option<&str>, max: Option<&str>) -> Self {
        let bound = |text: Option<&str>| text?.parse::<f64>().ok();
        // An engine lists a larger bound as this one, for GUIs that read it into 32 bits.
        let max = bound(max).filter(|&max| max != f64::from(i32::MAX));
        Self::Spin { min: bound(min).unwrap_or(f64::NEG_INFINITY), max: max.unwrap_or(f64::INFINITY) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(line: &str) -> ListedOption {
        ListedOption::from_uci(&line.split(' ').collect::<Vec<_>>())
    }

    #[test]
    fn a_value_is_checked_against_what_the_engine_lists() {
        let spin = listed("name Move Overhead type spin default 10 min 0 max 5000");
        assert_eq!((spin.name.as_str(), spin.default.as_deref()), ("Move Overhead", Some("10")));
        assert!(spin.check("5000").is_ok() && spin.check("5001").is_err() && spin.check("ten").is_err());
        let combo = listed("name Style type combo default Very Wild var Calm var Very Wild");
        assert!(combo.check("very wild").is_ok() && combo.check("Wild").is_err());
        assert!(listed("name Ponder type check default false").check("yes").is_err());
    }
}
