//! Chinese checkers for two, three, four or six players.

mod encoding;
mod error;
mod eval;
mod gain;
mod holes;
mod moves;
mod notation;
mod picture;
mod playout;
mod position;
mod route;
mod search;
mod skip;
mod star;
mod train;
mod view;

use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::{About, Entry, Game, Picture, Player, Random, Scores, engine_for};
use gamehouse_nn::EVAL_FILE;

use error::Error;
use moves::{Move, Moves, Reach};
use position::Position;
use star::Seating;

const PLAYERS: OptionSpec = OptionSpec::number("Players", 2, 2, 6, "2, 3, 4 or 6 players in the start position");
const STAY_IN_TARGET: OptionSpec = OptionSpec::flag(
    "StayInTarget",
    true,
    "a pawn in its target may not leave it; if false, a pawn may leave its target",
);
const SWAP: OptionSpec = OptionSpec::flag(
    "Swap",
    true,
    "a pawn may change places with another player's in its target; if false, pawns never change places",
);
const MOVE_LIMIT: OptionSpec = OptionSpec::number("MoveLimit", 150, 1, 10_000, "moves for each player before a draw");

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(ChineseCheckers::ABOUT, engine_for::<ChineseCheckers>);

/// The game under one set of rules.
#[derive(Clone, Copy, Debug)]
pub struct ChineseCheckers {
    seating: Seating,
    stay_in_target: bool,
    swap: bool,
    move_limit: u32,
}

impl Game for ChineseCheckers {
    type Position = Position;
    type Move = Move;
    type Moves = Moves;
    type Error = Error;
    type Searcher = search::Racer;

    const ABOUT: About = About {
        name: "chinese-checkers",
        aliases: &["sternhalma"],
        summary: "a race of ten pawns across a star; alpha-beta or a beam of plans, over a self-taught net",
        instructions: "Be first to bring your ten pawns to the opposite corner. A pawn steps to an empty neighbour, \
            or hops over one pawn at a time, as often as it can. \
            A hole is its row and its place from the left; type a move as its first and \
            last hole, such as `d1-e5`.",
        rules: &[PLAYERS, STAY_IN_TARGET, SWAP, MOVE_LIMIT],
        settings: &[EVAL_FILE],
        trainings: train::TRAININGS,
        centi_per_log_odds: 80.0,
        score_unit: "moves",
        perft_depth: 6,
        bench_depth: 7,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 2;

    fn new(options: &Options) -> Result<Self, Error> {
        let players = options.number(&PLAYERS) as usize;
        Ok(Self {
            seating: Seating::of(players).ok_or(Error::Players(players))?,
            stay_in_target: options.flag(&STAY_IN_TARGET),
            swap: options.flag(&SWAP),
            move_limit: options.number(&MOVE_LIMIT) as u32,
        })
    }

    fn start(&self) -> Position {
        Position::start(self.seating)
    }

    #[inline(always)]
    fn players(&self, position: &Position) -> usize {
        position.players()
    }

    #[inline(always)]
    fn mover(&self, position: &Position) -> Player {
        position.mover()
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Moves) {
        if position.winner().is_none() {
            Reach::new(self, position).for_each(
                #[inline(always)]
                |legal| moves.push(legal),
            );
            if moves.is_empty() {
                moves.push(Move::PASS);
            }
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        // A player with no move still has the pass.
        if position.winner().is_some() { 0 } else { Reach::new(self, position).count().max(1).into() }
    }

    #[inline(always)]
    fn after(&self, position: &Position, legal: Move) -> Position {
        let mut next = *position;
        next.play(legal);
        next
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Scores> {
        position.winner().map(|winner| Scores::win(winner, position.players()))
    }

    #[inline(always)]
    fn is_drawn(&self, position: &Position) -> bool {
        position.played() >= self.move_limit * position.players() as u32
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        notation::parse_position(text)
    }

    fn spell_position(&self, position: &Position) -> String {
        notation::spell_position(position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        notation::parse_move(self, position, text)
    }

    fn parse_written(&self, position: &Position, text: &str) -> Result<Move, Error> {
        notation::parse_written(self, position, text)
    }

    fn spell_move(&self, _position: &Position, legal: Move) -> String {
        legal.to_string()
    }

    fn spell_move_over(&self, _position: &Position, legal: Move, text: &mut String) {
        notation::spell_move_over(legal, text);
    }

    fn null_move(&self, position: &Position) -> Option<Position> {
        Some(skip::skip_turn(self, position))
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(position)
    }

    fn playout(&self, position: &Position, random: &mut Random) -> Scores {
        playout::Games::<1>::new(self, position).play(random)[0]
    }

    fn playouts(&self, position: &Position, games: usize, random: &mut Random, mut record: impl FnMut(Scores)) {
        for played in (0..games).step_by(playout::LANES) {
            let scores = playout::Games::<{ playout::LANES }>::new(self, position).play(random);
            scores.into_iter().take(games - played).for_each(&mut record);
        }
    }
}
