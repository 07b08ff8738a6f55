//! The opening book, and the three-move ballots that it covers.

use std::path::Path;
use std::sync::LazyLock;

use gamehouse_core::Game;
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::platform::files::FileError;
use gamehouse_core::search::OWN_BOOK;
use gamehouse_search::book::Book;

use crate::Checkers;
use crate::moves::Move;
use crate::position::Position;

pub const BOOK_FILE: OptionSpec =
    OptionSpec::text("BookFile", "", "a book from `engine train book`, in place of the embedded one");
pub const BALLOT_PLIES: usize = 3;
/// An opening that the book scores further from even than this is lost, or too near it.
const MAX_BALLOT_SCORE: i32 = 16;

static EMBEDDED: LazyLock<Book> = LazyLock::new(|| Book::new(include_str!("../data/book.txt")));

/// The book that the options choose.
#[derive(Default)]
pub struct ChosenBook {
    is_on: bool,
    file: Option<(String, Book)>,
}

impl ChosenBook {
    /// Follows the options. An error changes nothing.
    pub fn configure(&mut self, options: &Options) -> Result<(), FileError> {
        let path = options.text(&BOOK_FILE);
        if path.is_empty() {
            self.file = None;
        } else if self.file.as_ref().is_none_or(|(loaded, _)| *loaded != path) {
            self.file = Some((path.clone(), Book::read(&Checkers::STANDARD, Path::new(&path))?));
        }
        self.is_on = options.flag(&OWN_BOOK);
        // The embedded book is indexed now, off the clock.
        self.get(&Checkers::STANDARD);
        Ok(())
    }

    /// Every book is for compulsory jumps.
    pub fn get(&self, game: &Checkers) -> Option<&Book> {
        (self.is_on && game.forced_capture).then(|| self.file.as_ref().map_or_else(|| &*EMBEDDED, |(_, book)| book))
    }
}

/// Each position after so many plies, with one way to reach it.
pub fn openings(plies: usize) -> Vec<(Vec<Move>, Position)> {
    let game = Checkers::STANDARD;
    let Some(fewer) = plies.checked_sub(1) else { return vec![(Vec::new(), game.start())] };
    let mut found: Vec<(Vec<Move>, Position)> = Vec::new();
    for (line, position) in openings(fewer) {
        for &legal in &game.moves(&position) {
            let next = game.after(&position, legal);
            if found.iter().all(|(_, other)| *other != next) {
                found.push(([&line[..], &[legal]].concat(), next));
            }
        }
    }
    found
}

/// The moves of each three-move opening that the embedded book finds sound.
pub fn ballots() -> Vec<String> {
    let (game, mut ballots) = (Checkers::STANDARD, Vec::new());
    for (line, position) in openings(BALLOT_PLIES) {
        if EMBEDDED.lead(&game, &position).is_some_and(|lead| lead <= MAX_BALLOT_SCORE) {
            ballots.push(Vec::from_iter(line.into_iter().map(crate::notation::spell_move)).join(" "));
        }
    }
    ballots
}
