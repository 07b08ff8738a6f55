//! The one dynamic boundary: any game, seen through text.

mod bench;
mod board;
mod encoder;
mod error_kind;
mod think;
mod view;

use std::time::Duration;

pub use board::verdict;

use crate::learning::{Encodable, Encoder};
use crate::options::{self, OptionSpec, Options};
use crate::perft::{self, Counts, PerftError};
use crate::search::{Limits, Line, Report, Signals};
use crate::solve::{self, Solution, Survey};
use crate::view::{Effects, Piece, View, Viewable};
use crate::{About, ErrorKind, Game, Match, Picture, Player, Quoted, Random, Refusal, Scores, Searcher, Stake, Turn};

/// A game with all the parts that the list of games asks for.
pub trait Listable: Viewable + Encodable {}

impl<G: Viewable + Encodable> Listable for G {}

/// A game on the list of games.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub about: About,
    /// Balanced openings for tournaments, one a line, or nothing if games differ enough without.
    pub openings: &'static str,
    start: fn() -> Box<dyn Engine>,
}

impl Entry {
    /// Lists a game whose engine is compiled in the game's own crate, so that no other crate compiles its search again.
    pub const fn new(about: About, engine: fn() -> Box<dyn Engine>) -> Self {
        Self { about, openings: "", start: engine }
    }

    /// Lists a game whose engine is compiled by the caller.
    pub const fn of<G: Listable>() -> Self {
        Self::new(G::ABOUT, engine_for::<G>)
    }

    /// Gives the game an opening set.
    pub const fn with_openings(self, openings: &'static str) -> Self {
        Self { openings, ..self }
    }

    /// An engine for the game, at the start position and with every option at its default.
    pub fn engine(&self) -> Box<dyn Engine> {
        (self.start)()
    }
}

/// An engine for a game, at the start position and with every option at its default.
pub fn engine_for<G: Listable>() -> Box<dyn Engine> {
    Box::new(Typed::<G>::new())
}

/// Who ends a game by repetition, move count or lack of material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draws {
    /// The rules do, at once.
    ByRule,
    /// The GUI does, so play goes on while there is a legal move.
    ByGui,
}

mod sealed {
    pub trait Sealed {}

    impl<G: super::Listable> Sealed for super::Typed<G> {}
}

