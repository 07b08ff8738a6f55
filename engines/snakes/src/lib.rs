//! Snakes & Ladders for two to four players, on any layout that can be finished.

mod error;
mod layout;
mod moves;
mod notation;
mod picture;
mod position;
mod search;
mod solve;
mod survey;
mod view;

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use gamehouse_core::learning::Encodable;
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::solve::{Request, Solution, Survey};
use gamehouse_core::{About, Entry, Game, Picture, Player, Random, Refusal, Scores, engine_for, mix};
use gamehouse_search::montecarlo::MonteCarlo;

pub use crate::error::Error;
use crate::layout::Layout;
use crate::moves::Roll;
use crate::position::Position;

const PLAYERS: OptionSpec = OptionSpec::number("Players", 2, 2, 4, "players in the start position");
const SIX_AGAIN: OptionSpec =
    OptionSpec::flag("SixAgain", true, "a six earns another roll; if false, a six is a roll like any other");
const BUMPING: OptionSpec = OptionSpec::flag(
    "Bumping",
    true,
    "a piece that is landed on is sent back; if false, pieces share a square in peace",
);
const BUMP_SQUARE: OptionSpec = OptionSpec::number("BumpSquare", 1, 0, 1, "where it is sent; 0 is off the board");
const BOARD: OptionSpec = OptionSpec::text("Board", "classic", "classic, none, or jumps such as 3-22,27-5");

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(Snakes::ABOUT, engine_for::<Snakes>);

/// The game under one layout and set of house rules.
#[derive(Clone, Debug)]
pub struct Snakes {
    players: u8,
    /// The roll that earns another, or 0 if none does.
    repeating_roll: u8,
    /// Pieces share the squares up to this one, which is the last if there is no bumping.
    last_shared_square: u8,
    bump_square: u8,
    layout: Layout,
}

/// Nobody chooses, so there is nothing to learn.
impl Encodable for Snakes {}

impl Game for Snakes {
    type Position = Position;
    type Move = Roll;
    type Moves = ArrayVec<Roll, 6>;
    type Error = Error;
    type Searcher = MonteCarlo<Self>;

    const ABOUT: About = About {
        name: "snakes",
        aliases: &["snakes-and-ladders", "chutes-and-ladders"],
        summary: "Snakes & Ladders for two to four; chances by Monte-Carlo sampling, or exactly",
        instructions: "Roll and move. A ladder takes you up and a snake down. The first to reach 100 exactly \
            wins. Press Enter to roll.",
        rolls_to_start: true,
        rules: &[PLAYERS, SIX_AGAIN, BUMPING, BUMP_SQUARE, BOARD],
        has_choices: false,
        perft_depth: 11,
        bench_depth: 7,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 7;

    fn new(options: &Options) -> Result<Self, Error> {
        let bump_square = options.number(&BUMP_SQUARE) as u8;
        Ok(Self {
            players: options.number(&PLAYERS) as u8,
            repeating_roll: if options.flag(&SIX_AGAIN) { 6 } else { 0 },
            last_shared_square: if options.flag(&BUMPING) { bump_square } else { layout::FINISH },
            bump_square,
            layout: Layout::new(&notation::parse_jumps(&options.text(&BOARD))?, bump_square)?,
        })
    }

    fn start(&self) -> Position {
        Position::new(&[0; 4][..self.players.into()], 0)
    }

    fn players(&self, position: &Position) -> usize {
        position.players()
    }

    fn mover(&self, position: &Position) -> Player {
        position.turn()
    }

    fn is_chance(&self, _position: &Position) -> bool {
        true
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Self::Moves) {
        if position.winner().is_none() {
            *moves = Roll::ALL.into();
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        if position.winner().is_none() { Roll::ALL.len() as u64 } else { 0 }
    }

    #[inline(always)]
    fn after(&self, position: &Position, roll: Roll) -> Position {
        self.play(position, roll)
    }

    fn outcome(&self, position: &Position) -> Option<Scores> {
        position.winner().map(|winner| Scores::win(winner, position.players()))
    }

    fn key(&self, position: &Position) -> u64 {
        mix([position.bits()])
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        notation::parse_position(self, text)
    }

    fn spell_position(&self, position: &Position) -> String {
        position.to_string()
    }

    fn parse_move(&self, _position: &Position, text: &str) -> Result<Roll, Error> {
        text.parse()
    }

    /// People type just the die's face.
    fn parse_written(&self, _position: &Position, text: &str) -> Result<Roll, Error> {
        format!("r{}", text.trim()).parse().or_else(|_| text.parse())
    }

    fn spell_move(&self, _position: &Position, roll: Roll) -> String {
        roll.to_string()
    }

    fn null_move(&self, position: &Position) -> Option<Position> {
        let mut next = *position;
        // Only a game of three or more goes on without a player, whose piece would then keep its share of the chances.
        if position.players() > 2 {
            next.place(position.turn(), layout::START);
        }
        next.pass_turn_if(true);
        Some(next)
    }

    fn solve(&self, position: &Position, request: &Request<'_>) -> Result<Solution<Roll>, Refusal> {
        solve::values(self, position, request).map(Solution::of)
    }

    fn survey(&self, position: &Position) -> Option<Survey> {
        Some(survey::survey(self, position))
    }

    fn narrate(&self, position: &Position, roll: Roll) -> Option<String> {
        let (roller, next) = (position.turn(), self.play(position, roll));
        let (landing, rest) = (position.square(roller) + roll.pips(), next.square(roller));
        let way = match rest.cmp(&landing) {
            _ if landing > layout::FINISH => "too far, stays on",
            Ordering::Greater => "up a ladder to",
            Ordering::Less => "down a snake to",
            Ordering::Equal => "to",
        };
        let bumps = position.bumped(&next).is_some();
        Some(format!("{way} {rest}{}", if bumps { ", and bumps a piece" } else { "" }))
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(&self.layout, position)
    }

    fn playout(&self, position: &Position, random: &mut Random) -> Scores {
        // A legal board can need billions of rolls, so a playout stops where a referee would.
        self.race(position, random, Self::ABOUT.max_plies as u64)
    }
}
