//! A board drawn in text. The game says what each character is; the front end chooses the colours.

use std::fmt;

use crate::Player;

/// What a character of a picture stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// Coordinates, borders and empty cells.
    Faint,
    /// Something that belongs to a player.
    Player(Player),
}

/// A grid of characters that grows as it is written on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    rows: Vec<Vec<(char, Ink)>>,
}

impl Picture {
    /// Writes `text` from a column and row, both counted from 0 at the top left.
    pub fn put(&mut self, column: usize, row: usize, text: impl fmt::Display, ink: Ink) {
        if self.rows.len() <= row {
            self.rows.resize(row + 1, Vec::new());
        }
        let cells = &mut self.rows[row];
        for (column, glyph) in (column..).zip(text.to_string().chars()) {
            if cells.len() <= column {
                cells.resize(column + 1, (' ', Ink::Plain));
            }
            cells[column] = (glyph, ink);
        }
    }

    /// Whether anything of a player's differs between the two.
    pub fn has_other_pieces_than(&self, other: &Self) -> bool {
        fn pieces(picture: &Picture) -> impl Iterator<Item = (usize, usize, &(char, Ink))> {
            let rows = picture.rows.iter().enumerate();
            let cells =
                rows.flat_map(|(row, cells)| cells.iter().enumerate().map(move |(column, cell)| (row, column, cell)));
            cells.filter(|(_, _, (_, ink))| matches!(ink, Ink::Player(_)))
        }
        !pieces(self).eq(pieces(other))
    }

    /// The rows from the top.
    pub fn rows(&self) -> &[Vec<(char, Ink)>] {
        &self.rows
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows
            .iter()
            .try_for_each(|row| writeln!(out, "{}", row.iter().map(|&(glyph, _)| glyph).collect::<String>().trim_end()))
    }
}