/// A game in progress. Every method that can fail changes nothing when it does.
///
/// Only this crate implements it, so later releases may add methods.
pub trait Board: sealed::Sealed + Send + Sync {
    /// The game's name, options and capabilities.
    fn about(&self) -> About;
    /// Says who judges draws when moves are played or sought. At first the rules do.
    fn judge_draws(&mut self, draws: Draws);
    /// Sets up a position, or the start if there is none, and plays some moves from it.
    fn set_position(&mut self, position: Option<&str>, moves: &[&str]) -> Result<(), Refusal>;
    /// Plays a move or a roll, and returns its canonical spelling.
    fn play(&mut self, token: &str) -> Result<String, Refusal>;
    /// The same with no allocation: the canonical spelling replaces what `canonical` holds.
    #[doc(hidden)]
    fn play_over(&mut self, token: &str, canonical: &mut String) -> Result<(), Refusal>;
    /// Plays a move, and returns it as people write it.
    fn play_and_describe(&mut self, token: &str) -> Result<String, Refusal>;
    /// The canonical spelling of a legal move as people write it.
    fn read_written(&self, text: &str) -> Result<String, Refusal>;
    /// Plays a move as people write it, and returns its canonical spelling.
    fn play_human_notation(&mut self, text: &str) -> Result<String, Refusal>;
    /// Plays a move as people write it, and puts its canonical spelling in the text's place.
    fn play_and_respell(&mut self, text: &mut String) -> Result<(), Refusal>;
    /// The older name of [`Board::play_and_describe`].
    fn play_written(&mut self, token: &str) -> Result<String, Refusal> {
        self.play_and_describe(token)
    }
    /// The older name of [`Board::play_human_notation`].
    fn play_as_written(&mut self, text: &str) -> Result<String, Refusal> {
        self.play_human_notation(text)
    }
    /// Lets the mover's turn go by, as a ply that [`Board::undo`] takes back. Not every game can.
    fn play_null_move(&mut self) -> Result<(), Refusal>;
    /// The board after some picks of a move in the making. A pick that cannot come next is refused with the reason.
    fn view(&self, picks: &[&str]) -> Result<View, Refusal>;
    /// What a legal move or roll would do.
    fn effects(&self, token: &str) -> Result<Effects, Refusal>;
    /// Every kind of piece with its owner, for a position editor.
    fn piece_kinds(&self) -> Vec<(&'static str, Option<Player>)>;
    /// The position that has these pieces, at the start of a player's turn. It is not set up.
    fn arrange(&self, pieces: &[Piece], mover: Player) -> Result<String, Refusal>;
    /// After a game of a match, the position that starts the next.
    fn next_game(&self) -> Option<String>;
    /// What a player can still lose, the least first.
    fn stakes(&self, loser: Player) -> Vec<Stake>;
    /// What a move would do that a person could miss, such as "captures 5".
    fn narrate(&self, token: &str) -> Option<String>;
    /// What resigning gives away.
    fn stake(&self) -> f64;
    /// The number of the next move, from 1. A move is one turn of each player.
    fn move_number(&self) -> u32;
    /// The tags by which a record tells these rules from the usual ones.
    fn record_tags(&self) -> Vec<(&'static str, String)>;
    /// If the game is part of a match, how that stands once the game has ended with `scores`.
    fn match_after(&self, scores: Scores) -> Option<Match>;
    /// Takes back the last ply, if there is one.
    fn undo(&mut self) -> bool;
    /// The position in canonical spelling.
    fn position(&self) -> String;
    /// The number of seats.
    fn players(&self) -> usize;
    /// Who acts next, by the rules.
    fn turn(&self) -> Turn;
    /// The legal moves in canonical spelling, sorted.
    fn moves(&self) -> Vec<String>;
    /// Shows the same moves in no order, which spares their allocation.
    fn for_each_move(&self, visit: &mut dyn FnMut(&str));
    /// At a chance ply, each roll and its probability.
    fn chances(&self) -> Vec<(String, f64)>;
    /// A fair roll or a random legal move, unless the game is over.
    fn random_move(&self, random: &mut Random) -> Option<String>;
    /// The final scores, once the rules have ended the game.
    fn scores(&self) -> Option<Scores>;
    /// The board as a person sees it.
    fn picture(&self) -> Picture;
    /// Counts move sequences.
    fn perft(&self, request: perft::Request, signals: &Signals) -> Result<Counts, PerftError>;
    /// The position's exact worth, whatever moves led to it.
    fn solve(&self, request: &solve::Request<'_>) -> Result<Solution, Refusal>;
    /// The size in positions of the endgame tables that [`Board::solve`] would build and keep, if it would.
    fn missing_tables(&self) -> Option<u64>;
    /// In a game without choices, how it goes on from here.
    fn survey(&self) -> Option<Survey>;
    /// Another engine with the same options and moves, which has learned nothing from this one's searches.
    fn fork(&self) -> Box<dyn Engine>;
    /// The board in numbers. It is for the Python package, and promises nothing.
    #[doc(hidden)]
    fn encoder(&self) -> &dyn Encoder;
}

/// A game in progress with a searcher to play it.
pub trait Engine: Board {
    /// The options in force.
    fn options(&self) -> &Options;
    /// Sets one of the game's options. A change of the rules resets the position.
    fn set_option(&mut self, option: &OptionSpec, value: &str) -> Result<(), Refusal>;
    /// Sets an option by its name, in which case and spaces do not matter.
    fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let about = self.about();
        let unknown = || format!("{} has no option called {}", about.name, Quoted::from(name));
        self.set_option(about.option(name).ok_or_else(|| ErrorKind::Option.because(unknown()))?, value)
    }
    /// At a chance ply, a fair roll of the engine's own dice. It is not played.
    fn roll(&mut self) -> Option<String>;
    /// Builds the searcher now, so that the first search does not have to.
    fn prepare(&mut self) -> Result<(), Refusal>;
    /// Forgets what earlier searches learned. The position and the dice go on.
    fn new_game(&mut self);
    /// Chooses a move from `only`, or from all if it is empty. At a chance ply it rolls.
    fn search(
        &mut self,
        limits: &Limits,
        only: &[&str],
        signals: &Signals,
        listener: &(dyn Fn(&Report) + Sync),
    ) -> Result<Answer, Refusal>;
    /// What the position is worth with no search, unless the game is over.
    fn evaluate(&mut self) -> Result<Option<Line>, Refusal>;
    /// The moves of the opening book in use, with their weights if it has any.
    fn book_moves(&mut self) -> Result<Vec<(String, Option<u16>)>, Refusal>;
    /// Searches a fixed set of positions, to the game's own depth unless one is given. The work is in nodes.
    fn bench(&mut self, depth: Option<u32>, signals: &Signals) -> Result<Workload, Refusal>;
    /// Plays random games from the position for about the given time, on `Threads` threads. The work is in games.
    fn playouts(&self, time: Duration) -> Workload;
}

/// The end of a search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The move or roll; none if the game is over.
    pub best: Option<String>,
    /// The reply that the search expects.
    pub ponder: Option<String>,
    /// The last report.
    pub report: Option<Report>,
}

/// Work done and the time that it took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Workload {
    pub count: u64,
    pub time: Duration,
}

