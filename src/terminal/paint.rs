//! Pictures in colour.

use std::fmt::{Display, Write as _};
use std::io::Write as _;

use anstyle::{AnsiColor, Style};
use gamehouse::{Ink, Picture};
use gamehouse_core::MAX_PLAYERS;

/// Each reads on a dark and on a light background.
const PLAYER_COLOURS: [AnsiColor; MAX_PLAYERS] =
    [AnsiColor::Red, AnsiColor::Cyan, AnsiColor::Green, AnsiColor::Yellow, AnsiColor::Magenta, AnsiColor::Blue];

pub fn style(ink: Ink) -> Style {
    match ink {
        Ink::Plain => Style::new(),
        Ink::Faint => Style::new().dimmed(),
        Ink::Player(player) => PLAYER_COLOURS[player % MAX_PLAYERS].on_default().bold(),
    }
}

/// The picture with escape codes. Where pieces have come or gone since `before`, it is in reverse video.
pub fn paint(picture: &Picture, before: Option<&Picture>) -> String {
    let mut text = String::new();
    for (row, cells) in picture.rows().iter().enumerate() {
        let mut current = Style::new();
        for (column, &cell @ (glyph, ink)) in cells.iter().enumerate() {
            let old = before.map(|before| before.rows().get(row).and_then(|row| row.get(column)).copied());
            let old = old.map(|old| old.unwrap_or((' ', Ink::Plain))).filter(|&old| old != cell);
            let has_moved = old.is_some_and(|(_, old)| matches!(old, Ink::Player(_)) || matches!(ink, Ink::Player(_)));
            let wanted = if has_moved { style(ink).invert() } else { style(ink) };
            if wanted != current {
                let _ = write!(text, "{current:#}{wanted}");
                current = wanted;
            }
            text.push(glyph);
        }
        let _ = writeln!(text, "{current:#}");
    }
    text
}

/// Writes a line, with its escape codes only where they are wanted: on a terminal, and without `NO_COLOR`.
pub fn show(text: impl Display) {
    let text = text.to_string();
    if anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never {
        super::console::say(anstream::adapter::strip_str(&text));
    } else {
        let _ = writeln!(anstream::stdout(), "{text}");
    }
}
