//! The positions that a tournament's rounds begin from.

use std::collections::BTreeSet;

use gamehouse_core::{Board, Entry, Random, Refusal};

use super::dice::{Purpose, Stream};
use crate::games::chess_text::chess960_starts;
use crate::records::tournament::OpeningSettings;
use crate::records::{Book, Opening};

/// Under rules that the built-in set was not made for, this many tries at a random opening stand in.
const RANDOM_OPENINGS: usize = 1000;
const RANDOM_PLIES_PER_PLAYER: usize = 2;

/// The game's own set; random openings if the options move the start; the start alone if the game has no set. But for
/// the first edition, Chess960 has its starts.
pub fn built_in_book(game: &Entry, board: &mut dyn Board, seed: u64, is_first_edition: bool) -> Result<Book, Refusal> {
    let mut book = Book::default();
    board.set_position(None, &[])?;
    let has_usual_start = board.picture() == game.engine().picture();
    let lines = game.openings.lines().filter(|line| !line.starts_with('#'));
    let starts = if is_first_edition { Vec::new() } else { chess960_starts(board) };
    let openings: BTreeSet<Opening> = match (game.openings.is_empty(), has_usual_start) {
        _ if !starts.is_empty() => {
            starts.iter().map(|start| Opening::from_line(board, start)).collect::<Result<_, _>>()?
        }
        (true, _) => [Opening::default()].into(),
        // A house rule can make a move of the set illegal.
        (false, true) => lines.filter_map(|line| Opening::from_line(board, line).ok()).collect(),
        (false, false) => {
            let mut random = Stream::new(seed, Purpose::RandomOpenings).next();
            let plies = RANDOM_PLIES_PER_PLAYER * board.players();
            (0..RANDOM_OPENINGS).filter_map(|_| random_opening(board, plies, &mut random)).collect()
        }
    };
    openings.iter().try_for_each(|opening| book.add(opening, board))?;
    if openings.is_empty() {
        book.add(&Opening::default(), board)?;
    }
    Ok(book)
}

/// Puts the openings in the order that a tournament plays them in. A shuffle that `follows_fastchess` gives the order
/// that it gives for the same seed.
pub fn arrange_book(book: &mut Book, settings: &OpeningSettings, seed: u64, follows_fastchess: bool) {
    book.arrange(settings, |order| {
        if !follows_fastchess {
            return Stream::new(seed, Purpose::OpeningOrder).next().shuffle(order);
        }
        let mut twister = rand_mt::Mt64::new(seed);
        for first in 0..order.len() - 1 {
            order.swap(first, first + (twister.next_u64() % (order.len() - first) as u64) as usize);
        }
    });
}

/// Some random plies from the start, which are left on the board, unless they end the game.
pub fn random_opening(board: &mut dyn Board, plies: usize, random: &mut Random) -> Option<Opening> {
    board.set_position(None, &[]).ok()?;
    let play = |_| board.play(&board.random_move(random)?).ok();
    let moves = (0..plies).map(play).collect::<Option<Vec<_>>>()?.join(" ");
    board.scores().is_none().then_some(Opening { start: None, moves })
}
