//! Following another engine's search while it runs.

use std::time::{Duration, Instant};

use gamehouse_core::options::MULTI_PV;
use gamehouse_core::search::Report;
use gamehouse_core::{Board, Refusal};

use super::process::NoReply;
use super::program::Program;
use super::replies::{Choice, Reply};
use crate::protocol::hub::words::read_move;
use crate::records::Opening;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

impl Program {
    /// Searches a board that `history` leads to, for so many lines if the engine has `MultiPV`. Ten times a second
    /// `listener` gets its report, if there is a new one, and says whether to go on. The process ends with the search.
    pub fn analyse(
        self,
        board: &dyn Board,
        history: &Opening,
        lines: usize,
        mut listener: impl FnMut(Option<Report>) -> bool,
    ) -> Result<(), Refusal> {
        let hub = self.player.hub.as_ref().map(|game| game.hub);
        if hub.is_none() && self.player.has_option(MULTI_PV.name) {
            self.player.process.send(format!("setoption name {} value {lines}\n", MULTI_PV.name));
        }
        let began = Instant::now();
        let report = |Choice { token, depth, mut lines, .. }: Choice| {
            for line in &mut lines {
                line.expect = line.expect.filter(|expect| expect.len() == board.players());
                // Of a line in Hub's spelling, only the first move is kept.
                if let Some(hub) = hub {
                    line.pv = Vec::from_iter(read_move(board, hub, &token).ok());
                }
            }
            let (depth, time) = (depth.unwrap_or(0), began.elapsed());
            Report { depth, seldepth: None, nodes: 0, time, hashfull: None, tbhits: None, lines }
        };

        let (player, mut told) = (&self.player, Choice::default());
        let (request, within, if_late) = player.request(&history.position_line(), &[None], 0, &[]);
        player.process.send(request);
        let mut choice = loop {
            match player.process.wait(Instant::now() + POLL_INTERVAL, Reply::best) {
                Ok((choice, _)) => break choice,
                Err(NoReply::Late) if began.elapsed() < within => {}
                Err(no_reply) => return Err(self.failure(&player.fault(no_reply, if_late, "bestmove", within).why)),
            }
            let latest = player.process.choice_so_far();
            let is_news = latest != told && !latest.lines.is_empty();
            if !listener(is_news.then(|| report(latest.clone()))) {
                return Ok(());
            }
            told = latest;
        };
        let best = choice.lines.first_mut().ok_or_else(|| self.failure("it gave a move, but no score"))?;
        if best.pv.first() != Some(&choice.token) {
            best.pv = vec![choice.token.clone()];
        }
        listener(Some(report(choice)));
        Ok(())
    }
}
