//! Pictures in colour.

use std::fmt::{Display, Write as _};
use std::io::Write as _;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use gamehouse::{Engine, Ink, Picture};

/// These colours stand in for white and black, one of which would vanish on any background.
const STAND_INS: [AnsiColor; 2] = [AnsiColor::Red, AnsiColor::Cyan];

/// Each player's colour.
pub struct Palette(Vec<Color>);

impl Palette {
    pub fn of(board: &dyn Engine) -> Self {
        let sides = board.view(&[]).map(|view| view.players).unwrap_or_default();
        Self(sides.iter().enumerate().map(|(player, side)| colour(side.colour, player)).collect())
    }

    pub fn style(&self, ink: Ink) -> Style {
        match ink {
            Ink::Plain => Style::new(),
            Ink::Faint => Style::new().dimmed(),
            Ink::Player(player) => Style::new().fg_color(self.0.get(player).copied()).bold(),
        }
    }

    /// The picture with escape codes. Where pieces have come or gone since `before`, it is in reverse video.
    pub fn paint(&self, picture: &Picture, before: Option<&Picture>) -> String {
        let mut text = String::new();
        for (row, cells) in picture.rows().iter().enumerate() {
            let mut current = Style::new();
            for (column, &cell @ (glyph, ink)) in cells.iter().enumerate() {
                let old = before.map(|before| before.rows().get(row).and_then(|row| row.get(column)).copied());
                let old = old.map(|old| old.unwrap_or((' ', Ink::Plain))).filter(|&old| old != cell);
                let has_moved =
                    old.is_some_and(|(_, old)| matches!(old, Ink::Player(_)) || matches!(ink, Ink::Player(_)));
                let wanted = if has_moved { self.style(ink).invert() } else { self.style(ink) };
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
}

fn colour(name: &str, player: usize) -> Color {
    const ORANGE: Ansi256Color = Ansi256Color(208);
    Color::Ansi(match name {
        "orange" => return Color::Ansi256(ORANGE),
        "red" => AnsiColor::Red,
        "green" => AnsiColor::Green,
        "yellow" => AnsiColor::Yellow,
        "blue" => AnsiColor::Blue,
        "purple" => AnsiColor::Magenta,
        _ => STAND_INS[player % STAND_INS.len()],
    })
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
