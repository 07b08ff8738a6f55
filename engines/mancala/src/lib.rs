//! Mancala, in the form called Kalah, with six pits a side.

mod encoding;
mod error;
mod eval;
mod lanes;
mod moves;
mod notation;
mod picture;
mod playout;
mod position;
mod search;
mod solve;
mod train;
mod view;

use arrayvec::ArrayVec;
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::solve::{Request, Solution};
use gamehouse_core::{About, Entry, Game, Picture, Player, Random, Refusal, Scores, engine_for, with_cpu};

use error::Error;
use position::{PITS, Pit, Position, Row};

const STONES: OptionSpec = OptionSpec::number("Stones", 4, 1, 6, "stones in each pit at the start");
const SWEEP: OptionSpec = OptionSpec::flag(
    "Sweep",
    true,
    "stones left at the end go to their side's store; if false, stones left in the pits at the end count for nobody",
);
const EMPTY_CAPTURE: OptionSpec =
    OptionSpec::flag("EmptyCapture", false, "a last stone in an empty pit is stored even if it faces no stones");

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(Mancala::ABOUT, engine_for::<Mancala>);

/// The game under one set of rules.
#[derive(Clone, Copy, Debug)]
pub struct Mancala {
    stones: u8,
    sweep: bool,
    /// The fewest stones that the facing pit must hold for a capture.
    least_prey: u64,
}

impl Mancala {
    const STANDARD: Self = Self { stones: 4, sweep: true, least_prey: 1 };

    /// Whether the two differ in no more than their start.
    fn has_rules_of(&self, other: &Self) -> bool {
        (self.sweep, self.least_prey) == (other.sweep, other.least_prey)
    }

    /// The position with the sweep made, if the game has ended and the rules have one.
    #[inline(always)]
    fn settled(&self, position: Position) -> Position {
        if position.is_over() && self.sweep { position.swept() } else { position }
    }
}

impl Game for Mancala {
    type Position = Position;
    type Move = Pit;
    type Moves = ArrayVec<Pit, PITS>;
    type Error = Error;
    type Searcher = search::Sower;

    const ABOUT: About = About {
        name: "mancala",
        aliases: &["kalah", "kalaha"],
        summary: "Kalah with six pits a side; an exact solver, and alpha-beta over a self-taught net",
        instructions: "Take all the stones from one of your pits and drop one in each hole after it, skipping the \
            other store. If the last lands in your store you go again. If it lands in an empty pit of \
            yours, it and the stones opposite go to your store. The game ends when one side is empty, \
            and the fuller store wins. Type the number of a pit, `1` to `6`.",
        rules: &[STONES, SWEEP, EMPTY_CAPTURE],
        settings: search::SETTINGS,
        trainings: train::TRAININGS,
        centi_per_log_odds: 400.0,
        score_unit: "stones",
        perft_depth: 12,
        bench_depth: 14,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 7;

    fn new(options: &Options) -> Result<Self, Error> {
        let least_prey = u64::from(!options.flag(&EMPTY_CAPTURE));
        Ok(Self { stones: options.number(&STONES) as u8, sweep: options.flag(&SWEEP), least_prey })
    }

    fn start(&self) -> Position {
        Position::new([(Row::new([self.stones; PITS]), 0); 2], 0)
    }

    #[inline(always)]
    fn mover(&self, position: &Position) -> Player {
        position.mover.into()
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Self::Moves) {
        if !position.is_over() {
            moves.extend(position.own.filled_pits());
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        if position.is_over() { 0 } else { position.own.filled_count().into() }
    }

    #[inline(always)]
    fn after(&self, position: &Position, pit: Pit) -> Position {
        self.settled(moves::sow(position, pit, self.least_prey))
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Scores> {
        position.is_over().then(|| position.final_scores())
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        notation::parse_position(text).map(|position| self.settled(position))
    }

    fn spell_position(&self, position: &Position) -> String {
        notation::spell_position(position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Pit, Error> {
        notation::parse_move(position, text)
    }

    fn spell_move(&self, _position: &Position, pit: Pit) -> String {
        pit.number().to_string()
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(position)
    }

    fn narrate(&self, position: &Position, pit: Pit) -> Option<String> {
        let next = moves::sow(position, pit, self.least_prey);
        let captured = moves::captured(position, pit, &next);
        match captured {
            0 => (next.mover == position.mover && !next.is_over()).then(|| "goes again".to_owned()),
            _ => Some(format!("captures {captured}")),
        }
    }

    fn solve(&self, position: &Position, request: &Request<'_>) -> Result<Solution<Pit>, Refusal> {
        solve::solve(self, position, request)
    }

    fn playout(&self, start: &Position, random: &mut Random) -> Scores {
        self.settled(with_cpu!(|_cpu| playout::play_randomly(*start, self.least_prey, random))).final_scores()
    }

    fn playouts(&self, start: &Position, games: usize, random: &mut Random, mut record: impl FnMut(Scores)) {
        for played in (0..games).step_by(lanes::LANES) {
            for end in lanes::play_randomly(start, self.least_prey as u8, random).take(games - played) {
                record(self.settled(end).final_scores());
            }
        }
    }
}
