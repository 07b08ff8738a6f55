//! Positions and moves as the Hub protocol has them.
//!
//! A position is the side to move and a letter for each square. As pydraughts sends it, the board is turned round and
//! the colours are exchanged, while moves keep their usual numbers.

use gamehouse_core::formats::dialect::Hub;
use gamehouse_core::{Quoted, Refusal};

use super::{parse_position, parse_square, spell_position};
use crate::position::Position;
use crate::squares::{LAST_SQUARE, Squares};

pub const HUB: Hub = Hub { variant: "english", read_position, spell_position: write_position, spell_move };

/// For Black and White.
const MEN: [char; 2] = ['w', 'b'];
const KINGS: [char; 2] = ['W', 'B'];
const EMPTY: char = 'e';

fn squares() -> impl Iterator<Item = Squares> {
    (1..=LAST_SQUARE).rev().map(Squares::numbered)
}

fn read_position(text: &str) -> Result<String, Refusal> {
    let malformed =
        || format!("a Hub position is `W` or `B` and 32 of the letters `ewbWB`, not {}", Quoted::from(text));
    let mut letters = text.chars();
    let mover = letters.next().and_then(|side| KINGS.iter().position(|&own| own == side)).ok_or_else(malformed)?;
    let (mut pieces, mut kings) = ([Squares::empty(); 2], Squares::empty());
    for square in squares() {
        let letter = letters.next().ok_or_else(malformed)?;
        if letter != EMPTY {
            pieces[MEN.iter().position(|&own| own == letter.to_ascii_lowercase()).ok_or_else(malformed)?] |= square;
            kings.set(square, KINGS.contains(&letter));
        }
    }
    if letters.next().is_some() {
        Err(malformed().into())
    } else {
        Ok(spell_position(&Position::new(pieces, kings, mover)))
    }
}

fn write_position(fen: &str) -> Result<String, Refusal> {
    let position = parse_position(fen)?;
    let letter = |square| {
        position
            .owner(square)
            .map_or(EMPTY, |owner| if position.kings.contains(square) { KINGS[owner] } else { MEN[owner] })
    };
    Ok([KINGS[position.mover()]].into_iter().chain(squares().map(letter)).collect())
}

/// A jump is its start, its end, and then the squares that it takes.
fn spell_move(token: &str) -> String {
    let path: Vec<Squares> =
        token.split('x').filter_map(|square| parse_square(square).ok()).map(Squares::numbered).collect();
    let [first, .., last] = path[..] else { return token.to_owned() };
    let mut taken: Vec<Squares> = path.windows(2).map(|jump| Squares::jumped(jump[0], jump[1])).collect();
    taken.sort_by_key(|square| square.bit());
    [first, last].iter().chain(&taken).map(|square| square.number().to_string()).collect::<Vec<_>>().join("x")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_turned_round_and_moves_are_not() {
        let pairs = [
            ("B:W14,15,22,23:BK10", "WeeeeeeeeebbeeeeeebbeeeWeeeeeeeee"),
            ("W:WK3,18,K27:B9,K14", "BeeeeeBeeeeeeeebeeeWeeeeweeeeeBee"),
        ];
        for (fen, hub) in pairs {
            assert_eq!((read_position(hub).unwrap().as_str(), write_position(fen).unwrap().as_str()), (fen, hub));
        }
        assert_eq!(["11-15", "2x11x18", "10x17x26x19x10"].map(spell_move), ["11-15", "2x18x7x15", "10x10x14x15x22x23"]);
    }
}
