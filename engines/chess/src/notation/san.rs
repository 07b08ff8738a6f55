//! Standard algebraic notation, as people and PGN write moves.

use arrayvec::ArrayVec;
use gamehouse_core::platform::cpu::Portable;

use super::uci;
use crate::board::Board;
use crate::error::Illegal;
use crate::types::{Bitboard, Move, MoveKind, Role, Square};
use crate::{Chess, Error, attacks, moves};

/// More than any move has, besides its marks.
const MAX_LETTERS: usize = 8;

pub fn spell(game: &Chess, board: &Board, legal: Move) -> String {
    let (from, to, role) = (legal.from(), legal.to(), board.role_on(legal.from()));
    let mut text = String::new();
    if legal.kind() == MoveKind::Castle {
        text.push_str(if to > from { "O-O" } else { "O-O-O" });
    } else {
        let takes = board.victim(legal).is_some();
        if role != Role::Pawn {
            text.push(role.letter().to_ascii_uppercase());
            text.push_str(&origin(game, board, legal));
        } else if takes {
            text.push(from.file_letter());
        }
        text.extend(takes.then_some('x'));
        text.push_str(&to.to_string());
        text.extend(legal.promotion().into_iter().flat_map(|role| ['=', role.letter().to_ascii_uppercase()]));
    }
    let next = moves::without_idle_en_passant(Portable, game.rules, board.after(legal));
    if next.is_checked(Portable, next.turn) {
        text.push(if moves::exist(game.rules, &next) { '+' } else { '#' });
    }
    text
}

/// As much of a piece's square as tells it from others of its kind that could make the move.
fn origin(game: &Chess, board: &Board, legal: Move) -> String {
    let from = legal.from();
    let mut rivals = moves::all(game.rules, board);
    rivals.retain(|other| {
        other.to() == legal.to() && other.from() != from && board.role_on(other.from()) == board.role_on(from)
    });
    if rivals.is_empty() {
        String::new()
    } else if rivals.iter().all(|other| other.from().file() != from.file()) {
        from.file_letter().to_string()
    } else if rivals.iter().all(|other| other.from().rank() != from.rank()) {
        (from.rank() + 1).to_string()
    } else {
        from.to_string()
    }
}

/// What a written move says about the move that it means.
struct Pattern {
    /// None if both squares are given, which leaves no doubt.
    role: Option<Role>,
    from: Bitboard,
    to: Square,
    promotion: Option<Role>,
}

/// Reads SAN, long algebraic or UCI, with or without `x`, `=`, checks and marks.
pub fn parse(game: &Chess, board: &Board, text: &str) -> Result<Move, Error> {
    if let Some(legal) = parse_plain(board, text.as_bytes()) {
        return Ok(legal);
    }
    if uci::split(text).is_some() && !text.starts_with('B') {
        return uci::parse(game, board, text);
    }
    if let Some(lettered) = with_letters(text) {
        return parse(game, board, &lettered);
    }
    let illegal = |reason| Error::Illegal { text: text.into(), reason };
    let mut moves = moves::all(game.rules, board);
    let core = text.strip_suffix("e.p.").unwrap_or(text).trim_end_matches(['+', '#', '!', '?']);
    let letters: ArrayVec<u8, MAX_LETTERS> =
        core.bytes().filter(|byte| !b"xX:-=()".contains(byte)).take(MAX_LETTERS).collect();
    if matches!(letters.len(), 2 | 3) && letters.iter().all(|byte| b"Oo0".contains(byte)) {
        let is_wanted =
            |legal: &&Move| legal.kind() == MoveKind::Castle && (legal.to() > legal.from()) == (letters.len() == 2);
        return moves.iter().find(is_wanted).copied().ok_or_else(|| illegal(Illegal::Castling));
    }

    // A small `b` is a file, unless only a bishop could be meant.
    let readings = [Pattern::read(&letters, false), Pattern::read(&letters, true).filter(|_| letters[0] == b'b')];
    let mut readings = readings.iter().flatten();
    let target = readings.clone().next().map(|pattern| pattern.to);
    moves.retain(|legal| Some(legal.to()) == target);
    let pattern = readings
        .clone()
        .find(|pattern| moves.iter().any(|&legal| pattern.fits(board, legal)))
        .or_else(|| readings.next());
    let pattern = pattern.ok_or_else(|| Error::WrittenShape(text.into()))?;
    let fitting = moves.iter().copied().filter(|&legal| pattern.fits(board, legal));
    let mut exact = fitting.clone().filter(|legal| legal.promotion() == pattern.promotion);
    match (exact.next(), exact.next()) {
        (Some(legal), None) => Ok(legal),
        (Some(first), Some(second)) => Err(illegal(Illegal::Ambiguous(first.from(), second.from()))),
        _ if fitting.count() == 0 => Err(illegal(pattern.why_illegal(board))),
        _ => Err(illegal(if pattern.promotion.is_none() { Illegal::MustPromote } else { Illegal::CannotPromote })),
    }
}

