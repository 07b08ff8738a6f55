//! Another program as the judge of an analysis.

use std::time::Duration;

use gamehouse_core::search::Line;
use gamehouse_core::{Board, Engine, Refusal};

use super::program::Program;
use crate::analysis::{Analyst, Finding};
use crate::protocol::hub::words::read_move;
use crate::records::Opening;
use crate::records::tournament::Contestant;

/// Any fixed seed lets an analysis repeat.
const SEED: u32 = 1;

/// A running engine, described as in a tournament. Dropping it ends the program.
pub struct OutsideAnalyst(Program);

impl OutsideAnalyst {
    /// Starts the engine for the game that `board` is of, under that board's rules.
    pub fn start(contestant: Contestant, board: &dyn Engine) -> Result<Self, Refusal> {
        if contestant.tc.is_some() {
            return Err("an analysis has no clock, so the engine takes st=, depth= or nodes=, and no tc=".into());
        }
        Program::start(contestant, board).map(Self)
    }
}

impl Analyst for OutsideAnalyst {
    fn new_game(&mut self) -> Result<(), Refusal> {
        self.0.new_game(SEED)
    }

    fn search(
        &mut self,
        board: &dyn Board,
        start: &str,
        moves: &[String],
        only: Option<&str>,
    ) -> Result<Finding, Refusal> {
        let position = Opening { start: Some(start.to_owned()), moves: moves.join(" ") }.position_line();
        let answer = self.0.player.choose_among(&position, &[None], 0, only.as_slice());
        let (choice, _) = answer.map_err(|fault| self.0.failure(&fault.why))?;
        let token = match &self.0.player.hub {
            Some(game) => read_move(board, game.hub, &choice.token)?,
            None => choice.token,
        };
        let scoreless =
            || self.0.failure("it gave a move with no score; if that came from its book, turn the book off");
        let line = choice.lines.into_iter().next().ok_or_else(scoreless)?;
        let is_its_line = line.pv.first() == Some(&token);
        Ok(Finding {
            line: if is_its_line { line } else { Line { pv: vec![token], ..line } },
            depth: choice.depth.unwrap_or(0),
            steady_from: choice.steady_from_ms.filter(|_| is_its_line).map(Duration::from_millis),
        })
    }
}
