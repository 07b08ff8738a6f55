//! Going through a game.

use gamehouse_core::formats::transcript::Leg;
use gamehouse_core::search::{Limits, Line, Score, Signals};
use gamehouse_core::{Draws, Engine, Refusal, Scores};

use super::analyst::{Analyst, Consultation, Finding};
use super::evaluation::{Cube, Evaluation};
use super::grade::Grade;
use super::verdict::{Better, Choice, Moves, Verdict};
use super::worth::proven_share;
use super::{accuracy, luck, words};
use crate::records::{NULL_MOVE, Played, is_roll, play_ply};

/// A search is told at least so many of the plies before it, and at most twice as many, so that a ply costs the same
/// however long the game is. That is more than any rule of repetition needs.
const REMEMBERED_PLIES: usize = 200;
const MAX_LINE_PLIES: usize = 10;

/// Our engine, and what each of its searches may spend.
pub struct Judge<'a> {
    pub engine: &'a mut dyn Engine,
    pub limits: &'a Limits,
    pub interrupt: &'a Signals,
}

impl Judge<'_> {
    /// Goes through a game whose moves are known to be legal, calling `on_ply` after each.
    pub fn game(&mut self, leg: &Leg, on_ply: impl Fn()) -> Result<Vec<Verdict>, Refusal> {
        self.game_by(None, leg, on_ply)
    }

    /// Like [`Judge::game`], but an outside engine judges the moves if one is given. Ours still measures the luck.
    pub fn game_by(
        &mut self,
        analyst: Option<&mut dyn Analyst>,
        leg: &Leg,
        on_ply: impl Fn(),
    ) -> Result<Vec<Verdict>, Refusal> {
        self.engine.new_game();
        self.engine.prepare()?;
        self.engine.judge_draws(Draws::ByGui);
        self.engine.set_position(leg.start.as_deref(), &[])?;
        let mut walk = Walk {
            start: self.engine.position(),
            moves: Vec::new(),
            next_start: None,
            first_chances: None,
            number: self.engine.move_number(),
            engine: self.engine,
            limits: self.limits,
            analyst: analyst.map(|analyst| analyst as &mut dyn Analyst),
        };
        if let Some(analyst) = &mut walk.analyst {
            analyst.new_game()?;
        }
        let mut verdicts = Vec::new();
        for ply in &leg.plies {
            self.interrupt.go_on()?;
            verdicts.push(walk.ply(&ply.token)?);
            on_ply();
        }
        accuracy::weigh(&mut verdicts);
        if let Some(start) = walk.first_chances {
            luck::in_chances(&start, &mut verdicts);
        }
        Ok(verdicts)
    }
}

/// A game that is being gone through.
struct Walk<'a> {
    engine: &'a mut dyn Engine,
    limits: &'a Limits,
    analyst: Option<&'a mut dyn Analyst>,
    /// This position and `moves` lead to the engine's position.
    start: String,
    moves: Vec<String>,
    /// The position after [`REMEMBERED_PLIES`] of those moves.
    next_start: Option<String>,
    number: u32,
    /// The players' chances before the first roll, unless the game counts points.
    first_chances: Option<Scores>,
}

