//! Checkers, or English draughts.

mod book;
mod encoding;
mod error;
mod eval;
mod moves;
mod notation;
mod perft;
mod picture;
mod position;
mod search;
mod squares;
mod tables;
mod train;
mod view;

use std::cmp::Ordering;

use error::Error;
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::solve::{Request, Solution};
use gamehouse_core::{
    About, Entry, Game, Picture, Player, Random, Refusal, Scores, engine_for, random_playout, with_cpu,
};
use gamehouse_search::alphabeta::AlphaBeta;
use moves::{Move, Moves};
use position::Position;

const FORCED_CAPTURE: OptionSpec =
    OptionSpec::flag("ForcedCapture", true, "a player who can jump must; if false, jumping is optional");
const BLOCKED_TIE_BREAK: OptionSpec =
    OptionSpec::flag("BlockedTieBreak", false, "when two equal armies are both blocked, the one with more kings wins");

/// Forty moves each with no capture and no man's move draw the game.
const QUIET_PLIES_TO_DRAW: u8 = 80;

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(Checkers::ABOUT, engine_for::<Checkers>);

/// The game under one set of rules.
#[derive(Clone, Copy, Debug)]
pub struct Checkers {
    forced_capture: bool,
    blocked_tie_break: bool,
}

impl Checkers {
    const STANDARD: Self = Self { forced_capture: true, blocked_tie_break: false };

    /// The scores when the player to move cannot.
    fn blocked_scores(&self, position: &Position) -> Scores {
        let is_tie = position.is_deadlock();
        let kings_lead = (position.own & position.kings).count().cmp(&(position.enemy & position.kings).count());
        match if self.blocked_tie_break && is_tie { kings_lead } else { Ordering::Less } {
            Ordering::Greater => Scores::win(position.mover(), 2),
            Ordering::Equal => Scores::draw(2),
            Ordering::Less => Scores::win(1 - position.mover(), 2),
        }
    }
}

impl Game for Checkers {
    type Position = Position;
    type Move = Move;
    type Moves = Moves;
    type Error = Error;
    type Searcher = AlphaBeta<Self>;

    const ABOUT: About = About {
        name: "checkers",
        aliases: &["draughts", "english-draughts", "american-checkers"],
        summary: "English draughts on 8 by 8; alpha-beta over a self-taught net, with endgame tables",
        instructions: "Men step diagonally forward, and become kings, which also go backward, on the far row. \
            Capture by jumping over a piece; a run of jumps must be finished. Whoever cannot \
            move loses. A third repetition, or forty moves each with only kings stepping, is a draw. \
            Type a step as `11-15` and a jump as `9x18x27`.",
        rules: &[FORCED_CAPTURE, BLOCKED_TIE_BREAK],
        settings: search::SETTINGS,
        trainings: train::TRAININGS,
        ballots: Some(book::ballots),
        record_extension: Some("pdn"),
        game_type: Some("21"),
        sides: &notation::SIDES,
        hub: Some(notation::HUB),
        centi_per_log_odds: eval::VALUE_PER_OUTPUT as f64,
        score_unit: "men",
        perft_depth: 12,
        bench_depth: 14,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 5;

    fn new(options: &Options) -> Result<Self, Error> {
        Ok(Self { forced_capture: options.flag(&FORCED_CAPTURE), blocked_tie_break: options.flag(&BLOCKED_TIE_BREAK) })
    }

    fn start(&self) -> Position {
        Position::START
    }

    #[inline(always)]
    fn mover(&self, position: &Position) -> Player {
        position.mover()
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Moves) {
        position.generate(self.forced_capture, moves);
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        position.count_moves(self.forced_capture)
    }

    #[inline(always)]
    fn after(&self, position: &Position, legal: Move) -> Position {
        position.after(legal.ends(), legal.captured())
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Scores> {
        (!position.can_move()).then(|| self.blocked_scores(position))
    }

    #[inline(always)]
    fn is_drawn(&self, position: &Position) -> bool {
        position.quiet_plies >= QUIET_PLIES_TO_DRAW
    }

    #[inline(always)]
    fn reversible_plies(&self, position: &Position) -> usize {
        position.quiet_plies.into()
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    /// The count of quiet plies starts again, so that no position from before the pass counts toward a repetition.
    fn null_move(&self, position: &Position) -> Option<Position> {
        let mut next = position.passed();
        next.quiet_plies = 0;
        Some(next)
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        notation::parse_position(text)
    }

    fn spell_position(&self, position: &Position) -> String {
        notation::spell_position(position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        notation::parse_move(position, &self.moves(position), text)
    }

    fn spell_move(&self, _position: &Position, legal: Move) -> String {
        notation::spell_move(legal)
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(position)
    }

    fn parse_written(&self, position: &Position, text: &str) -> Result<Move, Error> {
        notation::parse_written(position, &self.moves(position), text)
    }

    fn solve(&self, position: &Position, request: &Request<'_>) -> Result<Solution<Move>, Refusal> {
        tables::solve(self, position, request)
    }

    fn missing_tables(&self, position: &Position) -> Option<u64> {
        tables::missing(self, position)
    }

    fn count_leaves(&self, position: &Position, depth: u32) -> u64 {
        if self.forced_capture {
            with_cpu!(|cpu| perft::count::<true>(cpu, position, depth))
        } else {
            with_cpu!(|cpu| perft::count::<false>(cpu, position, depth))
        }
    }

    /// They are all openings, so that the count does not depend on which endgame tables a machine has.
    fn bench_positions(&self) -> Vec<Position> {
        let mut random = Random::new(1);
        let mut step = |position: Position| self.after(&position, random.pick(&self.moves(&position)));
        (0..16).map(|_| (0..4).fold(self.start(), |position, _| step(position))).collect()
    }

    fn playout(&self, position: &Position, random: &mut Random) -> Scores {
        with_cpu!(|_cpu| random_playout(self, position, random))
    }
}
