//! Reading one game at a time, however large the file.

use gamehouse_core::platform::files::FileError;

use super::draft::Draft;
use super::game::TaggedGame;
use super::scan::space_length;
use crate::text::TextReader;

pub struct Reader<'a> {
    file: TextReader<'a>,
    /// How much of the current line has been read.
    column: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: TextReader<'a>) -> Self {
        Self { file, column: usize::MAX }
    }

    /// The next game. Prose between games is passed over.
    pub fn next(&mut self) -> Result<Option<TaggedGame>, FileError> {
        loop {
            let mut draft = Draft::default();
            let has_more = self.fill(&mut draft)?;
            let game = draft.finish();
            if game.is_some() || !has_more {
                return Ok(game);
            }
        }
    }

    /// Reads to the end of a game or of some prose, and says whether the file may have more.
    fn fill(&mut self, draft: &mut Draft) -> Result<bool, FileError> {
        loop {
            let (line, number) = (self.file.line(), self.file.number());
            while self.column < line.len() {
                let start = self.column + space_length(&line[self.column..]);
                if start == line.len() {
                    break;
                }
                if draft.is_ended_by(&line[start..], self.column == 0) {
                    return Ok(true);
                }
                self.column = start + draft.take(&line[start..], number);
            }
            self.column = usize::MAX;
            if draft.is_whole() {
                return Ok(true);
            }
            if !self.file.advance()? {
                return Ok(false);
            }
            let line = self.file.line();
            if space_length(line) == line.len() {
                draft.note_blank_line();
            } else if !line.starts_with('%') || draft.is_in_comment() {
                self.column = 0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::pgn::game::Fault;

    fn games(text: &str) -> Vec<TaggedGame> {
        let mut reader = Reader::new(TextReader::new(text.as_bytes(), "text".as_ref()).unwrap());
        std::iter::from_fn(|| reader.next().unwrap()).collect()
    }

    fn main_lines(text: &str) -> Vec<String> {
        let line = |game: &TaggedGame| game.plies.iter().map(|ply| ply.token.as_str()).collect::<Vec<_>>().join(" ");
        games(text).iter().inspect(|game| assert_eq!(game.fault, None)).map(line).collect()
    }

    #[test]
    fn the_main_line_is_found_among_its_notes() {
        let text = "My games (the best ones).\n%escape\n[Event \"a\"]\n\n[Site \"b\"]\n1.e4!? $1 {a (\n[%clk 1]} 1...e5 (1... c5 (1... e6) 2. Nf3) ; x\n2. 0-0 +- 1-0\n1. d4 *";
        assert_eq!(main_lines(text), ["e4 e5 0-0", "d4"]);
    }

    #[test]
    fn some_tokens_need_no_space_after_them() {
        assert_eq!(main_lines("1. e4$1e5*\n1. 11-15 % a remark\n23-19 *"), ["e4 e5", "11-15 23-19"]);
    }

    #[test]
    fn a_book_gives_its_result_in_words() {
        for (text, scores) in [
            ("11-15, 23-19, 8-11. Drawn.", [0.5, 0.5]),
            ("11-15 23-19 8-11, Red wins", [1.0, 0.0]),
            ("1. 11-15 23-19 2. 8-11 and W. wins.", [0.0, 1.0]),
            ("1. e4 e5 2. Nf3 Black resigns", [1.0, 0.0]),
            ("1. e4 e5 2. Nf3 White wins", [1.0, 0.0]),
        ] {
            let game = games(text).remove(0);
            assert_eq!((game.plies.len(), game.scores()), (3, Some(scores)), "{text}");
        }
        assert_eq!(main_lines("1. e4 e5 2. Nf3 wins"), ["e4 e5 Nf3 wins"]);
    }

    #[test]
    fn a_game_needs_no_result_or_moves() {
        assert_eq!(main_lines("[Event \"a\"]\n1. e4\n[Event \"b\"]\n\n[Event \"c\"]\n1. d4"), ["e4", "", "d4"]);
    }

    #[test]
    fn tag_values_are_read_with_or_without_escapes() {
        let game = games("[White \"a \\\"b\\\" \\\\\"] [Black \"c \"d\" e\"]\n[Site \"C:\\\"]\n*").remove(0);
        assert_eq!(
            [game.tag("white"), game.tag("Black"), game.tag("Site")],
            [Some("a \"b\" \\"), Some("c \"d\" e"), Some("C:\\")]
        );
    }

    #[test]
    fn a_fault_stays_in_its_own_game() {
        let games = games("[Event \"a\"]\n1. e4 {open\n[Event \"b\"]\n1. e4 (1. d4\n[Event \"c\"]\n1. e4 *");
        let faults: Vec<_> = games.into_iter().map(|game| game.fault).collect();
        assert_eq!(faults, [Some((Fault::OpenComment, 2)), Some((Fault::OpenVariation, 4)), None]);
    }
}
