//! Positions and moves as text.

use std::fmt;
use std::sync::LazyLock;

use gamehouse_core::{Game, MAX_PLAYERS, number};

use crate::ChineseCheckers;
use crate::error::Error;
use crate::holes::{Hole, Holes};
use crate::moves::{Move, Reach};
use crate::position::Position;
use crate::star::{PAWNS, Seating, WIDTHS, place, rows_and_indexes};

/// Each player's pawn.
pub const LETTERS: [char; MAX_PLAYERS] = ['A', 'B', 'C', 'D', 'E', 'F'];
/// Far beyond any move limit, and far short of overflow.
pub const MAX_PLAYED: u32 = 1_000_000_000;
const WIDEST_ROW: usize = 13;
const PASS: &str = "pass";

pub fn row_letter(row: usize) -> char {
    char::from(b'a' + row as u8)
}

pub fn parse_position(text: &str) -> Result<Position, Error> {
    let [board, turn, played] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(Error::Shape(text.into()));
    };
    let pawns = parse_board(board)?;
    let players = pawns.iter().rposition(|own| own.count() > 0).map_or(0, |last| last + 1);
    if let Some(player) = (0..players).find(|&player| pawns[player].count() != PAWNS) {
        return Err(Error::PawnCount { letter: LETTERS[player], pawns: pawns[player].count() });
    }
    let seating = Seating::of(players).ok_or(Error::Players(players))?;
    let turn = number(turn, 1..=players).ok_or_else(|| Error::Turn { players, given: turn.into() })?;
    let played = number(played, 0..=MAX_PLAYED).ok_or_else(|| Error::Played(played.into()))?;
    Ok(Position::new(seating, pawns, turn - 1, played))
}

/// Each player's pawns.
fn parse_board(text: &str) -> Result<[Holes; MAX_PLAYERS], Error> {
    let rows = text.split('/').count();
    if rows != WIDTHS.len() {
        return Err(Error::RowCount(rows));
    }
    let mut pawns = [Holes::EMPTY; MAX_PLAYERS];
    for (row, cells) in text.split('/').enumerate() {
        parse_row(row, cells, &mut pawns)?;
    }
    Ok(pawns)
}

fn parse_row(row: usize, text: &str, pawns: &mut [Holes; MAX_PLAYERS]) -> Result<(), Error> {
    let unreadable = || Error::RowText(text.into());
    let (width, mut index, mut rest) = (WIDTHS[row], 0, text);
    while let Some(first) = rest.chars().next() {
        if let Some(player) = LETTERS.iter().position(|letter| letter.eq_ignore_ascii_case(&first)) {
            if index < width {
                pawns[player] = pawns[player].with(Hole::at(place(row, index)));
            }
            (index, rest) = (index + 1, &rest[1..]);
        } else {
            let (run, after) = split_digits(rest);
            (index, rest) = (index + number(run, 1..=WIDEST_ROW).ok_or_else(unreadable)?, after);
        }
    }
    if index == width { Ok(()) } else { Err(Error::RowWidth { row: row_letter(row), width, given: text.into() }) }
}

/// The digits that begin a text, and the rest.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

pub fn spell_position(position: &Position) -> String {
    let spell_row = |row: usize| -> String {
        let owners: Vec<_> = (0..WIDTHS[row]).map(|index| position.owner(Hole::at(place(row, index)))).collect();
        let runs = owners.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), |owner| LETTERS[owner].into())).collect()
    };
    let rows: Vec<String> = (0..WIDTHS.len()).map(spell_row).collect();
    format!("{} {} {}", rows.join("/"), position.mover() + 1, position.played())
}

pub fn parse_move(game: &ChineseCheckers, position: &Position, text: &str) -> Result<Move, Error> {
    let wanted = parse_ends(text)?;
    if game.moves(position).contains(&wanted) { Ok(wanted) } else { Err(fault(game, position, wanted)) }
}

/// People put a dash, an arrow or `to` between the holes, and may name those on the way too.
pub fn parse_written(game: &ChineseCheckers, position: &Position, text: &str) -> Result<Move, Error> {
    let plain = text.to_ascii_lowercase().replace("to", " ");
    let names: Vec<&str> =
        plain.split(|glyph: char| !glyph.is_alphanumeric() || glyph == 'x').filter(|name| !name.is_empty()).collect();
    let [from, ref between @ .., to] = names[..] else { return parse_move(game, position, text) };
    for name in between {
        parse_hole(name)?;
    }
    parse_move(game, position, &format!("{from} {to}"))
}

fn parse_ends(text: &str) -> Result<Move, Error> {
    let plain = text.trim().to_ascii_lowercase();
    if plain == PASS {
        return Ok(Move::PASS);
    }
    let names = split_name(&plain).and_then(|(from, rest)| Some((from, split_name(rest.trim_start())?)));
    match names {
        Some((from, (to, ""))) => Ok(Move { from: parse_hole(from)?, to: parse_hole(to)? }),
        _ => Err(Error::MoveShape(text.into())),
    }
}

/// The letter and number that begin a text, and the rest.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (digits, _) = split_digits(text.strip_prefix(|letter: char| letter.is_ascii_lowercase())?);
    (!digits.is_empty()).then(|| text.split_at(1 + digits.len()))
}

pub fn parse_hole(name: &str) -> Result<Hole, Error> {
    let row = (0..WIDTHS.len()).find(|&row| name.starts_with(row_letter(row)));
    let hole = row.and_then(|row| Some(Hole::at(place(row, number(&name[1..], 1..=WIDTHS[row])? - 1))));
    hole.ok_or_else(|| Error::NoSuchHole(name.into()))
}

/// Why a move is not legal.
pub fn fault(game: &ChineseCheckers, position: &Position, wanted: Move) -> Error {
    let (Move { from, to }, mover) = (wanted, position.mover());
    let reach = Reach::new(game, position);
    if wanted == Move::PASS {
        Error::NeedlessPass
    } else if !position.pawns(mover).contains(from) {
        Error::NoPawn { player: mover + 1, hole: from }
    } else if from == to {
        Error::Unmoved(from)
    } else if reach.allows(wanted) {
        Error::Unreachable { from, to }
    } else if position.occupied().contains(to) {
        Error::Occupied(to)
    } else {
        Error::LeavesTarget(from)
    }
}

/// Such as `e5`. A position has dozens of moves to list, so the names are made once.
fn name(hole: Hole) -> &'static str {
    static NAMES: LazyLock<[String; Hole::SLOTS]> = LazyLock::new(|| {
        let mut names = [const { String::new() }; _];
        for (row, index) in rows_and_indexes() {
            names[Hole::at(place(row, index)).slot()] = format!("{}{}", row_letter(row), index + 1);
        }
        names
    });
    &NAMES[hole.slot()]
}

pub fn spell_move_over(legal: Move, text: &mut String) {
    text.clear();
    if legal == Move::PASS {
        text.push_str(PASS);
    } else {
        text.push_str(name(legal.from));
        text.push_str(name(legal.to));
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(name(*self))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::PASS { out.write_str(PASS) } else { write!(out, "{}{}", self.from, self.to) }
    }
}