/// Nearly every move of a record is strict SAN that only one piece could make, and needs no list of moves.
fn parse_plain(board: &Board, text: &[u8]) -> Option<Move> {
    let (origin, to) = text.strip_suffix(b"+").unwrap_or(text).split_last_chunk::<2>()?;
    let (us, to, occupied) = (board.turn, Square::parse(to)?, board.occupied());
    let (role, origins) = match *origin {
        [] if !occupied.has(to) => {
            let behind = to.set().forward(!us);
            (Role::Pawn, behind | ((behind & Bitboard::rank(us, 2)) - occupied).forward(!us))
        }
        [file @ b'a'..=b'h', b'x'] if occupied.has(to) => (Role::Pawn, attacks::pawns(!us, to.set()) & on_file(file)),
        [letter @ (b'N' | b'B' | b'R' | b'Q' | b'K'), ref rest @ ..] => {
            let role = Role::from_letter(letter.into())?;
            let named = match *rest {
                [] | [b'x'] => Bitboard::all(),
                [file @ b'a'..=b'h'] | [file @ b'a'..=b'h', b'x'] => on_file(file),
                _ => return None,
            };
            (role, attacks::of(Portable, us, role, to, occupied) & named)
        }
        _ => return None,
    };
    let movers = origins & board.all(role) & board.side(us);
    let promotes = role == Role::Pawn && Bitboard::BACK_RANKS.has(to);
    if movers.is_empty() || movers.several() || promotes || board.side(us).has(to) {
        return None;
    }
    let plain = Move::plain(movers.first(), to);
    (!board.after(plain).is_checked(Portable, us)).then_some(plain)
}

/// The squares of the file with a letter from `a` to `h`.
fn on_file(letter: u8) -> Bitboard {
    Bitboard::FILE_A.shifted((letter - b'a').into())
}

/// The move in plain letters, if it has the figurines or the typeset signs of a book.
fn with_letters(text: &str) -> Option<String> {
    if text.is_ascii() {
        return None;
    }
    let letter = |sign| match sign {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        '♙' | '♟' => Some('P'),
        '×' => Some('x'),
        '‐' | '‑' | '–' | '—' | '−' => Some('-'),
        _ => sign.is_ascii().then_some(sign),
    };
    text.chars().map(letter).collect()
}

impl Pattern {
    fn read(letters: &[u8], b_is_bishop: bool) -> Option<Self> {
        let (promotion, letters) = match letters.split_last()? {
            (last, rest) if last.is_ascii_alphabetic() => (Some(Role::from_letter((*last).into())?), rest),
            _ => (None, letters),
        };
        let (origin, to) = letters.split_last_chunk::<2>()?;
        let named = origin
            .first()
            .filter(|&&letter| letter != b'b' || b_is_bishop)
            .and_then(|&letter| Role::from_letter(letter.into()));
        let to = Square::parse(&to.map(|byte| byte.to_ascii_lowercase()))?;
        let (role, from) = match origin[usize::from(named.is_some())..] {
            // A pawn that is given no file stays on its own.
            [] if named.is_none() => (Some(Role::Pawn), on_file(b'a' + to.file())),
            [] => (named, Bitboard::all()),
            [letter @ b'a'..=b'h'] => (named.or(Some(Role::Pawn)), on_file(letter)),
            [rank @ b'1'..=b'8'] => (Some(named?), Bitboard::rank(crate::types::Color::White, rank - b'1')),
            ref square => (named, Square::parse(square)?.set()),
        };
        Some(Self { role, from, to, promotion })
    }

    fn fits(&self, board: &Board, legal: Move) -> bool {
        legal.to() == self.to
            && self.from.has(legal.from())
            && legal.kind() != MoveKind::Castle
            && self.role.is_none_or(|role| role == board.role_on(legal.from()))
    }

    fn why_illegal(&self, board: &Board) -> Illegal {
        let Some(role) = self.role else { return uci::why_illegal(board, self.from.first(), self.to) };
        let mut pieces = (self.from & board.all(role) & board.side(board.turn)).squares();
        let only_check_forbids = pieces.any(|from| uci::why_illegal(board, from, self.to) == Illegal::Check);
        if only_check_forbids { Illegal::Check } else { Illegal::NoSuchMove(role.name(), self.to) }
    }
}
