//! From a request for a move to the answer: levels, dice, and the spelling of reports.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Answer, Draws, Listable, Typed, board};
use crate::options::{LEVEL, MOVE_OVERHEAD, MULTI_PV, THREADS};
use crate::search::{Control, Handicap, Limits, Line, Report, Signals};
use crate::{Game, Job, Random, Refusal, Searcher, mix, random_move};

impl<G: Listable> Typed<G> {
    pub(super) fn think(
        &mut self,
        limits: &Limits,
        only: &[&str],
        signals: &Signals,
        listener: &(dyn Fn(&Report) + Sync),
    ) -> Result<Answer, Refusal> {
        let mut moves = self.playable();
        if moves.is_empty() {
            return Ok(Answer::default());
        }
        let position = *self.current();
        let is_chance = self.game.is_chance(&position);
        let is_forced = moves.len() == 1;
        if !only.is_empty() && !is_chance {
            let read = |token: &&str| self.read_move(&self.history, token);
            let allowed: Vec<G::Move> = only.iter().map(read).collect::<Result<_, _>>()?;
            moves.retain(|legal| allowed.contains(legal));
        }

        let seed = mix([self.options.seed(), self.game.key(&position), self.history.len() as u64]);
        let mut random = Random::new(seed);
        let level = self.options.number(&LEVEL) as usize;
        let mut limits = limits.clone();
        if level == 0 && !is_chance {
            // Level 0 plays a random move. Search one node to get a score for it.
            (moves, limits.depth, limits.nodes) = (vec![random.pick(&moves)], Some(1), Some(1));
        }
        let searcher = Self::ready(&mut self.searcher, &self.options)?;
        let handicap = searcher.handicap(level.max(1), &position);
        if let Some(handicap) = handicap {
            limits = handicap.restrict(&limits);
        }

        let overhead = Duration::from_millis(self.options.number(&MOVE_OVERHEAD));
        let mut control = Control::new(&limits, signals, overhead, G::Searcher::MOVES_AHEAD);
        if is_forced || (is_chance && limits.clock.is_some()) {
            control.hurry();
        }
        let shown = self.options.number(&MULTI_PV) as usize;
        let speller = Speller { game: &self.game, history: &self.history, lines: shown };
        let reported_nodes = AtomicU64::new(u64::MAX);
        let job = Job {
            game: &self.game,
            position: &position,
            earlier: &self.history[..self.history.len() - 1],
            moves: &moves,
            lines: shown.max(handicap.map_or(1, |handicap| handicap.candidates)).min(moves.len()),
            threads: if handicap.is_some() || control.is_brief() { 1 } else { self.options.number(&THREADS) as usize },
            handicap,
            seed,
            control: &control,
            listener: &|report| {
                reported_nodes.store(report.nodes, Relaxed);
                listener(&speller.report(report));
            },
        };
        let mut report = searcher.search(&job);

        let choose =
            |handicap: Handicap| handicap.choose(&report.lines, &searcher.instincts(&job, &report.lines), &mut random);
        let chosen = handicap.map_or(0, choose);
        report.lines[..=chosen].rotate_right(1);
        let report = speller.report(&report);
        if chosen != 0 || report.nodes != reported_nodes.into_inner() {
            listener(&report);
        }
        let mut pv = if is_chance { vec![self.roll_among(&moves)] } else { report.lines[0].pv.clone() }.into_iter();
        Ok(Answer { best: pv.next(), ponder: pv.next(), report: Some(report) })
    }

    pub(super) fn roll_among(&mut self, rolls: &[G::Move]) -> String {
        let mut dice = self.dice.take().unwrap_or_else(|| Random::new(self.options.seed()));
        let roll = random_move(&self.game, self.current(), rolls, &mut dice);
        self.dice = Some(dice);
        self.game.spell_move(self.current(), roll)
    }
}

struct Speller<'a, G: Game> {
    game: &'a G,
    history: &'a [G::Position],
    lines: usize,
}

impl<G: Game> Speller<'_, G> {
    fn report(&self, report: &Report<G::Move>) -> Report {
        report.with_lines(report.lines.iter().take(self.lines).map(|line| self.line(line)).collect())
    }

    /// Spells a line as far as the game lasts, since a search may look past a draw.
    fn line(&self, line: &Line<G::Move>) -> Line {
        let last = self.history.len() - 1;
        let mut position = self.history[last];
        let mut history = self.history[last.saturating_sub(self.game.reversible_plies(&position))..].to_vec();
        let mut tokens = Vec::with_capacity(line.pv.len());
        for &legal in &line.pv {
            tokens.push(self.game.spell_move(&position, legal));
            position = self.game.after(&position, legal);
            history.push(position);
            if board::verdict(self.game, &history, Draws::ByRule).is_some() {
                break;
            }
        }
        line.with_pv(tokens)
    }
}
