//! Tic-tac-toe: three in a row on a grid of nine squares.

mod encoding;
mod error;
mod notation;
mod picture;
mod position;
mod search;
mod solve;
mod view;

use arrayvec::ArrayVec;
use error::Error;
use gamehouse_core::options::Options;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::solve::{Request, Solution};
use gamehouse_core::{About, Entry, Game, Picture, Player, Random, Refusal, Scores, engine_for, mix, with_cpu};
use gamehouse_search::alphabeta::AlphaBeta;
use position::{Position, Squares};

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(TicTacToe::ABOUT, engine_for::<TicTacToe>);

/// The game. It has no options.
#[derive(Clone, Copy, Debug)]
pub struct TicTacToe;

impl Game for TicTacToe {
    type Position = Position;
    /// The one square to mark.
    type Move = Squares;
    type Moves = ArrayVec<Squares, 9>;
    type Error = Error;
    type Searcher = AlphaBeta<Self>;

    const ABOUT: About = About {
        name: "tictactoe",
        aliases: &["noughts-and-crosses", "ttt"],
        summary: "three in a row on nine squares; perfect play from a table of all positions",
        instructions: "Take turns to mark a square. Three of your marks in a row, a column or a diagonal win. Type \
            a square, such as `b2`.",
        read_drop_fen: Some(notation::from_drop_fen),
        centi_per_log_odds: 20.0,
        perft_depth: 9,
        bench_depth: 6,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 8;

    fn new(_options: &Options) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self) -> Position {
        Position::default()
    }

    #[inline(always)]
    fn mover(&self, position: &Position) -> Player {
        position.mover()
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Self::Moves) {
        moves.extend(position.playable().cells());
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        position.playable().count().into()
    }

    #[inline(always)]
    fn after(&self, position: &Position, square: Squares) -> Position {
        position.after(square)
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Scores> {
        position.playable().is_empty().then(|| position.final_scores())
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        mix([u64::from(position.own.bits()) << u16::BITS | u64::from(position.enemy.bits())])
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        notation::parse_position(text)
    }

    fn spell_position(&self, position: &Position) -> String {
        notation::spell_position(position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Squares, Error> {
        notation::parse_move(position, text)
    }

    fn spell_move(&self, _position: &Position, square: Squares) -> String {
        notation::spell_square(square)
    }

    fn solve(&self, position: &Position, request: &Request<'_>) -> Result<Solution<Squares>, Refusal> {
        Ok(solve::solve(*position, request))
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(position)
    }

    fn playout(&self, start: &Position, random: &mut Random) -> Scores {
        with_cpu!(|cpu| {
            let mut position = *start;
            for choices in (1..=start.vacant().count() as usize).rev() {
                if position.enemy.has_line() {
                    break;
                }
                let square = cpu.nth_one(position.vacant().bits().into(), random.below(choices) as u32);
                position = position.after(Squares::from_bits_retain(square as u16));
            }
            position.final_scores()
        })
    }
}
