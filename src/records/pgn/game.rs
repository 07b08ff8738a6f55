//! A game as its text has it, and the limits on its size.

use gamehouse_core::Quoted;
use gamehouse_core::formats::transcript::Ply;

use super::words;

pub const MAX_PLIES: usize = 100_000;
pub const MAX_NESTING: usize = 1000;
/// The limit on all that is kept of a game: its tags, its comments, and the plies of its variations.
pub const MAX_MEGABYTES: usize = 64;

/// A game's tags and its tree of moves, none of which has been tried on a board.
#[derive(Debug, Default)]
pub struct TaggedGame {
    /// Where the game begins.
    pub line: usize,
    pub tags: Vec<(String, String)>,
    /// What is said before the first ply.
    pub comment: String,
    pub plies: Vec<Ply>,
    /// The scores that end the moves.
    pub termination: Option<[f64; 2]>,
    /// The first thing wrong with the text, and its line.
    pub fault: Option<(Fault, usize)>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("a tag is written [Name \"value\"], not {0}")]
    Tag(Quoted),
    #[error("a comment is never closed")]
    OpenComment,
    #[error("a variation is never closed")]
    OpenVariation,
    #[error("`)` closes no variation")]
    StrayBracket,
    #[error("a game has at most {MAX_PLIES} plies, {MAX_NESTING} nested variations and {MAX_MEGABYTES} MB in all")]
    TooLarge,
}

impl TaggedGame {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The position that was set up, if one was.
    pub fn start(&self) -> Option<&str> {
        self.tag("FEN").filter(|text| !matches!(text.trim(), "" | "?" | "-"))
    }

    /// The players' scores, if the game was finished. After a forfeit they may add up to less than 1.
    pub fn scores(&self) -> Option<[f64; 2]> {
        self.tag("Result").and_then(words::result_tag).or(self.termination)
    }

    /// Whether it is PDN rather than PGN, if anything in it tells.
    pub fn is_pdn(&self) -> Option<bool> {
        let by_move = |ply: &Ply| match words::is_draughts_move(&ply.token) {
            true => Some(true),
            false => words::is_chess_move(&ply.token).then_some(false),
        };
        let by_start = self.start().map(|position| position.contains(':'));
        let by_type = || self.tag("GameType")?.starts_with(|sign: char| sign.is_ascii_digit()).then_some(true);
        by_start.or_else(by_type).or_else(|| self.plies.iter().find_map(by_move))
    }

    /// Takes last words such as "Drawn" or "White wins" for the result, as books print it.
    pub(super) fn end_in_words(&mut self) {
        let word = |back: usize| self.plies.iter().nth_back(back).map_or("", |ply| ply.token.as_str());
        let is_among = |word: &str, words: &[&str]| words.iter().any(|own| own.eq_ignore_ascii_case(word));
        let (is_won, is_lost) = (is_among(word(0), &["wins", "won"]), is_among(word(0), &["resigns", "resigned"]));
        let is_white = is_among(word(1), &["white", "w"]);
        let (mut count, scores) = if is_among(word(0), &["draw", "drawn"]) {
            (1, [0.5; 2])
        } else if (is_won || is_lost) && (is_white || is_among(word(1), &["black", "red", "b", "r"])) {
            // In checkers White moves second.
            let names_first_player = is_white != (self.is_pdn() == Some(true));
            (2, if names_first_player == is_won { [1.0, 0.0] } else { [0.0, 1.0] })
        } else {
            return;
        };
        count += usize::from(word(count) == "and");
        self.termination = self.termination.or(Some(scores));
        for ply in self.plies.split_off(self.plies.len() - count) {
            self.comment_on_end(&ply.comment);
        }
    }

    fn comment_on_end(&mut self, text: &str) {
        words::add_to_comment(self.plies.last_mut().map_or(&mut self.comment, |ply| &mut ply.comment), text);
    }

    /// Takes a last `0-0` for what it is in PDN, and wherever the tag agrees: a game that both players forfeit.
    pub(super) fn end_in_double_forfeit(&mut self) {
        let is_forfeit = self.plies.last().is_some_and(|last| last.token == "0-0")
            && (self.tag("Result").and_then(words::result_tag) == Some([0.0; 2]) || self.is_pdn() == Some(true));
        if let Some(last) = self.plies.pop_if(|_| is_forfeit) {
            self.termination = Some([0.0; 2]);
            self.comment_on_end(&last.comment);
        }
    }
}
