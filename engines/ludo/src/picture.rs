//! The cross. Empty squares carry the numbers of the player to move, since moves are spelled in those.

use gamehouse_core::{Ink, Picture, Player};

use crate::Position;
use crate::cross::{Cell, SIDE, cell};
use crate::moves::Rules;
use crate::track::{self, FINISH};

const CELL_WIDTH: usize = 4;
const NOTES_COLUMN: usize = SIDE * CELL_WIDTH + 3;
const LEGEND_WIDTH: usize = 30;
const LETTERS: [char; 4] = ['A', 'B', 'C', 'D'];
/// Several players' pawns on one safe square.
const CROWD: &str = "&";

pub fn draw(rules: Rules, position: &Position) -> Picture {
    let mut picture = Picture::default();
    let seat = |player| track::quarter(player, position.players());
    for quarter in 0..4 {
        (1..FINISH).for_each(|square| put(&mut picture, cell(quarter, square), ".", Ink::Faint));
    }
    for square in 1..=FINISH {
        let mark = if rules.safe >> square & 1 == 1 { "*" } else { "" };
        put(&mut picture, cell(seat(position.turn()), square), &format!("{mark}{square}"), Ink::Faint);
    }
    let mut taken: Vec<(Cell, Player)> = Vec::new();
    for (player, pawns) in position.pawns.iter().enumerate().take(position.players()) {
        for square in pawns.squares() {
            let at = cell(seat(player), square);
            match pawns.count_on(square) {
                _ if taken.iter().any(|&(other, owner)| other == at && owner != player) => {
                    put(&mut picture, at, CROWD, Ink::Plain);
                }
                1 => put(&mut picture, at, &LETTERS[player].to_string(), Ink::Player(player)),
                count => put(&mut picture, at, &format!("{count}{}", LETTERS[player]), Ink::Player(player)),
            }
            taken.push((at, player));
        }
        let legend = format!("{} player {}: {pawns}", LETTERS[player], player + 1);
        picture.put(2 + player % 2 * LEGEND_WIDTH, SIDE + 1 + player / 2, legend, Ink::Player(player));
    }
    picture.put(NOTES_COLUMN, 0, format!("{}'s numbers", LETTERS[position.turn()]), Ink::Faint);
    if rules.safe != 0 {
        picture.put(NOTES_COLUMN, 1, "* safe", Ink::Faint);
        picture.put(NOTES_COLUMN, 2, format!("{CROWD} shared"), Ink::Faint);
    }
    if let Some(die) = position.die {
        picture.put(NOTES_COLUMN, SIDE / 2, format!("die: {die}"), Ink::Plain);
    }
    picture
}

fn put(picture: &mut Picture, (column, row): Cell, text: &str, ink: Ink) {
    picture.put(column * CELL_WIDTH, row, format!("{text:>CELL_WIDTH$}"), ink);
}
