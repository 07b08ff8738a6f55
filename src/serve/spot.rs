//! A position with its rules and its history, as the page names one.

use std::collections::BTreeMap;

use gamehouse::records::{NULL_MOVE, Opening, Record, Transcript, past_draws, play_ply};
use gamehouse::session::Session;
use gamehouse::{Engine, Refusal, changed_rules, find_game};
use serde::{Deserialize, Serialize};

/// The longest game that is played or shown.
pub const MAX_PLIES: usize = 20_000;

pub type Rules = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Spot {
    pub game: String,
    #[serde(default)]
    pub options: Rules,
    pub start: Option<String>,
    #[serde(default)]
    pub moves: Vec<String>,
}

pub fn check_length(plies: usize) -> Result<(), Refusal> {
    if plies > MAX_PLIES { Err(format!("a game has at most {MAX_PLIES} plies here").into()) } else { Ok(()) }
}

/// The rules that are not the usual ones.
pub fn rules_of(engine: &dyn Engine) -> Rules {
    changed_rules(engine).into_iter().collect()
}

/// A board at the start. Only the rules can be set this way, and so no option that names a file.
pub fn board_with(game: &str, rules: &Rules) -> Result<Box<dyn Engine>, Refusal> {
    let transcript = Transcript { options: rules.clone().into_iter().collect(), ..Transcript::default() };
    Record { game: find_game(game)?, transcript }.board()
}

impl Spot {
    /// The game on a session's board.
    pub fn of(session: &Session) -> Self {
        let leg = session.legs().last().expect("a session has a game");
        let moves = leg.plies.iter().map(|ply| ply.token.clone()).collect();
        Self { start: leg.start.clone(), moves, ..Self::at_start(session.board()) }
    }

    /// The usual start of a board's game, under its rules.
    pub fn at_start(board: &dyn Engine) -> Self {
        Self { game: board.about().name.to_owned(), options: rules_of(board), ..Self::default() }
    }

    pub fn board(&self) -> Result<Box<dyn Engine>, Refusal> {
        let mut board = board_with(&self.game, &self.options)?;
        self.set_up(board.as_mut())?;
        Ok(board)
    }

    /// Sets it up on a board that has its rules.
    pub fn set_up(&self, board: &mut dyn Engine) -> Result<(), Refusal> {
        check_length(self.moves.len())?;
        board.set_position(self.start.as_deref(), &[])?;
        past_draws(board, |board| self.moves.iter().try_for_each(|token| play_ply(board, token).map(drop)))
    }

    /// The way to it as another engine is told it. `board` stands there.
    pub fn history(&self, board: &dyn Engine) -> Opening {
        // No protocol has a word for a turn that went by.
        if self.moves.iter().any(|token| token == NULL_MOVE) {
            Opening { start: Some(board.position()), moves: String::new() }
        } else {
            Opening { start: self.start.clone(), moves: self.moves.join(" ") }
        }
    }
}
