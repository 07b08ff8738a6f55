//! Another engine outside a tournament, for a front end that seats it or asks its opinion.

use std::borrow::Cow;

use gamehouse_core::search::Report;
use gamehouse_core::{Answer, Board, Engine, Quoted, Refusal};

use super::conduct::Conduct;
use super::player::Player;
use super::replies::{Choice, Retention};
use crate::protocol::hub::words::read_move;
use crate::records::Opening;
use crate::records::tournament::Contestant;
use crate::session::RunningClock;

/// A running engine. Dropping it ends the process.
pub struct Program {
    name: Quoted,
    pub(super) player: Player<'static>,
}

impl Program {
    /// Starts it for a board's game and rules, and waits until it is ready.
    pub fn start(contestant: Contestant, board: &dyn Engine) -> Result<Self, Refusal> {
        let rules = crate::games::changed_rules(board).into_iter().collect();
        let name = Quoted::from(contestant.name.as_str());
        let (contestant, game) = (Cow::Owned(contestant), board.about().name);
        Ok(Self { name, player: Player::start_for(contestant, game, &rules, &Conduct::default(), Retention::usual())? })
    }

    /// Readies it for a game. If it has a `Seed`, it gets this one.
    pub fn new_game(&self, seed: u32) -> Result<(), Refusal> {
        self.player.new_game(seed, &[]).map_err(|fault| self.failure(&fault.why))
    }

    /// Its legal move on a board that `history` leads to, with a report if it gave a score. `clocks` has one for each
    /// seat. After an error it is of no more use.
    pub fn search(
        &self,
        board: &dyn Board,
        history: &Opening,
        clocks: &[Option<RunningClock>],
    ) -> Result<Answer, Refusal> {
        let (Choice { token: given, depth, mut lines, .. }, time) = self
            .player
            .choose(&history.position_line(), clocks, board.turn().player())
            .map_err(|fault| self.failure(&fault.why))?;
        let token = match &self.player.hub {
            Some(game) => read_move(board, game.hub, &given),
            None if board.moves().contains(&given) => Ok(given.clone()),
            None => board.read_written(&given),
        };
        let token = token.map_err(|cause| self.failure(&format!("bestmove {given:?}: {cause}")))?;
        if let Some(best) = lines.first_mut().filter(|best| best.pv.first() != Some(&token)) {
            best.pv = vec![token.clone()];
        }
        let depth = depth.unwrap_or(0);
        let report = Report { depth, seldepth: None, nodes: 0, time, hashfull: None, tbhits: None, lines };
        Ok(Answer { best: Some(token), ponder: None, report: (!report.lines.is_empty()).then_some(report) })
    }

    pub(super) fn failure(&self, why: &str) -> Refusal {
        format!("engine {}: {why}", self.name).into()
    }
}
