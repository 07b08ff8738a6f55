//! Chess, Chess960 and two house rules.

mod attacks;
mod board;
mod book;
mod change;
mod encoding;
mod error;
mod eval;
mod exchange;
mod levels;
mod moves;
mod notation;
mod perft;
mod picture;
mod playout;
mod position;
mod search;
mod settings;
mod tablebase;
mod train;
mod tuned;
mod types;
mod view;

use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::platform::cpu::Portable;
use gamehouse_core::{About, Entry, Game, Picture, Player, Random, Scores, engine_for, with_cpu};

use crate::error::Error;
use crate::moves::{MoveList, Rules};
use crate::notation::{fen, san, uci};
use crate::position::{FIFTY_MOVES, Position};
use crate::types::Move;

const CHESS960: OptionSpec =
    OptionSpec::flag("UCI_Chess960", false, "Fischer Random castling, spelled king takes rook");
const EN_PASSANT: OptionSpec = OptionSpec::flag("EnPassant", true, "pawns may capture en passant");
const QUEEN_BOUNTY: OptionSpec =
    OptionSpec::flag("QueenBounty", false, "a pawn that takes a queen may promote on the spot");

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(Chess::ABOUT, engine_for::<Chess>);

/// The game of chess.
#[derive(Clone, Copy, Debug)]
pub struct Chess {
    rules: Rules,
    chess960: bool,
}

impl Chess {
    const STANDARD: Self = Self { rules: Rules::STANDARD, chess960: false };
}

impl Game for Chess {
    type Position = Position;
    type Move = Move;
    type Moves = MoveList;
    type Error = Error;
    type Searcher = search::ChessSearcher;

    const ABOUT: About = About {
        name: "chess",
        aliases: &[],
        summary: "chess and Chess960; alpha-beta with a neural evaluation",
        instructions: "Checkmate the other king. Stalemate, a third repetition, fifty moves without a capture or a \
            pawn move, and too little material to mate are draws. Type a move as `e4`, `Nf3`, `exd5`, \
            `O-O`, `e8=Q` or `g1f3`.",
        rules: &[CHESS960, EN_PASSANT, QUEEN_BOUNTY],
        settings: &settings::ALL,
        speaks_uci: true,
        perft_depth: 6,
        bench_depth: 13,
        trainings: train::TRAININGS,
        variants: &[("fischerandom", CHESS960), ("fischerrandom", CHESS960), ("chess960", CHESS960)],
        variant_of_position: |text| fen::is_chess960(text).then_some(CHESS960),
        record_extension: Some("pgn"),
        sides: &["White", "Black"],
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 3;

    fn new(options: &Options) -> Result<Self, Error> {
        let rules = Rules { en_passant: options.flag(&EN_PASSANT), queen_bounty: options.flag(&QUEEN_BOUNTY) };
        Ok(Self { rules, chess960: options.flag(&CHESS960) })
    }

    fn start(&self) -> Position {
        fen::parse(self, fen::START).expect("the start is a position")
    }

    fn mover(&self, position: &Position) -> Player {
        position.board.turn as Player
    }

    fn generate(&self, position: &Position, moves: &mut MoveList) {
        moves::list(Portable, self.rules, &position.board, moves);
    }

    fn after(&self, position: &Position, legal: Move) -> Position {
        position.after(self.rules, legal)
    }

    fn outcome(&self, position: &Position) -> Option<Scores> {
        let board = &position.board;
        (!moves::exist(self.rules, board)).then(|| match board.is_checked(Portable, board.turn) {
            true => Scores::win(!board.turn as Player, 2),
            false => Scores::draw(2),
        })
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.halfmoves >= FIFTY_MOVES || position.board.lacks_mating_material()
    }

    fn reversible_plies(&self, position: &Position) -> usize {
        // A record may run on past the fifty moves, and looking back over all of it would take quadratic time.
        position.halfmoves.min(FIFTY_MOVES) as usize
    }

    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        fen::parse(self, text)
    }

    fn spell_position(&self, position: &Position) -> String {
        fen::spell(self, position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        uci::parse(self, &position.board, text)
    }

    fn spell_move(&self, _position: &Position, legal: Move) -> String {
        uci::spell(self, legal)
    }

    fn spell_move_over(&self, _position: &Position, legal: Move, text: &mut String) {
        uci::spell_over(self, legal, text);
    }

    fn parse_written(&self, position: &Position, text: &str) -> Result<Move, Error> {
        san::parse(self, &position.board, text)
    }

    fn spell_written(&self, position: &Position, legal: Move) -> String {
        san::spell(self, &position.board, legal)
    }

    fn null_move(&self, position: &Position) -> Option<Position> {
        position.after_pass()
    }

    fn move_number(&self, position: &Position) -> Option<u32> {
        Some(position.move_number.max(1))
    }

    fn record_tags(&self) -> Vec<(&'static str, String)> {
        self.chess960.then(|| ("Variant", "Chess960".to_owned())).into_iter().collect()
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(&position.board)
    }

    fn count_moves(&self, position: &Position) -> u64 {
        moves::count(Portable, self.rules, &position.board, position.board.turn).into()
    }

    fn count_leaves(&self, position: &Position, depth: u32) -> u64 {
        perft::count(self.rules, &position.board, depth)
    }

    fn playout(&self, position: &Position, random: &mut Random) -> Scores {
        with_cpu!(|cpu| playout::play(cpu, self.rules, *position, random))
    }
}