impl Walk<'_> {
    fn ply(&mut self, token: &str) -> Result<Verdict, Refusal> {
        let (number, mover) = (self.number, self.engine.turn().player());
        let about = self.engine.about();
        let (mut evaluation, mut choice, mut luck) = (None, None, [0.0; 2]);
        if is_roll(self.engine.turn(), token) {
            if about.counts_points {
                luck = luck::in_points(self.engine, token)?;
            } else if self.first_chances.is_none() {
                self.first_chances = self.outlook()?.expect;
            }
        } else if token != NULL_MOVE {
            let (best, played) = self.lines(token)?;
            let after = Evaluation::after(self.engine, &played);
            if self.engine.moves().len() > 1 {
                choice = Some(self.choice(&best, &played, after.standing)?);
            }
            evaluation = Some(after);
        }
        let Played { written, player, is_roll } = play_ply(self.engine, token)?;
        if !about.has_choices {
            let outlook = self.outlook()?;
            evaluation = Some(Evaluation::of(self.engine, &outlook));
        }
        let is_round_over = self.engine.turn().player() < mover || self.engine.players() == 1;
        self.number = self.number.saturating_add(u32::from(is_round_over));
        self.remember(token);
        let own_luck = if player == 0 { luck[1] } else { 0.0 - luck[1] };
        let (token, gains) = (token.to_owned(), Vec::new());
        Ok(Verdict { number, player, token, written, is_roll, evaluation, choice, luck: luck[0], own_luck, gains })
    }

    /// How the players stand where none of them has a move to choose.
    fn outlook(&mut self) -> Result<Line, Refusal> {
        match self.engine.scores() {
            Some(scores) => {
                Ok(Line { expect: Some(scores), is_proven: true, ..Line::new(Score::Centi(0), Vec::new()) })
            }
            None => self.engine.evaluate()?.ok_or_else(|| "the game is over".into()),
        }
    }

    fn remember(&mut self, token: &str) {
        if token == NULL_MOVE {
            // No protocol has a null move.
            (self.start, self.moves, self.next_start) = (self.engine.position(), Vec::new(), None);
            return;
        }
        self.moves.push(token.to_owned());
        if !self.moves.len().is_multiple_of(REMEMBERED_PLIES) {
            return;
        }
        if let Some(start) = self.next_start.replace(self.engine.position()) {
            let kept = self.moves.len() - REMEMBERED_PLIES;
            let moves: Vec<&str> = self.moves[kept..].iter().map(String::as_str).collect();
            // Play may reach a position that cannot be set up, and then the whole way to it is kept.
            if self.engine.set_position(Some(&start), &moves).is_ok() {
                self.start = start;
                self.moves.drain(..kept);
            }
        }
    }

    fn own_search(&mut self, only: Option<&str>, limits: &Limits) -> Result<Finding, Refusal> {
        let answer = self.engine.search(&limits.clone().analysing(), only.as_slice(), &Signals::default(), &|_| ())?;
        let mut report = answer.report.ok_or("the game is over")?;
        Ok(Finding { line: report.lines.swap_remove(0), depth: report.depth, steady_from: None })
    }

    fn search(&mut self, only: Option<&str>, limits: &Limits) -> Result<Finding, Refusal> {
        let Some(analyst) = &mut self.analyst else { return self.own_search(only, limits) };
        Consultation { analyst: *analyst, board: self.engine, start: &self.start, moves: &self.moves }.search(only)
    }

    fn search_both(&mut self, token: &str, limits: &Limits) -> Result<(Finding, Finding), Refusal> {
        let best = self.search(None, limits)?;
        let played = if best.line.pv[0] == token { best.clone() } else { self.search(Some(token), limits)? };
        Ok((best, played))
    }

    /// The best line and the one that was played.
    fn lines(&mut self, token: &str) -> Result<(Line, Line), Refusal> {
        let (mut best, mut played) = self.search_both(token, self.limits)?;
        // The scores of a shallow alpha-beta search swing by as much as a mistake costs, so a deeper one must agree.
        let (steady_depth, mover) = (self.engine.about().bench_depth * 2 / 3, self.engine.turn().player());
        let is_shaky = |found: &Finding| {
            found.depth < steady_depth && found.line.expect.is_none() && proven_share(&found.line, mover).is_none()
        };
        if self.analyst.is_none()
            && (is_shaky(&best) || is_shaky(&played))
            && Grade::new(self.engine, &best.line, &played.line).severity.is_some()
        {
            (best, played) = self.search_both(token, &Limits::depth(steady_depth))?;
        }
        Ok((best.line, played.line))
    }

    fn choice(&mut self, best: &Line, played: &Line, standing: f64) -> Result<Choice, Refusal> {
        let grade = Grade::new(self.engine, best, played);
        let is_marked = grade.severity.is_some();
        let better = (grade.loss > 0.0 || is_marked).then(|| Better {
            token: best.pv[0].clone(),
            written: self.written(&best.pv[..1]).text,
            moves: self.written(&best.pv),
            evaluation: Evaluation::after(self.engine, best),
        });
        let mut refutation = Moves::default();
        if is_marked {
            self.engine.play(&played.pv[0])?;
            refutation = self.written(&played.pv[1..]);
            self.engine.undo();
        }
        let cube = self.cube(best)?;
        // Whoever types nothing at a cube decision just rolls.
        let just_rolls = self.engine.read_written("").is_ok_and(|token| token == played.pv[0]);
        let match_chance = |line: &Line| line.odds?.match_chance;
        Ok(Choice {
            remark: better
                .as_ref()
                .map_or_else(String::new, |better| grade.remark(self.engine, [best, played], &better.written)),
            better,
            loss: grade.loss,
            centi_loss: grade.centi_loss,
            match_loss: match_chance(best).zip(match_chance(played)).map(|(best, played)| (best - played).max(0.0)),
            mark: grade.mark(),
            flaw: grade.flaw,
            refutation,
            position: is_marked.then(|| self.engine.position()),
            is_decision: !just_rolls || grade.loss > 0.0 || cube.as_ref().is_none_or(Cube::is_close),
            cube,
            // Equity runs from -1 to 1 where a share runs from 0.
            accuracy: accuracy::of_move(if best.equity.is_some() { grade.loss / 2.0 } else { grade.loss }),
            volatility: 1.0,
            standing,
        })
    }

    fn written(&mut self, tokens: &[String]) -> Moves {
        words::moves(self.engine, &tokens[..tokens.len().min(MAX_LINE_PLIES)])
    }

    /// The protocols do not carry the three equities, so beside an outside engine they are ours.
    fn cube(&mut self, best: &Line) -> Result<Option<Cube>, Refusal> {
        if self.analyst.is_some() && self.engine.about().counts_points {
            return Ok(Cube::of(&self.own_search(None, &Limits::depth(1))?.line));
        }
        Ok(Cube::of(best))
    }
}