impl Workload {
    /// The work done in a second.
    pub fn per_second(self) -> u64 {
        (self.count as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// The engine of one game, below the boundary.
struct Typed<G: Game> {
    game: G,
    options: Options,
    /// The position that was set up, and each one since.
    history: Vec<G::Position>,
    /// How often in `history` the turn has come round to an earlier seat.
    rounds: u32,
    draws: Draws,
    /// Made when first needed, since a referee or a perft has no use for one.
    searcher: Option<G::Searcher>,
    /// The engine's own dice, started from `Seed` at the first roll.
    dice: Option<Random>,
}

impl<G: Listable> Typed<G> {
    fn new() -> Self {
        let options = Options::default();
        let game = G::new(&options).expect("a game accepts its default options");
        Self { history: vec![game.start()], rounds: 0, game, options, draws: Draws::ByRule, searcher: None, dice: None }
    }

    fn current(&self) -> &G::Position {
        self.history.last().expect("the history is never empty")
    }

    /// Forgets the moves that were played.
    fn begin(&mut self, position: G::Position) {
        self.history.clear();
        self.history.push(position);
        self.rounds = 0;
    }

    /// Gives the searcher some options, making it first if need be.
    fn configure(searcher: &mut Option<G::Searcher>, options: &Options) -> Result<(), Refusal> {
        if let Some(searcher) = searcher {
            return searcher.configure(options);
        }
        let mut made = G::Searcher::default();
        made.configure(options)?;
        *searcher = Some(made);
        Ok(())
    }

    /// The searcher, made now if need be.
    fn ready<'a>(searcher: &'a mut Option<G::Searcher>, options: &Options) -> Result<&'a mut G::Searcher, Refusal> {
        if searcher.is_none() {
            Self::configure(searcher, options)?;
        }
        Ok(searcher.as_mut().expect("it was just made"))
    }
}

impl<G: Listable> Engine for Typed<G> {
    fn options(&self) -> &Options {
        &self.options
    }

    fn set_option(&mut self, option: &OptionSpec, value: &str) -> Result<(), Refusal> {
        let mut options = self.options.clone();
        options.set(option, value)?;
        if G::ABOUT.rules.contains(option) {
            if options.get(option) != self.options.get(option) {
                self.game = G::new(&options).map_err(|cause| ErrorKind::Option.because(cause))?;
                self.begin(self.game.start());
                self.new_game();
            }
        } else if *option == options::SEED {
            self.dice = None;
        } else if [options::HASH, options::THREADS].contains(option) || G::ABOUT.settings.contains(option) {
            Self::configure(&mut self.searcher, &options).map_err(|cause| match ErrorKind::of(&cause) {
                ErrorKind::Other => ErrorKind::Option.because(cause),
                _ => cause,
            })?;
        }
        self.options = options;
        Ok(())
    }

    fn roll(&mut self) -> Option<String> {
        matches!(self.turn(), Turn::Chance(_)).then(|| self.roll_among(&self.playable()))
    }

    fn prepare(&mut self) -> Result<(), Refusal> {
        Self::ready(&mut self.searcher, &self.options).map(drop)
    }

    fn new_game(&mut self) {
        if let Some(searcher) = &mut self.searcher {
            searcher.forget();
        }
    }

    fn search(
        &mut self,
        limits: &Limits,
        only: &[&str],
        signals: &Signals,
        listener: &(dyn Fn(&Report) + Sync),
    ) -> Result<Answer, Refusal> {
        self.think(limits, only, signals, listener)
    }

    fn evaluate(&mut self) -> Result<Option<Line>, Refusal> {
        let position = *self.current();
        if self.game.outcome(&position).is_some() {
            return Ok(None);
        }
        let line = Self::ready(&mut self.searcher, &self.options)?.evaluate(&self.game, &position);
        Ok(Some(line.with_pv(Vec::new())))
    }

    fn book_moves(&mut self) -> Result<Vec<(String, Option<u16>)>, Refusal> {
        let (position, earlier) = self.history.split_last().expect("the history is never empty");
        let moves = Self::ready(&mut self.searcher, &self.options)?.book_moves(&self.game, earlier, position);
        Ok(moves.into_iter().map(|(legal, weight)| (self.game.spell_move(position, legal), weight)).collect())
    }

    fn bench(&mut self, depth: Option<u32>, signals: &Signals) -> Result<Workload, Refusal> {
        let searcher = Self::ready(&mut self.searcher, &self.options)?;
        Ok(bench::search(&self.game, searcher, depth.unwrap_or(G::ABOUT.bench_depth), signals))
    }

    fn playouts(&self, time: Duration) -> Workload {
        bench::playouts(&self.game, self.current(), time, self.options.number(&options::THREADS) as usize)
    }
}
