//! What the reader and the writer both know of the format's properties and values.

use gamehouse_core::Player;

use crate::board::{BAR, OFF};
use crate::record::rules::{CUBE_OFF, JACOBY_ON, NACKGAMMON_ON, RuleTag};

/// Variations within variations go no deeper than this.
pub const MAX_NESTING: usize = 64;

pub const COLOURS: [&str; 2] = ["W", "B"];
pub const NAMES: [&str; 2] = ["PW", "PB"];
pub const CHECKERS_ADDED: [&str; 2] = ["AW", "AB"];
/// Ours, for the XGID of a start that the other properties cannot give in full.
pub const EXACT_START: &str = "XG";

/// The properties that are tags.
pub const TAGS: [(&str, &str); 7] = [
    ("PC", "Site"),
    ("EV", "Event"),
    ("RO", "Round"),
    ("DT", "EventDate"),
    ("AN", "Transcriber"),
    ("WR", "WhiteElo"),
    ("BR", "BlackElo"),
];
pub const RULES: [(&str, RuleTag); 3] = [("NoCube", CUBE_OFF), ("Jacoby", JACOBY_ON), ("Nackgammon", NACKGAMMON_ON)];

/// A glyph, and the property and value that stand for it.
pub type Mark = (u8, &'static str, &'static str);
pub const MARKS: [Mark; 6] =
    [(1, "TE", "1"), (2, "BM", "1"), (3, "TE", "2"), (4, "BM", "2"), (5, "IT", ""), (6, "DO", "")];
/// For the decision not to double, which shares its node with the play.
pub const CUBE_MARKS: [Mark; 3] = [(2, "BC", "1"), (4, "BC", "2"), (6, "DC", "")];

/// A node has one comment, in which these begin the lines that are not about the play.
pub const ON_CUBE: &str = "[no double]";
pub const ON_ROLL: &str = "[roll]";

/// Whether a property is one that a transcript has a place for.
pub fn is_understood(name: &str) -> bool {
    const OTHERS: [&str; 16] =
        ["FF", "GM", "CA", "AP", "MI", "RU", "RE", "GC", "C", "AE", "PL", "DI", "CV", "CP", "CO", EXACT_START];
    [&OTHERS[..], &COLOURS, &NAMES, &CHECKERS_ADDED].iter().any(|names| names.contains(&name))
        || TAGS.iter().any(|tag| tag.0 == name)
        || MARKS.iter().chain(&CUBE_MARKS).any(|mark| mark.1 == name)
}

/// The letter of a player's own point. `a` to `x` are White's points 1 to 24.
pub fn letter(player: Player, point: u8) -> char {
    match point {
        BAR => 'y',
        OFF => 'z',
        _ => char::from(b'a' - 1 + [point, BAR - point][player]),
    }
}

pub fn point(player: Player, letter: u8) -> Option<u8> {
    match letter {
        b'y' => Some(BAR),
        b'z' => Some(OFF),
        b'a'..=b'x' => Some([letter - b'a' + 1, b'x' - letter + 1][player]),
        _ => None,
    }
}

/// A date of digits with other separators: tags have `2026.12.31`, and the format `2026-12-31`.
pub fn date_with(date: &str, old: char, new: &str) -> Option<String> {
    let parts: Vec<&str> = date.split(old).collect();
    let are_digits = parts.iter().all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()));
    (parts.len() == 3 && are_digits).then(|| parts.join(new))
}
