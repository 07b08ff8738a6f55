//! A game's picture as the people at this table see it: with their names, and from either side.

use gamehouse::{Ink, Picture};

const COLUMNS: usize = 80;
const MAX_NAME_CHARS: usize = 12;

type Cell = (char, Ink);

fn text(cells: &[Cell]) -> String {
    cells.iter().map(|&(glyph, _)| glyph).collect()
}

fn put(picture: &mut Picture, column: usize, row: usize, cells: &[Cell]) {
    for (column, &(glyph, ink)) in (column..).zip(cells) {
        picture.put(column, row, glyph, ink);
    }
}

/// The picture with a name wherever it says `player N`, and with a line under it for those that it does not mention.
pub fn named(picture: &Picture, names: &[String], sides: &[&str]) -> Picture {
    let full = label(picture, names, sides, true);
    if full.rows().iter().all(|row| row.len() <= COLUMNS) { full } else { label(picture, names, sides, false) }
}

fn label(picture: &Picture, names: &[String], sides: &[&str], has_room: bool) -> Picture {
    let mut rows = picture.rows().to_vec();
    for (player, (name, side)) in names.iter().zip(sides).enumerate() {
        let title = |line: &str| -> Vec<Cell> {
            let title = match has_room {
                true if line.contains(side) || name.eq_ignore_ascii_case(side) => name.clone(),
                true => format!("{name} ({side})"),
                false => name.chars().take(MAX_NAME_CHARS).collect(),
            };
            title.chars().map(|glyph| (glyph, Ink::Player(player))).collect()
        };
        let mention = format!("player {}", player + 1);
        // The game's own picture is searched, since a name could hold such words too.
        let found = picture.rows().iter().enumerate().find_map(|(row, cells)| {
            Some((row, cells.windows(mention.len()).position(|window| text(window) == mention)?))
        });
        match found {
            Some((row, column)) => {
                let title = title(&text(&rows[row]));
                rows[row].splice(column..column + mention.len(), title);
            }
            None if names.len() > 1 => rows.push(title("")),
            None => {}
        }
    }
    let mut labelled = Picture::default();
    for (row, cells) in rows.iter().enumerate() {
        labelled.put(0, row, "", Ink::Plain);
        put(&mut labelled, 0, row, cells);
    }
    labelled
}

/// Where the notes begin in a row, or its length. They are set off by two spaces, and unlike a board they have words.
fn notes_column(cells: &[Cell]) -> usize {
    let is_word = |window: &[Cell]| window.iter().all(|&(glyph, _)| glyph.is_ascii_lowercase() || glyph == ':');
    let Some(word) = cells.windows(4).position(is_word) else { return cells.len() };
    cells[..word].windows(2).rposition(|pair| text(pair) == "  ").map_or(0, |gap| gap + 2)
}

/// The picture from the other side of the table. Numbers still read from the left, and notes stay beside or under it.
pub fn flipped(picture: &Picture) -> Picture {
    let split = |cells: &'_ Vec<Cell>| {
        let (board, notes) = cells.split_at(notes_column(cells));
        let end = board.iter().rposition(|&(glyph, _)| glyph != ' ').map_or(0, |last| last + 1);
        (board[..end].to_vec(), board.len(), notes.to_vec())
    };
    let rows: Vec<(Vec<Cell>, usize, Vec<Cell>)> = picture.rows().iter().map(split).collect();
    let width = rows.iter().map(|(board, ..)| board.len()).max().unwrap_or(0);
    let height = rows.iter().rposition(|(board, ..)| !board.is_empty()).map_or(0, |last| last + 1);
    let mut turned = Picture::default();
    for (row, (board, column, notes)) in rows.iter().enumerate() {
        let new_row = if row < height { height - 1 - row } else { row };
        turned.put(0, new_row, "", Ink::Plain);
        let is_in_word = |glyph: char| glyph.is_alphanumeric() || "^()".contains(glyph);
        let mut end = width;
        for word in board.chunk_by(|left, right| is_in_word(left.0) && is_in_word(right.0)) {
            end -= word.len();
            if word[0].0 != ' ' {
                put(&mut turned, end, new_row, word);
            }
        }
        put(&mut turned, if row < height { (width + 2).max(*column) } else { *column }, new_row, notes);
    }
    turned
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_turns_with_all_its_words_and_shows_all_its_names() {
        let words = |picture: &Picture| {
            let text = picture.to_string();
            let mut words: Vec<String> = text.split([' ', '\n', '|']).map(str::to_owned).collect();
            words.retain(|word| word.contains(char::is_alphanumeric));
            words.sort();
            words
        };
        for game in gamehouse::GAMES {
            let board = game.engine();
            let (picture, name) = (board.picture(), game.about.name);
            assert_ne!(flipped(&picture), picture, "{name}");
            assert_eq!(words(&flipped(&picture)), words(&picture), "{name}");
            let names = ["Grandmother Josephine".to_owned(), "player 1".to_owned()];
            let shown = named(&flipped(&picture), &names, &["Red", "Blue"]).to_string();
            assert!(shown.contains("Grandmother") && !shown.contains("player 2"), "{shown}");
            assert!(shown.lines().all(|line| line.chars().count() <= COLUMNS), "{shown}");
        }
    }
}
