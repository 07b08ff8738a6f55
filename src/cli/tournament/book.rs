//! `-openings`

use std::num::NonZeroU64;
use std::path::PathBuf;

use gamehouse::arena::{arrange_book, built_in_book};
use gamehouse::records::tournament::OpeningSettings;
use gamehouse::records::{Book, Reading};
use gamehouse::{Engine, Entry, OptionSpec};

use super::flags::Shared;
use super::keys::Keys;
use crate::cli::failure::{Outcome, bad_input};

/// The openings in the order that they are played in.
pub struct Openings {
    pub book: Book,
    pub settings: OpeningSettings,
    pub path: Option<PathBuf>,
    /// A rule that the file's positions need, such as Chess960's, and that has been turned on for them.
    pub variant: Option<OptionSpec>,
}

impl Openings {
    /// A record of the first edition has its file read and shuffled as it was then.
    pub fn new(
        game: &Entry,
        board: &mut dyn Engine,
        arguments: &Shared,
        seed: u64,
        is_first_edition: bool,
    ) -> Outcome<Self> {
        let Some(words) = &arguments.openings else {
            let mut book = built_in_book(game, board, seed, is_first_edition).map_err(bad_input)?;
            let settings = book.describe(true, 1);
            arrange_book(&mut book, &settings, seed, false);
            return Ok(Self { book, settings, path: None, variant: None });
        };
        let mut keys = Keys::new("openings", words);
        let path = PathBuf::from(keys.required_file()?);
        let holds_games = keys.choice("format", &[("epd", false), ("fen", false), ("pgn", true), ("pdn", true)])?;
        let shuffled = keys.choice("order", &[("sequential", false), ("random", true)])?.unwrap_or(false);
        let plies = keys.parsed::<i64>("plies")?.and_then(|plies| plies.try_into().ok()).unwrap_or(usize::MAX);
        let start = keys.parsed::<NonZeroU64>("start")?.map_or(1, u64::from);
        keys.choice("policy", &[("round", ())])?;
        keys.finish()?;

        let reading = Reading { holds_games, plies, drops_counters: is_first_edition, ..Reading::default() };
        let (mut book, variant) = if is_first_edition {
            (Book::open(&path, board, &reading).map_err(bad_input)?, None)
        } else {
            Book::open_with_variant(&path, board, &reading).map_err(bad_input)?
        };
        let settings = book.describe(shuffled, start);
        arrange_book(&mut book, &settings, seed, !is_first_edition);
        Ok(Self { book, settings, path: Some(path), variant })
    }
}
