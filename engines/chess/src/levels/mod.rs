//! Playing below full strength, by level or by rating, in the way that a person does.

mod instinct;
mod repertoire;

use gamehouse_core::search::Handicap;
pub use instinct::instinct;
pub use repertoire::opening_move;

use crate::Position;
use crate::board::Board;
use crate::exchange::worth;
use crate::types::{Color, Role};

pub const LEVELS: [Handicap; 9] = [
    Handicap::new(1, 2000, 40, 160.0),
    Handicap::new(1, 2000, 20, 80.0),
    Handicap::new(2, 3000, 12, 50.0),
    Handicap::new(3, 5000, 8, 32.0),
    Handicap::new(4, 8000, 6, 22.0),
    Handicap::new(5, 12_000, 4, 15.0),
    Handicap::new(7, 25_000, 4, 10.0),
    Handicap::new(9, 50_000, 3, 6.0),
    Handicap::new(12, 120_000, 2, 3.0),
];

/// Each level's rating on the scale of Stockfish 17.1's `UCI_Elo`. `scripts/measure elo` measures them again.
const RATINGS: [f64; 9] = [730.0, 1190.0, 1580.0, 1840.0, 2180.0, 2440.0, 2770.0, 3130.0, 3600.0];

/// Mating with a rook is drilled, so even a weak player does it without slips.
const TECHNIQUE: Handicap = Handicap::new(10, 30_000, 1, 0.0);
/// A lead in material from which the game is only to be finished.
const WON_LEAD: i32 = 400;
/// With such a lead, so many plies with no progress halve a level's errors.
const PLIES_TO_CONCENTRATE: f64 = 6.0;

/// A place among the levels, from 0 for the first.
#[derive(Clone, Copy)]
pub struct Strength(f64);

impl Strength {
    /// None is full strength.
    pub fn of_level(level: usize) -> Option<Self> {
        (level <= LEVELS.len()).then(|| Self((level - 1) as f64))
    }

    pub fn of_elo(elo: u64) -> Self {
        let elo = elo as f64;
        let below = RATINGS.partition_point(|&rating| rating <= elo).clamp(1, RATINGS.len() - 1) - 1;
        Self(below as f64 + ((elo - RATINGS[below]) / (RATINGS[below + 1] - RATINGS[below])).clamp(0.0, 1.0))
    }

    pub fn handicap(self, position: &Position) -> Handicap {
        let (usual, board) = (self.between_levels(), &position.board);
        if material(board, board.turn) - material(board, !board.turn) < WON_LEAD {
            return usual;
        }
        let faces_lone_king = !board.side(!board.turn).several();
        if faces_lone_king && self.0 >= 1.0 {
            return Handicap {
                depth: usual.depth.max(TECHNIQUE.depth),
                nodes: usual.nodes.max(TECHNIQUE.nodes),
                ..TECHNIQUE
            };
        }
        // Every move wins here, so errors that follow the score would wander until the game is drawn.
        let stalling = f64::from(position.halfmoves) / PLIES_TO_CONCENTRATE;
        Handicap { depth: usual.depth + stalling as u32, temperature: usual.temperature / (1.0 + stalling), ..usual }
    }

    fn between_levels(self) -> Handicap {
        let (weaker, stronger) = (LEVELS[self.0.floor() as usize], LEVELS[self.0.ceil() as usize]);
        let between =
            |part: fn(&Handicap) -> f64| part(&weaker) * (part(&stronger) / part(&weaker)).powf(self.0.fract());
        Handicap {
            depth: between(|level| level.depth.into()).round() as u32,
            nodes: between(|level| level.nodes as f64).round() as u64,
            candidates: between(|level| level.candidates as f64).round() as usize,
            temperature: between(|level| level.temperature),
        }
    }
}

fn material(board: &Board, color: Color) -> i32 {
    Role::ALL.into_iter().map(|role| worth(role) * (board.all(role) & board.side(color)).count() as i32).sum()
}
