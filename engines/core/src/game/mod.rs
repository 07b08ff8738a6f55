//! What a game is.

mod about;
mod leaves;
pub(crate) mod playout;
mod searcher;

use std::fmt::Debug;
use std::ops::DerefMut;

pub use about::About;
pub use searcher::{Job, Searcher};

use crate::options::Options;
use crate::solve::{self, Solution, Survey};
use crate::{Picture, Player, Random, Refusal, Scores};

/// The token of the one move of a player who cannot move.
pub const PASS: &str = "pass";

/// How a match to some points stands after one of its games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match<Position = String> {
    Won(Player),
    /// The start of the next game.
    Next(Position),
}

/// What a player may give up by resigning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stake {
    /// `game`, or in backgammon `single`, `gammon` or `backgammon`.
    pub name: &'static str,
    /// What the winner then scores.
    pub points: f64,
}

/// The rules of a game, with its rule options fixed. Chance is a ply, and a roll is a move.
pub trait Game: Clone + Send + Sync + 'static {
    /// Everything about a moment of play but how it was reached.
    type Position: Copy + Debug + Send + Sync;
    /// A move or a roll.
    type Move: Copy + Eq + Debug + Send + Sync;
    /// A list on the stack, with room for the moves of any position.
    type Moves: Default + DerefMut<Target = [Self::Move]>;
    /// Why an option, a position or a move was refused.
    type Error: std::error::Error + Send + Sync + 'static;
    /// Who plays the game.
    type Searcher: Searcher<Self>;

    /// The game's name, options and capabilities.
    const ABOUT: About;
    /// The deepest [`Game::count_leaves`] that ends within a few milliseconds, since it cannot be stopped.
    const PERFT_CHUNK: u32 = 4;

    /// The game under the given rule options.
    fn new(options: &Options) -> Result<Self, Self::Error>;

    /// The position that a game begins in.
    fn start(&self) -> Self::Position;

    /// The number of seats.
    fn players(&self, _position: &Self::Position) -> usize {
        2
    }

    /// Who moves or rolls next.
    fn mover(&self, position: &Self::Position) -> Player;

    /// Whether the next ply is a roll.
    fn is_chance(&self, _position: &Self::Position) -> bool {
        false
    }

    /// How likely a roll is, in proportion to the others of its ply.
    fn weight(&self, _roll: Self::Move) -> u32 {
        1
    }

    /// Fills an empty list with the legal moves. There are none exactly when [`Game::outcome`] has scores.
    fn generate(&self, position: &Self::Position, moves: &mut Self::Moves);

    /// The position after a legal move.
    fn after(&self, position: &Self::Position, legal: Self::Move) -> Self::Position;

    /// The scores, if play cannot go on. Draws that stop a playable position are judged apart.
    fn outcome(&self, position: &Self::Position) -> Option<Scores>;

    /// Whether a move count or a lack of material draws a position that still has moves.
    fn is_drawn(&self, _position: &Self::Position) -> bool {
        false
    }

    /// In a game where a third repetition draws, the plies since the last move that cannot be undone.
    fn reversible_plies(&self, _position: &Self::Position) -> usize {
        0
    }

    /// A hash of the position, leaving out its move counts.
    fn key(&self, position: &Self::Position) -> u64;

    /// Reads a position from one line of text.
    fn parse_position(&self, text: &str) -> Result<Self::Position, Self::Error>;

    /// The canonical text of a position.
    fn spell_position(&self, position: &Self::Position) -> String;

    /// Reads a move in a position that has moves, and refuses it unless it is legal.
    fn parse_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, Self::Error>;

    /// The canonical token of a legal move.
    fn spell_move(&self, position: &Self::Position, legal: Self::Move) -> String;

    /// Replaces some text by that token. A game with many moves to spell can spare the allocation.
    fn spell_move_over(&self, position: &Self::Position, legal: Self::Move, text: &mut String) {
        *text = self.spell_move(position, legal);
    }

    /// The board as a person sees it.
    fn draw(&self, position: &Self::Position) -> Picture;

    /// Reads a move as people write it, where that differs from the protocol.
    fn parse_written(&self, position: &Self::Position, text: &str) -> Result<Self::Move, Self::Error> {
        self.parse_move(position, text)
    }

    /// A legal move as people write it.
    fn spell_written(&self, position: &Self::Position, legal: Self::Move) -> String {
        self.spell_move(position, legal)
    }

    /// What a legal move does that a person could miss, such as "captures 5".
    fn narrate(&self, _position: &Self::Position, _legal: Self::Move) -> Option<String> {
        None
    }

    /// What resigning gives away.
    fn stake(&self, _position: &Self::Position) -> f64 {
        1.0
    }

    /// What a player can still lose, the least first.
    fn stakes(&self, position: &Self::Position, _loser: Player) -> Vec<Stake> {
        vec![Stake { name: "game", points: self.stake(position) }]
    }

    /// The position after the mover of an unfinished game lets the rest of the turn go by, if the game allows for
    /// that. It stands for a player who has left a game of three or more, and for an analyst's null move.
    fn null_move(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// The number of the next move, if positions keep one.
    fn move_number(&self, _position: &Self::Position) -> Option<u32> {
        None
    }

    /// The tags by which a record tells these rules from the usual ones.
    fn record_tags(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// If the position is within a match, how that stands once its game has ended with `scores`.
    fn match_after(&self, _position: &Self::Position, _scores: Scores) -> Option<Match<Self::Position>> {
        None
    }

    /// The exact worth of any position, or a quick refusal that says why it is out of reach.
    fn solve(&self, position: &Self::Position, _request: &solve::Request<'_>) -> Result<Solution<Self::Move>, Refusal> {
        let unsolved = || solve::out_of_reach(format_args!("{} has no solver; try `engine analyse`", Self::ABOUT.name));
        self.outcome(position).map(Solution::of).ok_or_else(unsolved)
    }

    /// The size in positions of the endgame tables that solving an unfinished position would build and keep.
    fn missing_tables(&self, _position: &Self::Position) -> Option<u64> {
        None
    }

    /// In a game without choices, how it goes on from an unfinished position.
    fn survey(&self, _position: &Self::Position) -> Option<Survey> {
        None
    }

    /// The legal moves as a new list.
    #[inline(always)]
    fn moves(&self, position: &Self::Position) -> Self::Moves {
        let mut moves = Self::Moves::default();
        self.generate(position, &mut moves);
        moves
    }

    /// The number of legal moves. Most games can count them faster than they can list them.
    #[inline(always)]
    fn count_moves(&self, position: &Self::Position) -> u64 {
        let mut moves = Self::Moves::default();
        self.generate(position, &mut moves);
        moves.len() as u64
    }

    /// The number of move sequences of exactly `depth` plies, which is 1 or more.
    fn count_leaves(&self, position: &Self::Position, depth: u32) -> u64 {
        leaves::count_by_lists(self, position, depth)
    }

    /// Plays to the end, with fair dice and every legal move equally likely.
    fn playout(&self, position: &Self::Position, random: &mut Random) -> Scores {
        playout::random_playout(self, position, random)
    }

    /// Gives `record` the scores of so many [playouts](Game::playout). A game may play them side by side, in vectors.
    fn playouts(&self, position: &Self::Position, games: usize, random: &mut Random, mut record: impl FnMut(Scores)) {
        for _ in 0..games {
            record(self.playout(position, random));
        }
    }

    /// The positions that `bench` searches.
    fn bench_positions(&self) -> Vec<Self::Position> {
        playout::sample_positions(self)
    }
}
