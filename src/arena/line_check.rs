//! Playing through what an engine says, to find faults in it. The warnings begin with fastchess's words for them,
//! which Fishtest looks for.

use gamehouse_core::search::Score;
use gamehouse_core::{Draws, Engine, Refusal};

use super::replies::{Choice, InfoLine};
use crate::games::board_like;
use crate::games::chess_text::End;
use crate::records::Opening;

/// Follows a game on a board of its own.
pub struct LineChecker {
    board: Box<dyn Engine>,
    checks_mates: bool,
    /// Who gave a mate score for the last move, and the score.
    last_mate: Option<(usize, i32)>,
}

impl LineChecker {
    pub fn new(like: &dyn Engine, checks_mates: bool) -> Result<Self, Refusal> {
        let mut board = board_like(like)?;
        board.judge_draws(Draws::ByGui);
        Ok(Self { board, checks_mates, last_mate: None })
    }

    pub fn begin(&mut self, opening: &Opening) -> Result<(), Refusal> {
        self.last_mate = None;
        opening.set_up(self.board.as_mut())
    }

    pub fn play(&mut self, token: &str) -> Result<(), Refusal> {
        self.board.play(token).map(drop)
    }

    /// The first fault in a search of the board's position.
    pub fn fault(&mut self, choice: &Choice) -> Option<String> {
        let (mover, score) = (self.board.turn().player(), choice.lines.first().map(|line| line.score));
        let mate = if let Some(Score::Mate(moves)) = score { Some((mover, moves)) } else { None };
        if let Some(((other, theirs), (_, own))) = std::mem::replace(&mut self.last_mate, mate).zip(mate)
            && other != mover
            && theirs.signum() * own.signum() > 0
        {
            return Some(format!("Sign mismatch in mate scores {theirs} and {own}"));
        }
        if score.is_none() {
            return Some("No info line available to extract score".to_owned());
        }
        for info in &choice.every_line {
            if let Some(fault) = self.fault_in(info) {
                return Some(format!("{fault} (pv {})", info.line.pv.join(" ")));
            }
        }
        let last = choice.every_line.iter().rfind(|info| info.is_first).filter(|info| !info.is_bound)?;
        let is_other = *last.line.pv.first()? != choice.token;
        is_other.then(|| format!("Bestmove does not match beginning of last PV - move {}", choice.token))
    }

    fn fault_in(&mut self, info: &InfoLine) -> Option<String> {
        let (mut fault, mut played) = (None, 0);
        for token in &info.line.pv {
            fault = self.ending().map(|end| format!("PV continues after {end} - move {token}"));
            fault = fault.or_else(|| self.board.play(token).err().map(|_| format!("Illegal PV move - move {token}")));
            if fault.is_some() {
                break;
            }
            played += 1;
        }
        let fault = fault.or_else(|| self.fault_in_mate(info).map(str::to_owned));
        for _ in 0..played {
            self.board.undo();
        }
        fault
    }

    /// No search need notice that there is too little material.
    fn ending(&self) -> Option<&'static str> {
        self.board.scores()?;
        match End::of(self.board.as_ref()) {
            Some(End::Checkmate) => Some("checkmate"),
            Some(End::Stalemate) => Some("stalemate"),
            Some(End::FiftyMoves) => Some("fifty-move rule"),
            Some(End::Repetition) => Some("threefold repetition"),
            Some(End::Material) => None,
            None => Some("the end of the game"),
        }
    }

    /// The board stands at the line's end. Only where turns alternate does a mate score tell the plies.
    fn fault_in_mate(&self, InfoLine { line, is_bound, .. }: &InfoLine) -> Option<&'static str> {
        let Score::Mate(moves) = line.score else { return None };
        if !self.checks_mates || *is_bound || line.pv.is_empty() || !self.board.about().speaks_uci {
            return None;
        }
        let plies = 2 * moves.unsigned_abs() as usize - usize::from(moves > 0);
        match line.pv.len().cmp(&plies) {
            std::cmp::Ordering::Less => Some("Incomplete mating PV"),
            std::cmp::Ordering::Greater => Some("Too long mating PV"),
            _ if End::of(self.board.as_ref()) == Some(End::Checkmate) => None,
            _ => Some("Mating PV does not end with checkmate"),
        }
    }
}
