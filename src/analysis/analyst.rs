//! An outside engine's part in an analysis.

use std::time::{Duration, Instant};

use gamehouse_core::search::{Line, Report, Score};
use gamehouse_core::{Board, Engine, Quoted, Refusal};

/// An engine that judges in place of ours, under limits of its own.
pub trait Analyst {
    /// Forgets what earlier searches learned.
    fn new_game(&mut self) -> Result<(), Refusal>;

    /// Searches the board's position, which some moves from `start` lead to. If it can, it keeps to the move `only`.
    fn search(
        &mut self,
        board: &dyn Board,
        start: &str,
        moves: &[String],
        only: Option<&str>,
    ) -> Result<Finding, Refusal>;
}

/// The end of one search.
#[derive(Clone, Debug)]
pub struct Finding {
    /// It begins with the move that was chosen.
    pub line: Line,
    pub depth: u32,
    /// The time from which that move stayed the best, if that is known.
    pub steady_from: Option<Duration>,
}

/// An analyst and a board, with the start and the moves that lead to the board's position.
pub struct Consultation<'a> {
    pub analyst: &'a mut dyn Analyst,
    pub board: &'a mut dyn Engine,
    pub start: &'a str,
    pub moves: &'a [String],
}

impl Consultation<'_> {
    /// The best line, or the one that begins with `only`. Its moves are legal and spelt canonically.
    pub fn search(&mut self, only: Option<&str>) -> Result<Finding, Refusal> {
        let finding = self.analyst.search(self.board, self.start, self.moves, only)?;
        let finding = self.checked(finding)?;
        match only {
            Some(token) if finding.line.pv[0] != token => Ok(Finding { line: self.line_after(token)?, ..finding }),
            _ => Ok(finding),
        }
    }

    fn checked(&mut self, mut finding: Finding) -> Result<Finding, Refusal> {
        let given = std::mem::take(&mut finding.line.pv);
        finding.line.pv = given.iter().map_while(|token| self.board.play_human_notation(token).ok()).collect();
        for _ in &finding.line.pv {
            self.board.undo();
        }
        if finding.line.pv.is_empty() {
            let token = Quoted::from(given.first().map_or("", String::as_str));
            return Err(format!("the engine chose {token}, which is not legal in {}", self.board.position()).into());
        }
        finding.line.expect = finding.line.expect.filter(|expect| expect.len() == self.board.players());
        Ok(finding)
    }

    /// Hub has no way to keep a search to one move, and many engines ignore UCI's, so they are asked after the move.
    fn line_after(&mut self, token: &str) -> Result<Line, Refusal> {
        if self.board.players() != 2 || self.board.about().counts_points {
            return Err("in this game an engine must obey `go searchmoves` to judge a move".into());
        }
        let mover = self.board.turn().player();
        self.board.play(token)?;
        let line = self.reply(token, mover);
        self.board.undo();
        line
    }

    fn reply(&mut self, token: &str, mover: usize) -> Result<Line, Refusal> {
        let mut pv = vec![token.to_owned()];
        if let Some(scores) = self.board.scores() {
            let score = match scores.winner() {
                Some(winner) => Score::Mate(if winner == mover { 1 } else { -1 }),
                None => Score::Centi(0),
            };
            return Ok(Line { is_proven: true, ..Line::new(score, pv) });
        }
        let finding = self.analyst.search(self.board, self.start, &[self.moves, &pv].concat(), None)?;
        let mut reply = self.checked(finding)?.line;
        pv.append(&mut reply.pv);
        let score = match reply.score {
            score if self.board.turn().player() == mover => score,
            Score::Centi(centi) => Score::Centi(-centi),
            Score::Mate(moves @ 1..) => Score::Mate(-moves),
            Score::Mate(moves) => Score::Mate(1 - moves),
        };
        Ok(Line { score, pv, ..reply })
    }
}

/// An analyst's best line for the board's position, where a player is to choose.
pub fn consult(analyst: &mut dyn Analyst, board: &mut dyn Engine) -> Result<Report, Refusal> {
    if !board.chances().is_empty() {
        return Err("the dice are to be rolled, and an outside engine judges only moves".into());
    }
    analyst.new_game()?;
    let (start, started) = (board.position(), Instant::now());
    let Finding { line, depth, .. } = Consultation { analyst, board, start: &start, moves: &[] }.search(None)?;
    Ok(Report {
        depth,
        seldepth: None,
        nodes: 0,
        time: started.elapsed(),
        hashfull: None,
        tbhits: None,
        lines: vec![line],
    })
}
