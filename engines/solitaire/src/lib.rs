//! Peg solitaire on the English board: a puzzle for one, or a game of last jump for two.

mod bitboard;
mod encoding;
mod error;
mod eval;
mod moves;
mod notation;
mod picture;
mod position;
mod search;
mod solve;
mod view;

use arrayvec::ArrayVec;
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::solve::{Request, Solution};
use gamehouse_core::{About, Entry, Game, Picture, Player, Refusal, Scores, engine_for, mix};

use crate::bitboard::Holes;
pub use crate::error::Error;
pub use crate::moves::Jump;
use crate::position::Aim;
pub use crate::position::Position;
pub use crate::search::Solver;

const PLAYERS: OptionSpec = OptionSpec::number("Players", 1, 1, 2, "players in the start position");
const HOLE: OptionSpec = OptionSpec::text("Hole", "d4", "the hole that starts empty, where the last peg must end");

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(Solitaire::ABOUT, engine_for::<Solitaire>);

/// The game, with its start position chosen.
#[derive(Clone, Copy, Debug)]
pub struct Solitaire {
    start: Position,
}

impl Game for Solitaire {
    type Position = Position;
    type Move = Jump;
    type Moves = ArrayVec<Jump, { moves::MAX_JUMPS }>;
    type Error = Error;
    type Searcher = Solver;

    const ABOUT: About = About {
        name: "solitaire",
        aliases: &["peg-solitaire"],
        summary: "Peg solitaire; beam search for one player, alpha-beta for two, and an exact solver",
        instructions: "Jump a peg over its neighbour into an empty hole, along a row or a column, and take the \
            jumped peg off. Alone, end with one peg in the hole that began empty. With two players, \
            whoever cannot jump loses. Type a jump as its two holes, such as `d2 d4`.",
        rules: &[PLAYERS, HOLE],
        score_unit: "pegs",
        perft_depth: 11,
        bench_depth: 12,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 5;

    fn new(options: &Options) -> Result<Self, Error> {
        let hole = notation::parse_hole(&options.text(&HOLE))?;
        let aim = if options.number(&PLAYERS) == 1 { Aim::LastPegIn(hole) } else { Aim::LastJump { turn: 0 } };
        Ok(Self { start: Position { pegs: Holes::BOARD - hole.alone(), aim } })
    }

    fn start(&self) -> Position {
        self.start
    }

    #[inline(always)]
    fn players(&self, position: &Position) -> usize {
        if position.goal().is_some() { 1 } else { 2 }
    }

    #[inline(always)]
    fn mover(&self, position: &Position) -> Player {
        position.turn()
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Self::Moves) {
        moves::for_each(position.pegs, |jump| moves.push(jump));
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        moves::count(position.pegs).into()
    }

    #[inline(always)]
    fn after(&self, position: &Position, jump: Jump) -> Position {
        position.after(jump)
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Scores> {
        (moves::count(position.pegs) == 0).then(|| match position.goal() {
            Some(goal) => Scores::points(0, f64::from(position.pegs == goal.alone()), 1),
            None => Scores::win(1 - position.turn(), 2),
        })
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        // No goal is in a corner, so a turn cannot be taken for one. The top byte holds no pegs.
        let aim = position.goal().map_or(position.turn(), |goal| goal.index());
        mix([position.pegs.bits() | (aim as u64) << 56])
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        text.parse()
    }

    fn spell_position(&self, position: &Position) -> String {
        position.to_string()
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Jump, Error> {
        notation::parse_jump(position.pegs, text)
    }

    fn parse_written(&self, position: &Position, text: &str) -> Result<Jump, Error> {
        notation::parse_written(position.pegs, text)
    }

    fn spell_move(&self, _position: &Position, jump: Jump) -> String {
        jump.to_string()
    }

    fn solve(&self, position: &Position, request: &Request<'_>) -> Result<Solution<Jump>, Refusal> {
        solve::solve(self, position, request)
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(position)
    }

    fn count_leaves(&self, position: &Position, depth: u32) -> u64 {
        moves::count_leaves(position.pegs, depth)
    }
}
