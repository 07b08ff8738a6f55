//! The winding board. Beside its number a square shows its pieces, or else where its ladder or snake leads.

use gamehouse_core::{Ink, Picture};

use crate::Position;
use crate::layout::{FINISH, Layout, SIDE, cell};

const NUMBER_WIDTH: usize = 3;
const CELL_WIDTH: usize = 7;
const PIECES: [char; 4] = ['A', 'B', 'C', 'D'];

pub fn draw(layout: &Layout, position: &Position) -> Picture {
    let mut picture = Picture::default();
    for square in 1..=FINISH {
        let (column, row) = corner(square);
        picture.put(column, row, format!("{square:>NUMBER_WIDTH$}"), Ink::Faint);
        let occupants: Vec<_> = (0..position.players()).filter(|&player| position.square(player) == square).collect();
        for (column, &player) in (column + NUMBER_WIDTH..).zip(&occupants) {
            picture.put(column, row, PIECES[player], Ink::Player(player));
        }
        if let Some(end) = layout.jump_from(square).filter(|_| occupants.is_empty()) {
            let arrow = if end > square { '^' } else { 'v' };
            picture.put(column + NUMBER_WIDTH, row, format!("{arrow}{end}"), Ink::Plain);
        }
    }
    for (player, piece) in PIECES.iter().enumerate().take(position.players()) {
        let legend = format!("{piece} player {} on {}", player + 1, position.square(player));
        picture.put(1, SIDE + 2 + player, legend, Ink::Player(player));
    }
    picture.put(1, SIDE + 1, "^ ladder up to   v snake down to", Ink::Faint);
    picture
}

/// Each square with its visits in hundredths, and a shade that grows with them.
pub fn draw_visits(visits: &[f64]) -> Picture {
    const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];
    let (mut picture, most) = (Picture::default(), visits[1..].iter().copied().fold(f64::MIN_POSITIVE, f64::max));
    for (square, &count) in (1..FINISH).zip(&visits[1..]) {
        let ((column, row), shade) = (corner(square), SHADES[((count / most * 4.0).ceil() as usize).min(4)]);
        picture.put(column, row, format!("{square:>NUMBER_WIDTH$}"), Ink::Faint);
        picture.put(
            column + NUMBER_WIDTH,
            row,
            format!("{shade}{:<3}", (100.0 * count).round().min(999.0)),
            Ink::Plain,
        );
    }
    picture.put(1, SIDE + 1, "Beside each square: the rolls that a lone piece makes from it in 100 games", Ink::Faint);
    picture
}

/// The column and row where a square's cell begins.
fn corner(square: u8) -> (usize, usize) {
    let (column, row) = cell(square);
    (column * CELL_WIDTH, row)
}
