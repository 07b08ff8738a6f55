//! Ludo for two to four players, with the common house rules.

mod chase;
mod cross;
mod encoding;
mod error;
mod eval;
mod lanes;
mod moves;
mod notation;
mod perft;
mod picture;
mod places;
mod playout;
mod position;
mod search;
mod solve;
mod track;
mod train;
mod view;

use arrayvec::ArrayVec;
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::solve::{Request, Solution};
use gamehouse_core::{About, Entry, Game, Picture, Player, Random, Refusal, Scores, engine_for};
use gamehouse_nn::EVAL_FILE;
use gamehouse_search::montecarlo::MonteCarlo;

pub use crate::error::Error;
pub use crate::moves::Move;
use crate::moves::Rules;
pub use crate::position::Position;

const PLAYERS: OptionSpec = OptionSpec::number("Players", 2, 2, 4, "players in the start position");
const SAFE_SQUARES: OptionSpec = OptionSpec::flag("SafeSquares", false, "nothing is captured on eight marked squares");
const BLOCKADES: OptionSpec = OptionSpec::flag("Blockades", false, "two pawns on a square bar the other players");
const THREE_SIXES: OptionSpec = OptionSpec::flag("ThreeSixes", false, "a third six in a row is lost");

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(Ludo::ABOUT, engine_for::<Ludo>);

/// The game under one set of house rules.
#[derive(Clone, Copy, Debug)]
pub struct Ludo {
    players: u8,
    rules: Rules,
}

impl Game for Ludo {
    type Position = Position;
    type Move = Move;
    type Moves = ArrayVec<Move, 6>;
    type Error = Error;
    type Searcher = MonteCarlo<Self>;

    const ABOUT: About = About {
        name: "ludo",
        summary: "Ludo for two to four; Monte-Carlo tree search over a self-taught net",
        instructions: "Be first to bring four pawns round the track and up your home column, with an exact roll. A \
            pawn leaves the yard on a six, and a six rolls again. Landing on other pawns sends them back \
            to their yard. Type the number that your pawn shows, such as `17`; `0` brings one out \
            of the yard.",
        rolls_to_start: true,
        rules: &[PLAYERS, SAFE_SQUARES, BLOCKADES, THREE_SIXES],
        settings: &[EVAL_FILE],
        trainings: train::TRAININGS,
        perft_depth: 19,
        bench_depth: 2,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 8;

    fn new(options: &Options) -> Result<Self, Error> {
        let rules = Rules {
            safe: if options.flag(&SAFE_SQUARES) { track::MARKED } else { 0 },
            blockades: options.flag(&BLOCKADES),
            three_sixes: options.flag(&THREE_SIXES),
        };
        Ok(Self { players: options.number(&PLAYERS) as u8, rules })
    }

    fn start(&self) -> Position {
        Position::start(self.players)
    }

    fn players(&self, position: &Position) -> usize {
        position.players()
    }

    fn mover(&self, position: &Position) -> Player {
        position.turn()
    }

    fn is_chance(&self, position: &Position) -> bool {
        position.die.is_none()
    }

    #[inline]
    fn generate(&self, position: &Position, moves: &mut Self::Moves) {
        self.rules.for_each_move(position, |legal| moves.push(legal));
    }

    #[inline]
    fn after(&self, position: &Position, legal: Move) -> Position {
        self.rules.after(position, legal)
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Scores> {
        position.winner().map(|winner| Scores::win(winner, position.players()))
    }

    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        notation::parse_position(self.rules, text)
    }

    fn spell_position(&self, position: &Position) -> String {
        position.to_string()
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        notation::parse_move(self.rules, position, text)
    }

    fn parse_written(&self, position: &Position, text: &str) -> Result<Move, Error> {
        notation::parse_written(self.rules, position, text)
    }

    fn spell_move(&self, _position: &Position, legal: Move) -> String {
        legal.to_string()
    }

    fn null_move(&self, position: &Position) -> Option<Position> {
        let mut next = Position { turn: (position.turn + 1) % position.players, die: None, sixes: 0, ..*position };
        // Only a game of three or more goes on without a player, whose blockade would then stand for ever.
        if position.players() > 2 {
            next.pawns[position.turn()] = position.pawns[position.turn()].captured(!(1 << track::FINISH));
        }
        Some(next)
    }

    fn solve(&self, position: &Position, request: &Request<'_>) -> Result<Solution<Move>, Refusal> {
        solve::solve(self, position, request)
    }

    fn narrate(&self, position: &Position, legal: Move) -> Option<String> {
        let in_yards = |later: &Position| {
            let rivals = (0..position.players()).filter(|&player| player != position.turn());
            rivals.map(|player| later.pawns[player].count_on(track::YARD)).sum::<usize>()
        };
        (in_yards(&self.after(position, legal)) > in_yards(position)).then(|| "captures".to_owned())
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(self.rules, position)
    }

    fn count_moves(&self, position: &Position) -> u64 {
        self.rules.count_moves(position)
    }

    fn count_leaves(&self, position: &Position, depth: u32) -> u64 {
        perft::count_leaves(self.rules, position, depth)
    }

    fn playout(&self, position: &Position, random: &mut Random) -> Scores {
        playout::play(self.rules, position, random)
    }

    fn playouts(&self, position: &Position, games: usize, random: &mut Random, mut record: impl FnMut(Scores)) {
        if self.rules == Rules::STANDARD && position.winner().is_none() {
            return lanes::play(position, games, random, record);
        }
        for _ in 0..games {
            record(self.playout(position, random));
        }
    }
}
