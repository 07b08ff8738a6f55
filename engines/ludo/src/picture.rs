//! The cross. Each pawn shows its square in its owner's numbers, since moves are spelled in those.

use gamehouse_core::{Ink, Picture, Player};

use crate::Position;
use crate::cross::{Cell, SIDE, cell};
use crate::moves::Rules;
use crate::notation::LETTERS;
use crate::track::{self, FINISH, YARD};

const CELL_WIDTH: usize = 5;
/// Several players' pawns on one safe square.
const CROWD: &str = "&";

pub fn draw(rules: Rules, position: &Position) -> Picture {
    let mut picture = Picture::default();
    for quarter in 0..4 {
        for square in 1..FINISH {
            let mark = if rules.safe >> square & 1 == 1 { "*" } else { "." };
            put(&mut picture, cell(quarter, square), mark, Ink::Faint);
        }
    }
    let mut taken: Vec<(Cell, Player)> = Vec::new();
    for (player, pawns) in position.pawns.iter().enumerate().take(position.players()) {
        for square in pawns.squares() {
            let at = cell(track::quarter(player, position.players()), square);
            if taken.iter().any(|&(other, owner)| other == at && owner != player) {
                put(&mut picture, at, CROWD, Ink::Plain);
            } else {
                put(&mut picture, at, &label(player, square, pawns.count_on(square)), Ink::Player(player));
            }
            taken.push((at, player));
        }
        let legend = format!("{} player {}: {pawns}", LETTERS[player], player + 1);
        picture.put(2, SIDE + 1 + player, legend, Ink::Player(player));
    }
    let mut notes = Vec::from_iter(position.die.map(|die| format!("die: {die}")));
    if rules.safe != 0 {
        notes.push(format!("* safe, {CROWD} shared"));
    }
    if !notes.is_empty() {
        picture.put(2, SIDE + 1 + position.players(), notes.join("; "), Ink::Plain);
    }
    picture
}

/// Such as `A17`, or `2A17` for two pawns.
fn label(player: Player, square: u8, count: usize) -> String {
    let count = if count > 1 { count.to_string() } else { String::new() };
    let number = if square == YARD || square == FINISH { String::new() } else { square.to_string() };
    format!("{count}{}{number}", LETTERS[player])
}

fn put(picture: &mut Picture, (column, row): Cell, text: &str, ink: Ink) {
    picture.put(column * CELL_WIDTH, row, format!("{text:^CELL_WIDTH$}"), ink);
}
