//! Positions and moves as text.

use gamehouse_core::number;

use crate::error::Error;
use crate::position::{Position, SIDE, Squares};

/// Each player's mark.
pub const MARKS: [char; 2] = ['x', 'o'];
pub const COLUMNS: [char; SIDE] = ['a', 'b', 'c'];

pub fn parse_position(text: &str) -> Result<Position, Error> {
    let [grid, turn] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(Error::Shape(text.into()));
    };
    let [crosses, noughts] = parse_grid(grid)?;
    let turn = number(turn, 1..=2).ok_or_else(|| Error::Turn(turn.into()))?;
    if crosses.count() + 1 != noughts.count() + turn {
        return Err(Error::Counts { crosses: crosses.count(), noughts: noughts.count(), turn });
    }
    let (own, enemy) = if turn == 1 { (crosses, noughts) } else { (noughts, crosses) };
    if own.has_line() { Err(Error::MoverHasLine(turn)) } else { Ok(Position { own, enemy }) }
}

/// Each player's marks.
fn parse_grid(text: &str) -> Result<[Squares; 2], Error> {
    if text.split('/').count() != SIDE {
        return Err(Error::Shape(text.into()));
    }
    let mut marks = [Squares::empty(); 2];
    for (row, cells) in text.rsplit('/').enumerate() {
        if cells.len() != SIDE {
            return Err(Error::Row(cells.into()));
        }
        for (column, cell) in cells.chars().enumerate().filter(|&(_, cell)| cell != '.') {
            let owner = MARKS.iter().position(|mark| mark.eq_ignore_ascii_case(&cell));
            marks[owner.ok_or_else(|| Error::Row(cells.into()))?] |= Squares::at(column, row);
        }
    }
    Ok(marks)
}

pub fn spell_position(position: &Position) -> String {
    let cell = |column, row| position.owner(Squares::at(column, row)).map_or('.', |owner| MARKS[owner]);
    let rows: Vec<String> = (0..SIDE).rev().map(|row| (0..SIDE).map(|column| cell(column, row)).collect()).collect();
    format!("{} {}", rows.join("/"), position.mover() + 1)
}

pub fn parse_move(position: &Position, text: &str) -> Result<Squares, Error> {
    let named = Squares::GRID.cells().find(|&square| spell_square(square).eq_ignore_ascii_case(text.trim()));
    let square = named.ok_or_else(|| Error::Square(text.into()))?;
    if position.vacant().contains(square) { Ok(square) } else { Err(Error::Taken(text.into())) }
}

pub fn spell_square(square: Squares) -> String {
    let index = square.index();
    String::from_iter([COLUMNS[index % SIDE], char::from(b'1' + (index / SIDE) as u8)])
}

/// Our spelling of Cute Chess's `3/1P1/3[PPPPpppp] b - - 0 1`. Anything else is left for the parser to name.
pub fn from_drop_fen(fen: &str) -> String {
    let [board, side @ ("w" | "b"), ..] = fen.split_whitespace().collect::<Vec<_>>()[..] else { return fen.to_owned() };
    let cells = board.chars().take_while(|&cell| cell != '[').map(|cell| match cell {
        'P' => MARKS[0].to_string(),
        'p' => MARKS[1].to_string(),
        _ => cell.to_digit(10).map_or_else(|| cell.to_string(), |run| ".".repeat(run as usize)),
    });
    format!("{} {}", cells.collect::<String>(), if side == "w" { 1 } else { 2 })
}
