//! A finished game, with what was seen of it that its record does not keep.

use gamehouse_core::Board;

use super::Effort;
use crate::games::chess_text::{End, Fen};
use crate::records::tournament::{FaultKind, GameRecord};

pub struct Played {
    pub record: GameRecord,
    /// How much each seat searched.
    pub efforts: Vec<Effort>,
    /// Faults in what the engines said, which cost them nothing.
    pub warnings: Vec<String>,
    /// The last position, in EPD where the game has that.
    pub position: String,
    /// If it was asked for, why the game ended, in the words that other managers use and their readers look for.
    pub reason: String,
}

/// The end of a game that the tables decide.
pub(super) const BY_TABLES: &str = "decided by the tables";

pub(super) fn last_position(board: &dyn Board) -> String {
    Fen::of(board).map_or_else(|| board.position(), |fen| fen.epd())
}

/// `board` stands at the end of a game of two players.
pub(super) fn reason(record: &GameRecord, board: &dyn Board) -> String {
    let sides = board.about().sides;
    let side = |seat: usize| sides.get(seat).map_or_else(|| format!("Player {}", seat + 1), |&name| name.to_owned());
    if let Some(forfeit) = record.forfeits.first() {
        let deed = match forfeit.fault.kind {
            FaultKind::Crash => " disconnects",
            FaultKind::Hang => "'s connection stalls",
            FaultKind::Illegal => " makes an illegal move",
            FaultKind::Time => " loses on time",
        };
        return side(forfeit.seat - 1) + deed;
    }
    let how = match record.legs.last().map_or("", |leg| leg.end.as_str()) {
        "rules" => match End::of(board) {
            Some(End::Checkmate) => return side(1 - board.turn().player()) + " mates",
            Some(End::Stalemate) => "stalemate",
            Some(End::Material) => "insufficient mating material",
            Some(End::FiftyMoves) => "fifty moves rule",
            Some(End::Repetition) => "3-fold repetition",
            None => "the rules",
        },
        BY_TABLES if board.about().speaks_uci => "adjudication: SyzygyTB",
        _ => "adjudication",
    };
    match record.scores[..] {
        [first, second] if first != second => format!("{} wins by {how}", side(usize::from(second > first))),
        _ => format!("Draw by {how}"),
    }
}
