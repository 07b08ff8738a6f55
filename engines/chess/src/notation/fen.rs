//! Forsyth-Edwards notation, with Shredder-FEN and X-FEN for Chess960.

use std::fmt::Write;

use gamehouse_core::number;
use gamehouse_core::platform::cpu::Portable;

use crate::board::Board;
use crate::types::{Bitboard, Color, Piece, Role, Square};
use crate::{Chess, Error, Position, moves};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The operations of EPD by which a line is known that has lost its semicolons.
const OPCODES: [&str; 8] = ["am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id"];

/// Reads a FEN, or a line of EPD.
pub fn parse(game: &Chess, text: &str) -> Result<Position, Error> {
    let fields = fields(text);
    if !(2..=6).contains(&fields.len()) {
        return Err(Error::Fields(text.into()));
    }
    let field = |index: usize, default| fields.get(index).copied().unwrap_or(default);
    let counter = |text: &str| number(text, ..).ok_or_else(|| Error::Counter(text.into()));

    let mut board = parse_pieces(fields[0])?;
    board.turn = match fields[1] {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(Error::Turn(other.into())),
    };
    if board.is_checked(Portable, !board.turn) {
        return Err(Error::IdleKingInCheck((!board.turn).name()));
    }
    board.castling = parse_castling(&board, field(2, "-"), game.chess960)?;
    board.en_passant = parse_en_passant(&board, field(3, "-"))?;
    Ok(Position {
        board: moves::without_idle_en_passant(Portable, game.rules, board),
        halfmoves: counter(field(4, operand(text, "hmvc").unwrap_or("0")))?,
        move_number: counter(field(5, operand(text, "fmvn").unwrap_or("1")))?,
    })
}

/// The fields that come before any operation of EPD.
fn fields(text: &str) -> Vec<&str> {
    let (head, is_epd) = text.split_once(';').map_or((text, false), |(head, _)| (head, true));
    let mut fields: Vec<&str> = head.split_whitespace().take(7).collect();
    let is_opcode = |word: &&str| OPCODES.contains(word) || is_epd && word.starts_with(char::is_alphabetic);
    if let Some(counters) = fields.iter().skip(4).position(is_opcode) {
        fields.truncate(4 + counters);
    }
    fields
}

/// The one operand of an operation of EPD.
fn operand<'a>(text: &'a str, opcode: &str) -> Option<&'a str> {
    text.split(';').find_map(|operation| {
        let mut words = operation.split_whitespace().rev();
        words.next().filter(|_| words.next() == Some(opcode) && !operation.contains('"'))
    })
}

/// Whether a position has castling rights that only Chess960 allows.
///
/// Editors leave `KQkq` in positions where nobody can castle any more. So those letters count only if each has its
/// rook, and the two sides could have begun from one array.
pub fn is_chess960(text: &str) -> bool {
    let read = |chess960| parse(&Chess { chess960, ..Chess::STANDARD }, text).map(|position| position.board);
    let (Ok(usual), Ok(board)) = (read(false), read(true)) else { return false };
    if usual.castling == board.castling {
        return false;
    }
    let letters = fields(text)[2];
    let rooks = |color| (board.castling & board.side(color)).squares();
    let (white_king, black_king) = (board.king(Color::White), board.king(Color::Black));
    let is_mirrored = |white: Square, black: Square| {
        let is_same_wing = (white > white_king) == (black > black_king);
        white_king.file() == black_king.file() && (!is_same_wing || white.file() == black.file())
    };
    let could_begin_there = |color: Color| rooks(color).next().is_none() || (1..7).contains(&board.king(color).file());
    letters.contains(|letter| !"KQkq".contains(letter))
        || board.castling.count() as usize == letters.len()
            && Color::BOTH.into_iter().all(could_begin_there)
            && rooks(Color::White).all(|white| rooks(Color::Black).all(|black| is_mirrored(white, black)))
}

