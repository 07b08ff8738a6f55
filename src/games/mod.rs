//! The one list of games, and setting one up.

mod census;
pub mod chess_text;
mod pasted;
mod setup;

pub use census::{Census, census};
use gamehouse_core::{Entry, NoSuchGame, Quoted, Random, Turn};
pub use pasted::{find_position, paste_position};
pub use setup::{GAME_OPTION, Setup, board_like, changed_rules};

/// Every game. The first is the default.
#[rustfmt::skip]
pub static GAMES: &[Entry] = &[
    gamehouse_chess::ENTRY.with_openings(include_str!("../../openings/chess.txt")),
    gamehouse_checkers::ENTRY.with_openings(include_str!("../../openings/checkers.txt")),
    gamehouse_chinese_checkers::ENTRY.with_openings(include_str!("../../openings/chinese-checkers.txt")),
    gamehouse_backgammon::ENTRY,
    gamehouse_tictactoe::ENTRY,
    gamehouse_mancala::ENTRY.with_openings(include_str!("../../openings/mancala.txt")),
    gamehouse_ludo::ENTRY,
    gamehouse_snakes::ENTRY,
    gamehouse_solitaire::ENTRY,
    gamehouse_dicerace::ENTRY,
];

/// A name that is no game's.
#[derive(Debug, thiserror::Error)]
#[error("no game is called {given}; the games are {}", names().join(", "))]
pub struct UnknownGame {
    given: Quoted,
    source: NoSuchGame,
}

fn names() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.about.name).collect()
}

/// The game with this name or alias. Case, spaces and punctuation do not matter.
///
/// ```
/// assert_eq!(gamehouse::find_game("Snakes & Ladders")?.about.name, "snakes");
/// assert!(gamehouse::find_game("poker").is_err());
/// # Ok::<(), gamehouse::Refusal>(())
/// ```
pub fn find_game(name: &str) -> Result<&'static Entry, UnknownGame> {
    fn letters(name: &str) -> String {
        name.replace('&', "and").to_lowercase().replace([' ', '-', '_'], "")
    }
    let wanted = letters(name);
    let is_named =
        |game: &&Entry| game.about.aliases.iter().chain([&game.about.name]).any(|own| letters(own) == wanted);
    GAMES.iter().find(is_named).ok_or_else(|| UnknownGame { given: name.into(), source: NoSuchGame })
}

/// Whether a game is played with dice.
pub fn has_dice(game: &Entry) -> bool {
    /// A game with dice rolls them within this many plies.
    const FIRST_PLIES: usize = 4;
    let (mut board, mut random) = (game.engine(), Random::new(1));
    (0..FIRST_PLIES).any(|_| {
        let is_roll = matches!(board.turn(), Turn::Chance(_));
        if let Some(token) = board.random_move(&mut random) {
            board.play(&token).expect("a random move is legal");
        }
        is_roll
    })
}
