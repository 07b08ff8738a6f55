//! The board as a person sees it: player 1 below, sowing to the right.

use gamehouse_core::{Ink, Picture};

use crate::position::{PITS, Pit, Position};

const FRAME: [&str; 7] = [
    "        6    5    4    3    2    1        player 2",
    "+----+----+----+----+----+----+----+----+",
    "|    |    |    |    |    |    |    |    |",
    "|    +----+----+----+----+----+----+    |",
    "|    |    |    |    |    |    |    |    |",
    "+----+----+----+----+----+----+----+----+",
    "        1    2    3    4    5    6        player 1",
];
const CELL_WIDTH: usize = 5;
const PIT_LINES: [usize; 2] = [4, 2];
const STORE_LINE: usize = 3;

pub fn draw(position: &Position) -> Picture {
    let mut picture = Picture::default();
    for (line, text) in FRAME.iter().enumerate() {
        picture.put(0, line, text, Ink::Faint);
    }
    for (player, pit_line) in PIT_LINES.into_iter().enumerate() {
        let mut put = |holes_on: usize, line, stones: u8| {
            let cell = if player == 0 { holes_on + 1 } else { PITS - holes_on };
            picture.put(CELL_WIDTH * cell + 2, line, format_args!("{stones:2}"), Ink::Player(player));
        };
        let (row, store) = position.side(player);
        (0..PITS).for_each(|index| put(index, pit_line, row.stones(Pit::new(index))));
        put(PITS, STORE_LINE, store);
    }
    picture
}