fn parse_pieces(text: &str) -> Result<Board, Error> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(Error::RankCount(ranks));
    }
    let mut board = Board::EMPTY;
    let mut kings = [0; 2];
    for (rank, row) in (0..8).zip(text.rsplit('/')) {
        let wrong_size = || Error::RankSize { rank: rank + 1, text: row.into() };
        let mut file = 0;
        for letter in row.chars() {
            if file >= 8 {
                return Err(wrong_size());
            }
            if let '1'..='9' = letter {
                file += letter as u8 - b'0';
                continue;
            }
            let role = Role::from_letter(letter).ok_or(Error::Letter(letter))?;
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            kings[color as usize] += usize::from(role == Role::King);
            board.toggle(Piece { color, role }, Square::at(file, rank));
            file += 1;
        }
        if file != 8 {
            return Err(wrong_size());
        }
    }
    if let Some(color) = Color::BOTH.into_iter().find(|&color| kings[color as usize] != 1) {
        return Err(Error::Kings { side: color.name(), count: kings[color as usize] });
    }
    match (board.pawns & Bitboard::BACK_RANKS).squares().next() {
        Some(square) => Err(Error::PawnOnBackRank(square)),
        None => Ok(board),
    }
}

/// The rooks that may castle. A right whose king or rook is not in place is dropped.
fn parse_castling(board: &Board, text: &str, chess960: bool) -> Result<Bitboard, Error> {
    let mut rights = Bitboard::empty();
    for letter in text.chars().filter(|_| text != "-") {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let (king, home) = (board.king(color), Bitboard::rank(color, 0));
        let mut rooks = board.all(Role::Rook) & board.side(color) & home;
        if !chess960 {
            rooks &= if king.file() == 4 { Bitboard::FILE_A | Bitboard::FILE_H } else { Bitboard::empty() };
        }
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.squares().filter(|&rook| rook > king).last(),
            'q' => rooks.squares().find(|&rook| rook < king),
            file @ 'a'..='h' => rooks.squares().find(|rook| rook.file_letter() == file),
            _ => return Err(Error::Castling(text.into())),
        };
        let is_rival = |rook: Square| (rights & home).squares().any(|other| (other > king) == (rook > king));
        if let Some(rook) = rook.filter(|&rook| home.has(king) && !is_rival(rook)) {
            rights |= rook.set();
        }
    }
    Ok(rights)
}

/// The square, if an enemy pawn could just have skipped it.
fn parse_en_passant(board: &Board, text: &str) -> Result<Option<Square>, Error> {
    if text == "-" {
        return Ok(None);
    }
    let square = Square::parse(text.to_ascii_lowercase().as_bytes()).ok_or_else(|| Error::EnPassant(text.into()))?;
    Ok(board.skippable().has(square).then_some(square))
}

/// The first field.
pub fn spell_pieces(board: &Board) -> String {
    let mut text = String::with_capacity(90);
    for rank in (0..8).rev() {
        let mut gap = 0;
        for file in 0..8 {
            let piece = board.piece_on(Square::at(file, rank));
            gap += u8::from(piece.is_none());
            if gap > 0 && (piece.is_some() || file == 7) {
                text.push((b'0' + std::mem::take(&mut gap)) as char);
            }
            text.extend(piece.map(Piece::letter));
        }
        text.extend((rank > 0).then_some('/'));
    }
    text
}

pub fn spell(game: &Chess, position: &Position) -> String {
    let board = &position.board;
    let mut text = spell_pieces(board);
    text.push_str(if board.turn == Color::White { " w " } else { " b " });
    for color in Color::BOTH {
        let rooks = (0..8).rev().map(|file| Square::at(file, 0).seen_by(color));
        for rook in rooks.filter(|&rook| board.castling.has(rook)) {
            let wing = if rook > board.king(color) { 'k' } else { 'q' };
            let letter = if game.chess960 { rook.file_letter() } else { wing };
            text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
    if board.castling.is_empty() {
        text.push('-');
    }
    let skipped = board.en_passant.map_or_else(|| "-".to_owned(), |square| square.to_string());
    let _ = write!(text, " {skipped} {} {}", position.halfmoves, position.move_number);
    text
}
