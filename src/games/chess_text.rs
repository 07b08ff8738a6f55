//! What chess's standard texts say, FEN and SAN, for the flags that chess's tools have and the boundary has no word
//! for. They are the texts of a game that speaks UCI, and each function has nothing to say of any other.

use gamehouse_core::view::Effects;
use gamehouse_core::{About, Board};

/// A position's six fields.
pub struct Fen(String);

impl Fen {
    pub fn of(board: &dyn Board) -> Option<Self> {
        board.about().speaks_uci.then(|| Self(board.position()))
    }

    fn field(&self, index: usize) -> &str {
        self.0.split(' ').nth(index).unwrap_or_default()
    }

    pub fn pieces(&self) -> usize {
        self.field(0).bytes().filter(u8::is_ascii_alphabetic).count()
    }

    pub fn can_castle(&self) -> bool {
        self.field(2) != "-"
    }

    /// The plies since a capture or a pawn's move.
    pub fn quiet_plies(&self) -> u32 {
        self.field(4).parse().unwrap_or(0)
    }

    pub fn epd(&self) -> String {
        let [pieces, turn, castling, passant, quiet, number] = std::array::from_fn(|index| self.field(index));
        format!("{pieces} {turn} {castling} {passant} hmvc {quiet}; fmvn {number};")
    }
}

/// Why the rules have ended a game of chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Checkmate,
    Stalemate,
    Material,
    FiftyMoves,
    Repetition,
}

impl End {
    pub fn of(board: &dyn Board) -> Option<Self> {
        const FIFTY_MOVES: u32 = 100;
        let (scores, fen) = (board.scores()?, Fen::of(board)?);
        let words = board.view(&[]).ok()?.ending?;
        Some(match () {
            () if scores.winner().is_some() => Self::Checkmate,
            () if words.contains("stalemate") => Self::Stalemate,
            () if words.contains("material") => Self::Material,
            () if fen.quiet_plies() >= FIFTY_MOVES => Self::FiftyMoves,
            () => Self::Repetition,
        })
    }
}

/// A move in long algebraic notation, such as `Ng1f3` or `e7xd8=Q+`, from its token and its SAN.
pub fn long_algebraic(about: &About, token: &str, san: &str) -> Option<String> {
    let (from, to) = (token.get(..2).filter(|_| about.speaks_uci)?, token.get(2..4)?);
    let Some((before, after)) = san.rsplit_once(to) else { return Some(san.to_owned()) };
    let piece = before.get(..1).filter(|letter| "KQRBN".contains(letter)).unwrap_or_default();
    Some(format!("{piece}{from}{}{to}{after}", if before.ends_with('x') { "x" } else { "" }))
}

/// What a move is that its effects do not name.
pub fn move_kinds(about: &About, effects: &Effects) -> impl Iterator<Item = &'static str> + use<> {
    let kinds = [
        ("castle", effects.text.starts_with("O-O")),
        ("check", effects.text.ends_with(['+', '#'])),
        ("en passant", effects.narration.contains("en passant")),
    ];
    let is_chess = about.speaks_uci;
    kinds.into_iter().filter(move |&(_, holds)| is_chess && holds).map(|(kind, _)| kind)
}

/// Chess960's starts, if the board is of that game: the bishops on both colours, and the king between the rooks.
pub fn chess960_starts(board: &dyn Board) -> Vec<String> {
    const STARTS: usize = 960;
    const KNIGHTS: [[usize; 2]; 10] = [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];
    // Scharnagl's numbering.
    let start = |number: usize| {
        let mut rest = vec!['R', 'K', 'R'];
        KNIGHTS[number / 96].iter().for_each(|&place| rest.insert(place, 'N'));
        rest.insert(number / 16 % 6, 'Q');
        let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
        [light.min(dark), light.max(dark)].into_iter().for_each(|file| rest.insert(file, 'B'));
        let rank: String = rest.into_iter().collect();
        format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1", rank.to_lowercase())
    };
    let is_chess960 = board.record_tags().iter().any(|(name, value)| *name == "Variant" && value == "Chess960");
    (0..if is_chess960 { STARTS } else { 0 }).map(start).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::find_game;

    #[test]
    fn each_end_of_a_game_is_told_apart() {
        let mut board = find_game("chess").unwrap().engine();
        for (start, moves, end) in [
            (None, "f2f3 e7e5 g2g4 d8h4", End::Checkmate),
            (Some("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1"), "g5g6", End::Stalemate),
            (Some("7k/8/8/8/8/8/1p6/K7 w - - 0 1"), "a1b2", End::Material),
            (Some("7k/8/8/8/8/8/1R6/K7 w - - 99 80"), "b2b3", End::FiftyMoves),
            (None, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", End::Repetition),
        ] {
            board.set_position(start, &moves.split(' ').collect::<Vec<_>>()).unwrap();
            assert_eq!(End::of(board.as_ref()), Some(end));
        }
    }

    #[test]
    fn long_notation_names_both_squares() {
        let about = find_game("chess").unwrap().about;
        for (token, san, long) in [("g1f3", "Ngf3", "Ng1f3"), ("e7d8q", "exd8=Q+", "e7xd8=Q+"), ("e1g1", "O-O", "O-O")]
        {
            assert_eq!(long_algebraic(&about, token, san).unwrap(), long);
        }
    }

    #[test]
    fn there_are_960_starts_and_the_usual_one_is_518() {
        let mut board = find_game("chess").unwrap().engine();
        let usual = board.position();
        assert!(chess960_starts(board.as_ref()).is_empty());
        board.set("UCI_Chess960", "true").unwrap();
        let starts = chess960_starts(board.as_ref());
        assert_eq!((starts.iter().collect::<std::collections::HashSet<_>>().len(), &starts[518]), (960, &usual));
    }
}
