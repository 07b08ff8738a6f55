//! Positions in the FEN of Portable Draughts Notation.

use gamehouse_core::Player;

use super::{SIDES, parse_square};
use crate::error::Error;
use crate::position::{ARMY, BLACK, Position, WHITE, crowning_row};
use crate::squares::Squares;

const LETTERS: [char; 2] = ['B', 'W'];

pub fn parse_position(text: &str) -> Result<Position, Error> {
    let text = text.trim();
    let mut fields = text.strip_suffix('.').unwrap_or(text).split(':').map(str::trim);
    let turn = fields.next().unwrap_or_default();
    let Some((mover, "")) = split_side(turn) else {
        return Err(Error::Turn(turn.into()));
    };
    let mut setup = Setup::default();
    for field in fields {
        match split_side(field) {
            Some((player, list)) => setup.add_list(player, list)?,
            None if is_counter(field) => (),
            None => return Err(Error::List(field.into())),
        }
    }
    let position = Position::new([setup.army(BLACK)?, setup.army(WHITE)?], setup.kings, mover);
    if position.enemy.any() { Ok(position) } else { Err(Error::NoPieces(SIDES[1 - mover])) }
}

/// The player whose letter begins a field, and the rest of it.
fn split_side(field: &str) -> Option<(Player, &str)> {
    [BLACK, WHITE].into_iter().find_map(|player| Some((player, strip_letter(field, LETTERS[player])?)))
}

fn strip_letter(text: &str, letter: char) -> Option<&str> {
    text.trim().strip_prefix([letter, letter.to_ascii_lowercase()])
}

/// Whether a field is a letter and a number, as other programs append for their move counts.
fn is_counter(field: &str) -> bool {
    let count = field.strip_prefix(|letter: char| letter.is_ascii_alphabetic());
    count.is_some_and(|count| !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The pieces read so far.
#[derive(Default)]
struct Setup {
    lists: [Option<Squares>; 2],
    occupied: Squares,
    kings: Squares,
}

impl Setup {
    fn add_list(&mut self, player: Player, list: &str) -> Result<(), Error> {
        if self.lists[player].is_some() {
            return Err(Error::RepeatedList(SIDES[player]));
        }
        let before = self.occupied;
        if !list.is_empty() {
            list.split(',').try_for_each(|item| self.add_item(item))?;
        }
        self.lists[player] = Some(self.occupied - before);
        Ok(())
    }

    /// Adds a square or a range of them, with `K` in front for kings.
    fn add_item(&mut self, item: &str) -> Result<(), Error> {
        let crowned = strip_letter(item, 'K');
        let range = crowned.unwrap_or(item);
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let squares = Squares::run(parse_square(first)?, parse_square(last)?);
        if squares.is_empty() {
            return Err(Error::Range(item.into()));
        }
        if self.occupied.intersects(squares) {
            return Err(Error::RepeatedSquare((self.occupied & squares).number()));
        }
        self.occupied |= squares;
        self.kings.set(squares, crowned.is_some());
        Ok(())
    }

    fn army(&self, player: Player) -> Result<Squares, Error> {
        let side = SIDES[player];
        let pieces = self.lists[player].ok_or(Error::MissingList(side))?;
        if pieces.count() > ARMY {
            return Err(Error::TooManyPieces { side, pieces: pieces.count() });
        }
        let uncrowned = (pieces - self.kings) & crowning_row(player);
        if uncrowned.any() { Err(Error::Uncrowned { side, square: uncrowned.number() }) } else { Ok(pieces) }
    }
}

pub fn spell_position(position: &Position) -> String {
    let piece = |square| format!("{}{}", if position.kings.contains(square) { "K" } else { "" }, square.number());
    let list = |player| position.pieces(player).cells().map(piece).collect::<Vec<_>>().join(",");
    format!("{}:W{}:B{}", LETTERS[position.mover()], list(WHITE), list(BLACK))
}
