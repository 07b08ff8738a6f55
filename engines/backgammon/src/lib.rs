//! Backgammon with the doubling cube: one game, for money or within a match.

mod bearoff;
mod board;
mod cube;
mod encoding;
mod error;
mod eval;
mod moves;
mod notation;
mod picture;
mod plays;
mod position;
mod record;
mod search;
mod steps;
mod train;
mod view;

use arrayvec::ArrayVec;
use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::{About, Entry, Game, Match, Picture, Player, Refusal, Scores, Stake, engine_for};

use crate::board::Board;
pub use crate::error::Error;
use crate::moves::Move;
use crate::position::{MAX_MATCH_LENGTH, Phase, Position, Terms};
use crate::search::Expectiminimax;

const CUBE: OptionSpec = OptionSpec::flag("Cube", true, "players may double");
const GAMMONS: OptionSpec = OptionSpec::flag("Gammons", true, "gammons count twice and backgammons three times");
const JACOBY: OptionSpec = OptionSpec::flag("Jacoby", false, "for money, gammons count only once the cube is turned");
const BEAVERS: OptionSpec =
    OptionSpec::flag("Beavers", false, "for money, a doubled player may redouble at once and keep the cube");
const RACCOONS: OptionSpec = OptionSpec::flag("Raccoons", false, "beavers are played, and may be redoubled in turn");
const NACKGAMMON: OptionSpec = OptionSpec::flag("Nackgammon", false, "each side starts with four back checkers");
const MATCH_LENGTH: OptionSpec =
    OptionSpec::number("MatchLength", 0, 0, MAX_MATCH_LENGTH as i64, "points that win the match; 0 is money play");

/// The game on the list of games.
pub static ENTRY: Entry = Entry::new(Backgammon::ABOUT, engine_for::<Backgammon>);

/// The game under one set of options.
#[derive(Clone, Copy, Debug)]
pub struct Backgammon {
    has_cube: bool,
    has_gammons: bool,
    /// How many doubles may come in a row for money: 1, 2 with beavers, or 3 with raccoons.
    most_offers: u8,
    is_nackgammon: bool,
    /// Those of the start position. Any other position brings its own.
    terms: Terms,
}

impl Backgammon {
    const STANDARD: Self =
        Self { has_cube: true, has_gammons: true, most_offers: 1, is_nackgammon: false, terms: Terms::new(0, false) };

    /// Under the rule options among some named ones.
    fn with_options(named: &[(String, String)]) -> Result<Self, Refusal> {
        let mut options = Options::default();
        for (name, value) in named {
            if let Some(rule) = Self::ABOUT.rules.iter().find(|rule| rule.is_named(name)) {
                options.set(rule, value)?;
            }
        }
        Ok(Self::new(&options)?)
    }

    fn start_board(&self) -> Board {
        if self.is_nackgammon { Board::NACKGAMMON } else { Board::START }
    }
}

impl Game for Backgammon {
    type Position = Position;
    type Move = Move;
    type Moves = ArrayVec<Move, { plays::MAX_PLAYS }>;
    type Error = Error;
    type Searcher = Expectiminimax;

    const ABOUT: About = About {
        name: "backgammon",
        summary: "Backgammon for money or in a match; expectiminimax over a self-taught net",
        instructions: "Bring your 15 checkers round to your points 1 to 6 and bear them off. Each die moves one \
            checker, and a double moves four times. Two checkers hold a point; a lone one can be hit, \
            and must then enter from the bar. Before rolling you may offer to double the stake. Type a \
            play as `24/18 13/11`, `bar/22` or `6/off`, and `double`, `take` or `drop` for the cube; \
            also `beaver` and `raccoon`, where they are played.",
        rules: &[CUBE, GAMMONS, JACOBY, MATCH_LENGTH, BEAVERS, RACCOONS, NACKGAMMON],
        settings: search::SETTINGS,
        trainings: train::TRAININGS,
        perft_depth: 8,
        bench_depth: 3,
        variant_of_position: notation::option_needed,
        match_file: Some(record::MAT),
        other_match_files: &[record::SGF],
        match_equity: Some(cube::show_table),
        socket: Some(notation::SOCKET),
        counts_points: true,
        max_plies: 10_000,
        ..About::PLAIN
    };
    const PERFT_CHUNK: u32 = 2;

