//! Dice race: two players claim the 21 rolls of two dice, and whoever claims more wins.

mod error;
mod moves;
mod notation;
mod picture;
mod position;
mod search;
mod solve;
mod view;

use arrayvec::ArrayVec;
use gamehouse_core::learning::Encodable;
use gamehouse_core::options::Options;
use gamehouse_core::solve::{Request, Solution, Survey};
use gamehouse_core::{About, Entry, Game, Picture, Player, Random, Refusal, Scores, engine_for, mix};
use gamehouse_search::montecarlo::MonteCarlo;

pub use crate::error::Error;
use crate::moves::Roll;
use crate::position::Position;

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(DiceRace::ABOUT, engine_for::<DiceRace>);

/// The game, which has no options.
#[derive(Clone, Copy, Debug)]
pub struct DiceRace;

/// Nobody chooses, so there is nothing to learn.
impl Encodable for DiceRace {}

impl Game for DiceRace {
    type Position = Position;
    type Move = Roll;
    type Moves = ArrayVec<Roll, { Roll::COUNT }>;
    type Error = Error;
    type Searcher = MonteCarlo<Self>;

    const ABOUT: About = About {
        name: "dicerace",
        aliases: &["dice-race"],
        summary: "Dice race for two; chances by Monte-Carlo sampling, or exactly",
        instructions: "Roll two dice, and put a marker on the space of that roll if it is empty. When all 21 are \
            filled, whoever has more of them wins. Press Enter to roll.",
        has_choices: false,
        perft_depth: 7,
        bench_depth: 8,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 5;

    fn new(_options: &Options) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self) -> Position {
        Position::START
    }

    fn mover(&self, position: &Position) -> Player {
        position.turn()
    }

    fn is_chance(&self, _position: &Position) -> bool {
        true
    }

    fn weight(&self, roll: Roll) -> u32 {
        roll.ways()
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Self::Moves) {
        if !position.is_full() {
            moves.extend(Roll::all());
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        if position.is_full() { 0 } else { Roll::COUNT as u64 }
    }

    #[inline(always)]
    fn after(&self, position: &Position, roll: Roll) -> Position {
        position.after(roll)
    }

    fn outcome(&self, position: &Position) -> Option<Scores> {
        position.majority().filter(|_| position.is_full()).map(|winner| Scores::win(winner, 2))
    }

    fn key(&self, position: &Position) -> u64 {
        mix([position.claimed(0).into(), position.claimed(1).into(), position.turn() as u64])
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        text.parse()
    }

    fn spell_position(&self, position: &Position) -> String {
        position.to_string()
    }

    fn parse_move(&self, _position: &Position, text: &str) -> Result<Roll, Error> {
        text.parse()
    }

    /// People type just the dice, as in `52` or `5-2`.
    fn parse_written(&self, _position: &Position, text: &str) -> Result<Roll, Error> {
        let faces = text.replace([' ', '-', ',', '+', '/'], "");
        format!("r{faces}").parse().or_else(|_| text.parse())
    }

    fn spell_move(&self, _position: &Position, roll: Roll) -> String {
        roll.to_string()
    }

    fn solve(&self, position: &Position, _request: &Request<'_>) -> Result<Solution<Roll>, Refusal> {
        Ok(Solution::of(solve::values(position)))
    }

    fn survey(&self, position: &Position) -> Option<Survey> {
        Some(solve::survey(position))
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(position)
    }

    fn playout(&self, position: &Position, random: &mut Random) -> Scores {
        search::roll_until(position, random, Position::is_full)
    }
}
