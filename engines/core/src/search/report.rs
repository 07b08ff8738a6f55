//! What a search found.

use std::time::Duration;

use serde::Serialize;

use crate::{Player, Scores};

/// What a position is worth to the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of the game's unit: a pawn, a man, a stone, a step or a point of equity.
    Centi(i32),
    /// A forced win in so many of the player's moves; zero or less for a forced loss.
    Mate(i32),
}

impl Score {
    /// A number that orders scores, with forced results far outside the others.
    pub fn rank(self) -> i32 {
        const FORCED: i32 = 100_000;
        const PER_MOVE: i32 = 100;
        match self {
            Self::Centi(centi) => centi,
            Self::Mate(moves) if moves > 0 => FORCED - moves * PER_MOVE,
            Self::Mate(moves) => -FORCED - moves * PER_MOVE,
        }
    }
}

/// One line of play and its worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Line<M = String> {
    pub score: Score,
    /// In a game of points, the score in whole points, not rounded.
    pub equity: Option<f64>,
    /// Each player's expected score, in games with dice or with more than two players.
    pub expect: Option<Scores>,
    /// The standard error of the equity or else of the mover's expected score, where it was sampled.
    pub stderr: Option<f64>,
    /// The mover's chances to win, draw and lose, in thousandths.
    pub wdl: Option<[u32; 3]>,
    /// In backgammon, the figures behind the equity.
    pub odds: Option<Odds>,
    /// Whether a solver or a table proves its worth. A [`Score::Mate`] is proven whatever this says.
    pub is_proven: bool,
    pub pv: Vec<M>,
}

/// How a game of backgammon may end for the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Chances {
    pub win: f64,
    /// Gammons count backgammons too.
    pub win_gammon: f64,
    pub win_backgammon: f64,
    pub lose_gammon: f64,
    pub lose_backgammon: f64,
}

/// The doubler's equities at a cube decision, a pass being 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CubeEquities {
    pub no_double: f64,
    pub double_take: f64,
    pub double_pass: f64,
}

/// The figures that a backgammon player reads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Odds {
    pub chances: Chances,
    /// The mover's equity if the cube is never turned again.
    pub cubeless: f64,
    /// In a match, the mover's chance to win it.
    pub match_chance: Option<f64>,
    /// At a cube decision, whichever player makes it.
    pub cube: Option<CubeEquities>,
    /// The games that were played out for these figures, or 0 if they come from a search.
    pub games: u32,
}

impl<M> Line<M> {
    /// A line with only a score.
    pub fn new(score: Score, pv: Vec<M>) -> Self {
        Self { score, equity: None, expect: None, stderr: None, wdl: None, odds: None, is_proven: false, pv }
    }

    /// A line worth some expected scores. Its score runs from -100 for a sure loss to 100 for a sure win.
    pub fn expecting(expect: Scores, mover: Player, pv: Vec<M>) -> Self {
        let score = Score::Centi((200.0 * expect[mover] - 100.0).round() as i32);
        Self { expect: Some(expect), ..Self::new(score, pv) }
    }

    /// The same worth with other moves.
    pub fn with_pv<N>(&self, pv: Vec<N>) -> Line<N> {
        let Self { score, equity, expect, stderr, wdl, odds, is_proven, .. } = *self;
        Line { score, equity, expect, stderr, wdl, odds, is_proven, pv }
    }
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Report<M = String> {
    pub depth: u32,
    /// The longest line looked at.
    pub seldepth: Option<u32>,
    /// In a Monte-Carlo search a node is one simulation.
    pub nodes: u64,
    pub time: Duration,
    /// How full the hash table is, in thousandths.
    pub hashfull: Option<u32>,
    /// Positions found in endgame tables.
    pub tbhits: Option<u64>,
    /// The best line first.
    pub lines: Vec<Line<M>>,
}

impl<M> Report<M> {
    /// The same figures with other lines.
    pub fn with_lines<N>(&self, lines: Vec<Line<N>>) -> Report<N> {
        let Self { depth, seldepth, nodes, time, hashfull, tbhits, .. } = *self;
        Report { depth, seldepth, nodes, time, hashfull, tbhits, lines }
    }
}