    fn new(options: &Options) -> Result<Self, Error> {
        let most_offers = if options.flag(&RACCOONS) { 3 } else { 1 + u8::from(options.flag(&BEAVERS)) };
        let mut terms = Terms::new(options.number(&MATCH_LENGTH) as u8, options.flag(&JACOBY));
        terms.beavers = most_offers > 1 && terms.length == 0;
        Ok(Self {
            has_cube: options.flag(&CUBE),
            has_gammons: options.flag(&GAMMONS),
            most_offers,
            is_nackgammon: options.flag(&NACKGAMMON),
            terms,
        })
    }

    fn start(&self) -> Position {
        Position::start(self.start_board(), self.terms)
    }

    fn mover(&self, position: &Position) -> Player {
        position.turn() ^ usize::from(position.offers() % 2)
    }

    fn is_chance(&self, position: &Position) -> bool {
        matches!(position.phase, Phase::Opening | Phase::Roll)
    }

    fn weight(&self, roll: Move) -> u32 {
        if let Move::Roll(dice) = roll { dice.ways() } else { 1 }
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Self::Moves) {
        moves::generate(self, position, moves);
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u64 {
        moves::count(self, position)
    }

    #[inline(always)]
    fn after(&self, position: &Position, legal: Move) -> Position {
        self.play(position, legal)
    }

    fn outcome(&self, position: &Position) -> Option<Scores> {
        self.result(position).map(|(winner, points)| Scores::points(winner, points.into(), 2))
    }

    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    fn parse_position(&self, text: &str) -> Result<Position, Error> {
        notation::parse_position(self, text)
    }

    fn spell_position(&self, position: &Position) -> String {
        notation::spell_position(self, position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        notation::parse_move(self, position, text)
    }

    fn spell_move(&self, position: &Position, legal: Move) -> String {
        notation::spell_move(position, legal)
    }

    fn spell_move_over(&self, position: &Position, legal: Move, text: &mut String) {
        notation::spell_move_over(position, legal, text);
    }

    /// To roll is not to double.
    fn parse_written(&self, position: &Position, text: &str) -> Result<Move, Error> {
        let rolls = position.phase == Phase::Cube && (text.is_empty() || text.eq_ignore_ascii_case("roll"));
        if rolls { Ok(Move::NoDouble) } else { self.parse_move(position, text) }
    }

    fn stake(&self, position: &Position) -> f64 {
        position.stake().into()
    }

    fn stakes(&self, position: &Position, loser: Player) -> Vec<Stake> {
        let terms = &position.terms;
        // A beaver has accepted the double before it, which ends the Jacoby rule.
        let cube = if position.offers() > 1 { position.taken_cube() } else { position.cube };
        let worst = if self.counts_gammons(terms, cube) { position.worst_loss(loser) } else { 1 };
        let mut stakes = Vec::new();
        for (size, name) in (1..=worst).zip(["single", "gammon", "backgammon"]) {
            let points = size * position.stake();
            stakes.push(Stake { name, points: points.into() });
            if terms.length > 0 && points as i32 >= terms.away(1 - loser) {
                break;
            }
        }
        stakes
    }

    fn spell_written(&self, position: &Position, legal: Move) -> String {
        notation::spell_written(position, legal)
    }

    fn match_after(&self, position: &Position, scores: Scores) -> Option<Match<Position>> {
        (position.terms.length > 0).then(|| position.terms.after_game(self.start_board(), scores))
    }

    fn draw(&self, position: &Position) -> Picture {
        picture::draw(position)
    }
}
