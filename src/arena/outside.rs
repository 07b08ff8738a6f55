//! Another program as the judge of an analysis.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use gamehouse_core::search::Line;
use gamehouse_core::{Board, Engine, Quoted, Refusal};

use super::player::{Patience, Player};
use crate::analysis::{Analyst, Finding};
use crate::protocol::hub::words::read_move;
use crate::records::Opening;
use crate::records::tournament::Contestant;

const PATIENCE: Patience =
    Patience { startup: Duration::from_secs(60), ready: Duration::from_secs(60), quit: Duration::from_secs(1) };
/// Any fixed seed lets an analysis repeat.
const SEED: u32 = 1;

/// A running engine, described as in a tournament. Dropping it ends the program.
pub struct OutsideAnalyst {
    player: Player<'static>,
    name: Quoted,
}

impl OutsideAnalyst {
    /// Starts the engine for the game that `board` is of, under that board's rules.
    pub fn start(contestant: Contestant, board: &dyn Engine) -> Result<Self, Refusal> {
        if contestant.tc.is_some() {
            return Err("an analysis has no clock, so the engine takes st=, depth= or nodes=, and no tc=".into());
        }
        let (about, name) = (board.about(), Quoted::from(contestant.name.as_str()));
        let changed = about.rules.iter().filter(|rule| board.options().get(rule) != rule.default());
        let rules: BTreeMap<_, _> = changed.map(|rule| (rule.name.to_owned(), board.options().text(rule))).collect();
        Ok(Self { player: Player::start_for(Cow::Owned(contestant), about.name, &rules, PATIENCE)?, name })
    }

    fn failure(&self, cause: &str) -> Refusal {
        format!("engine {}: {cause}", self.name).into()
    }
}

impl Analyst for OutsideAnalyst {
    fn new_game(&mut self) -> Result<(), Refusal> {
        self.player.new_game(SEED).map_err(|fault| self.failure(&fault.why))
    }

    fn search(
        &mut self,
        board: &dyn Board,
        start: &str,
        moves: &[String],
        only: Option<&str>,
    ) -> Result<Finding, Refusal> {
        let position = Opening { start: Some(start.to_owned()), moves: moves.join(" ") }.position_line();
        let answer = self.player.choose_among(&position, &[None], 0, only.as_slice());
        let (choice, _) = answer.map_err(|fault| self.failure(&fault.why))?;
        let token = match &self.player.hub {
            Some(game) => read_move(board, game.hub, &choice.token)?,
            None => choice.token,
        };
        let scoreless = || self.failure("it gave a move with no score; if that came from its book, turn the book off");
        let line = choice.lines.into_iter().next().ok_or_else(scoreless)?;
        let is_its_line = line.pv.first() == Some(&token);
        Ok(Finding {
            line: if is_its_line { line } else { Line { pv: vec![token], ..line } },
            depth: choice.depth.unwrap_or(0),
            steady_from: choice.steady_from_ms.filter(|_| is_its_line).map(Duration::from_millis),
        })
    }
}
