//! Polyglot opening books: 16-byte entries of key, move and weight, in the order of their keys.

use std::path::Path;

use gamehouse_core::platform::cpu::Portable;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::{Game, Job, Random};

use crate::board::castled_squares;
use crate::types::{Move, MoveKind, Role, Square};
use crate::{Chess, Position, moves};

const MAX_BOOK_MEGABYTES: u64 = 2048;

type Entry = [u8; 16];

pub struct Book {
    pub path: String,
    bytes: Vec<u8>,
}

fn key_of(entry: &Entry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

fn move_of(entry: &Entry) -> usize {
    u16::from_be_bytes([entry[8], entry[9]]).into()
}

fn weight_of(entry: &Entry) -> u16 {
    u16::from_be_bytes([entry[10], entry[11]])
}

/// Castling is stored as the king taking its rook, as we store it, but some books have the king's own step.
fn is_coded_as(legal: Move, code: usize) -> bool {
    let going_to =
        |to: Square| to.index() | legal.from().index() << 6 | (legal.promotion().unwrap_or(Role::Pawn) as usize) << 12;
    let king_to = castled_squares(legal.from(), legal.to()).0;
    // In Chess960 a step of one square would be a move of its own.
    let is_castling_step = legal.kind() == MoveKind::Castle && king_to.file().abs_diff(legal.from().file()) > 1;
    code == going_to(legal.to()) || is_castling_step && code == going_to(king_to)
}

/// The keys that a position may have, likeliest first. A book counts an en passant square beside any enemy pawn, even
/// a pinned one, where we drop it. The position before shows whether there was one; without that, any may have been.
fn keys(before: Option<&Position>, position: &Position) -> Vec<u64> {
    let (game, board) = (Chess::STANDARD, position.board);
    let reached = before.and_then(|before| {
        let last = game.moves(before).into_iter().find(|&legal| game.after(before, legal).board == board)?;
        Some(before.board.after(last))
    });
    let mut boards = vec![reached.unwrap_or(board)];
    if reached.is_none() {
        let marked = board.skippable().squares().map(|square| {
            let mut marked = board;
            marked.en_passant = Some(square);
            marked
        });
        boards.extend(marked.filter(|&marked| moves::without_idle_en_passant(Portable, game.rules, marked) == board));
    }
    let fens = boards.into_iter().map(|board| game.spell_position(&Position { board, ..*position }));
    fens.filter_map(|fen| polyglot_book_rs::polyglot_hash_from_fen(&fen).ok()).collect()
}

impl Book {
    pub fn read(path: &str) -> Result<Self, FileError> {
        let bytes = files::read(Path::new(path), MAX_BOOK_MEGABYTES)?;
        let (entries, rest) = bytes.as_chunks();
        if entries.is_empty() || !rest.is_empty() || !entries.is_sorted_by_key(key_of) {
            return Err(FileError::new(Path::new(path), "not a Polyglot book, or one that is cut short"));
        }
        Ok(Self { path: path.to_owned(), bytes })
    }

    fn entries(&self, before: Option<&Position>, position: &Position) -> &[Entry] {
        let all: &[Entry] = self.bytes.as_chunks().0;
        let under = |key: u64| {
            &all[all.partition_point(|entry| key_of(entry) < key)..all.partition_point(|entry| key_of(entry) <= key)]
        };
        keys(before, position).into_iter().map(under).find(|entries| !entries.is_empty()).unwrap_or_default()
    }

    /// Those of `moves` that the book would play, with their weights.
    pub fn among(&self, moves: &[Move], before: Option<&Position>, position: &Position) -> Vec<(Move, u16)> {
        let playable =
            |entry: &Entry| Some((*moves.iter().find(|&&legal| is_coded_as(legal, move_of(entry)))?, weight_of(entry)));
        self.entries(before, position).iter().filter_map(playable).filter(|&(_, weight)| weight > 0).collect()
    }

    /// One of the book's moves that the job allows, each as often as its weight says.
    pub fn choose(&self, job: &Job<'_, Chess>) -> Option<Move> {
        let choices = self.among(job.moves, job.earlier.last(), job.position);
        let chosen = Random::new(job.seed).weighted(choices.iter().map(|&(_, weight)| weight.into()));
        choices.get(chosen).map(|&(legal, _)| legal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key_after(start: &str, moves: &str) -> u64 {
        let game = Chess::STANDARD;
        let (mut before, mut position) = (None, game.parse_position(start).unwrap());
        for token in moves.split_whitespace() {
            before = Some(position);
            position = game.after(&position, game.parse_move(&position, token).unwrap());
        }
        keys(before.as_ref(), &position)[0]
    }

    #[test]
    fn keys_are_those_of_the_formats_own_examples() {
        for (moves, expected) in [
            ("", 0x463b_9618_1691_fc9c),
            ("e2e4", 0x823c_9b50_fd11_4196),
            ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
            ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9),
            ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c81_23ea_7b06_7637),
            ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560),
        ] {
            assert_eq!(key_after(crate::notation::fen::START, moves), expected, "{moves}");
        }
    }

    #[test]
    fn a_pinned_pawn_beside_a_double_step_changes_the_key() {
        assert_ne!(key_after("4k3/8/8/8/4p3/8/3P4/4R2K w - -", "d2d4"), key_after("4k3/8/8/8/3Pp3/8/8/4R2K b - -", ""));
    }

    #[test]
    fn a_fen_finds_the_entry_of_a_double_step_unless_the_capture_would_be_legal() {
        for (before, fen, found) in [
            ("4k3/8/8/8/4p3/8/3P4/4R2K w - -", "4k3/8/8/8/3Pp3/8/8/4R2K b - d3", 1),
            ("4k3/8/8/8/4p3/8/3P4/5R1K w - -", "4k3/8/8/8/3Pp3/8/8/5R1K b - d3", 1),
            ("4k3/8/8/8/4p3/8/3P4/5R1K w - -", "4k3/8/8/8/3Pp3/8/8/5R1K b - -", 0),
        ] {
            let bytes = (u128::from(key_after(before, "d2d4")) << 64).to_be_bytes().to_vec();
            let book = Book { path: String::new(), bytes };
            assert_eq!(book.entries(None, &Chess::STANDARD.parse_position(fen).unwrap()).len(), found, "{fen}");
        }
    }
}
