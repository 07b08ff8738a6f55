//! From flags to settings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gamehouse::arena::{MatchFolder, Patience, PgnFile, PgnStyle, Runner, arrange_book, built_in_book};
use gamehouse::records::tournament::{
    Adjudication, Contestant, DrawRule, Header, MAX_ENGINES, MAX_GAMES_PER_ROUND, OpeningSettings, ResignRule,
    Settings, make_names_distinct,
};
use gamehouse::records::{Book, Format, Output};
use gamehouse::stats::{Model, Sprt};
use gamehouse::{Engine, Entry, Random};

use super::flags::{Contest, NEW_ENGINE, Shared};
use super::keys::Keys;
use crate::cli::failure::{Outcome, bad_input};
use crate::cli::interrupt;
use crate::cli::selection::{Selection, engine_with, option_of};

const DEFAULT_ROUNDS: u64 = 2;

/// A tournament ready to be played.
pub struct Plan {
    pub game: &'static Entry,
    pub settings: Settings,
    pub book: Book,
    pub pgn: Option<PgnPlan>,
    pub matches: Option<MatchFolder>,
}

pub struct PgnPlan {
    pub path: PathBuf,
    pub style: PgnStyle,
    pub appends: bool,
}

impl Plan {
    /// `recorded_seed` is the seed of the record being resumed.
    pub fn new(
        selection: &Selection,
        arguments: &Shared,
        contest: &Contest,
        engines: Vec<Contestant>,
        recorded_seed: Option<u64>,
    ) -> Outcome<Self> {
        let game = selection.game()?;
        let options = options(game, selection, arguments)?;
        let mut board = board_with(game, &options)?;
        if contest.shard.count > 1 && arguments.seed.is_none() {
            return Err(bad_input("shards need --seed, so that they are shares of one tournament"));
        }
        // A fresh seed has 53 bits, which any JSON reader keeps exact.
        let seed = arguments.seed.or(recorded_seed).unwrap_or_else(|| Random::fresh_seed() >> 11);
        let (book, openings) = openings(game, board.as_mut(), arguments, seed)?;
        let seats = book.seats();
        let (rounds, games) = rounds_and_games(arguments, if seats == 1 { engines.len() } else { seats })?;
        book.for_round(0).set_up(board.as_mut()).map_err(bad_input)?;
        let is_match = board.match_after(gamehouse::Scores::zero(seats)).is_some();
        let settings = Settings {
            game: game.about.name.to_owned(),
            options,
            seats,
            counts_points: game.about.counts_points && !is_match,
            seeds: seeds(contest, engines.len())?,
            rounds,
            games,
            noswap: contest.noswap,
            reverse: contest.reverse,
            seed,
            openings,
            adjudication: adjudication(arguments, seats)?,
            sprt: contest.sprt.as_deref().map(|words| sprt(words, engines.len(), contest)).transpose()?,
            engines,
        };
        let pgn = arguments.pgnout.as_deref().map(|words| pgn(game, words, arguments)).transpose()?;
        let matches = contest.matout.clone().map(|folder| matches(game, folder, arguments)).transpose()?;
        Ok(Self { game, settings, book, pgn, matches })
    }

    /// Refuses outputs that would destroy something. A run that `resumes` never begins its PGN afresh.
    pub fn guard_outputs(&self, arguments: &Shared, record: Output, resumes: bool) -> Outcome {
        let mut keys = arguments.openings.as_ref().map(|words| Keys::new("openings", words));
        let mut inputs: Vec<&Path> = keys.as_mut().map(Keys::file).transpose()?.map(Path::new).into_iter().collect();
        if let Some(path) = &arguments.out {
            record.guard(path, &inputs).map_err(bad_input)?;
            inputs.push(path);
        }
        let Some(pgn) = &self.pgn else { return Ok(()) };
        let output = if pgn.appends || resumes { Output::MoreGames } else { Output::Games(Format::Tagged) };
        output.guard(&pgn.path, &inputs).map_err(bad_input)
    }

    pub fn runner(&self, arguments: &Shared) -> Outcome<Runner<'_>> {
        let [startup, ready, quit] =
            [arguments.startup_ms, arguments.ping_ms, arguments.quit_ms].map(|ms| Duration::from_millis(ms.into()));
        let patience = Patience { startup, ready, quit };
        Ok(Runner { settings: &self.settings, book: &self.book, patience, interrupt: interrupt::watch()? })
    }

    pub fn open_pgn<'a>(&self, header: &'a Header, resumes: bool) -> Outcome<Option<PgnFile<'a>>> {
        let Some(pgn) = &self.pgn else { return Ok(None) };
        PgnFile::open(&pgn.path, header, pgn.style.clone(), self.board()?, pgn.appends, resumes)
            .map(Some)
            .map_err(bad_input)
    }

    /// A board under the tournament's rules.
    pub fn board(&self) -> Outcome<Box<dyn Engine>> {
        board_with(self.game, &self.settings.options)
    }
}

/// The referee needs only the rules, so it builds no searcher for the other options.
fn board_with(game: &Entry, options: &BTreeMap<String, String>) -> Outcome<Box<dyn Engine>> {
    let rules = options.iter().filter(|(name, _)| game.about.rules.iter().any(|rule| rule.name == *name));
    engine_with(game, rules.map(|(name, value)| (name.as_str(), value.as_str())))
}

/// The `-o` options and those of `-variant`, in their own spelling.
fn options(game: &Entry, selection: &Selection, arguments: &Shared) -> Outcome<BTreeMap<String, String>> {
    let variant = arguments.variant.as_deref().filter(|name| *name != "standard").map(|name| {
        let known = game.about.variants.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        let unknown = || bad_input(format_args!("-variant {name} is not supported for {}", game.about.name));
        known.map(|(_, option)| (option.name, "true")).ok_or_else(unknown)
    });
    let canonical = |(name, value): (&str, &str)| {
        let option = option_of(game, name)?;
        Ok((option.name.to_owned(), gamehouse::text::harmless(&option.parse(value).map_err(bad_input)?.to_string())))
    };
    variant.transpose()?.into_iter().chain(selection.settings()).map(canonical).collect()
}

pub fn engines(game: &Entry, arguments: &Shared) -> Outcome<Vec<Contestant>> {
    let parse = |own| Contestant::parse(&game.about, &arguments.each, own);
    let engines: Result<Vec<_>, _> = arguments.engine.split(|word| word == NEW_ENGINE).skip(1).map(parse).collect();
    let mut engines = engines.map_err(bad_input)?;
    if engines.len() > MAX_ENGINES {
        return Err(bad_input(format_args!("a tournament has at most {MAX_ENGINES} engines")));
    }
    make_names_distinct(&mut engines);
    Ok(engines)
}

fn seeds(contest: &Contest, engines: usize) -> Outcome<Option<usize>> {
    match contest.tournament.as_str() {
        "gauntlet" if (1..engines).contains(&contest.seeds) => Ok(Some(contest.seeds)),
        "gauntlet" => Err(bad_input("a gauntlet needs -seeds of 1 or more, and more engines than seeds")),
        _ if contest.seeds == 1 => Ok(None),
        _ => Err(bad_input("-seeds goes with -tournament gauntlet")),
    }
}

fn rounds_and_games(arguments: &Shared, rotations: usize) -> Outcome<(u64, usize)> {
    let rotations = rotations as u64;
    let (mut rounds, mut games) = (
        arguments.rounds.unwrap_or(DEFAULT_ROUNDS),
        arguments.games.or(arguments.repeat.flatten()).unwrap_or(rotations),
    );
    // cutechess-cli's users give the length as -games, and fastchess then takes the two for each other.
    if rotations == 2 && games > 2 && rounds <= 2 {
        (rounds, games) = (games, rounds);
    }
    if games > MAX_GAMES_PER_ROUND as u64 || games != 1 && !games.is_multiple_of(rotations) {
        return Err(bad_input(format_args!(
            "-games must be 1 or a multiple of {rotations} up to {MAX_GAMES_PER_ROUND}; -rounds sets the length"
        )));
    }
    Ok((rounds, games as usize))
}

fn openings(game: &Entry, board: &mut dyn Engine, arguments: &Shared, seed: u64) -> Outcome<(Book, OpeningSettings)> {
    let (mut book, shuffled, start) = match &arguments.openings {
        None => (built_in_book(game, board, seed).map_err(bad_input)?, true, 1),
        Some(words) => {
            let mut keys = Keys::new("openings", words);
            let path = Path::new(keys.file()?);
            let holds_games = keys.choice("format", &[("epd", false), ("fen", false), ("pgn", true), ("pdn", true)])?;
            let shuffled = keys.choice("order", &[("sequential", false), ("random", true)])?.unwrap_or(false);
            let plies = keys.parsed("plies")?.unwrap_or(usize::MAX);
            let start = keys.parsed::<std::num::NonZeroU64>("start")?.map_or(1, u64::from);
            keys.choice("policy", &[("round", ())])?;
            keys.finish()?;
            let book = match holds_games {
                Some(true) => Book::from_games(path, board, plies),
                Some(false) => Book::from_lines(path, board),
                None => Book::read(path, board, plies),
            };
            (book.map_err(bad_input)?, shuffled, start)
        }
    };
    let settings = book.describe(shuffled, start);
    arrange_book(&mut book, &settings, seed);
    Ok((book, settings))
}

fn adjudication(arguments: &Shared, seats: usize) -> Outcome<Adjudication> {
    if seats != 2 && (arguments.draw.is_some() || arguments.resign.is_some()) {
        return Err(bad_input("-draw and -resign are for games of two players"));
    }
    let movecount = |keys: &mut Keys<'_>| -> Outcome<u32> {
        Ok(keys.parsed::<std::num::NonZeroU32>("movecount")?.map_or(1, u32::from))
    };
    let draw = |words| -> Outcome<_> {
        let mut keys = Keys::new("draw", words);
        let (movenumber, score) = (keys.parsed("movenumber")?.unwrap_or(0), keys.parsed("score")?.unwrap_or(0));
        let rule = DrawRule { movenumber, movecount: movecount(&mut keys)?, score };
        keys.finish().map(|()| rule)
    };
    let resign = |words| -> Outcome<_> {
        let mut keys = Keys::new("resign", words);
        let (score, twosided) = (keys.parsed("score")?.unwrap_or(0), keys.parsed("twosided")?.unwrap_or(false));
        let rule = ResignRule { movecount: movecount(&mut keys)?, score, twosided };
        keys.finish().map(|()| rule)
    };
    Ok(Adjudication {
        draw: arguments.draw.as_deref().map(draw).transpose()?,
        resign: arguments.resign.as_deref().map(resign).transpose()?,
        maxmoves: arguments.maxmoves.filter(|&moves| moves > 0),
    })
}

fn sprt(words: &[String], engines: usize, contest: &Contest) -> Outcome<Sprt> {
    if engines != 2 {
        return Err(bad_input("-sprt compares two engines"));
    }
    if contest.shard.count > 1 {
        return Err(bad_input(
            "a shard cannot stop on -sprt, which needs all the games; use `engine rate --sprt` on the shards",
        ));
    }
    let mut keys = Keys::new("sprt", words);
    let models = [("normalized", Model::Normalized), ("normalised", Model::Normalized), ("logistic", Model::Logistic)];
    let sprt = Sprt {
        elo0: keys.required("elo0")?,
        elo1: keys.required("elo1")?,
        alpha: keys.parsed("alpha")?.unwrap_or(Sprt::DEFAULT_RATE),
        beta: keys.parsed("beta")?.unwrap_or(Sprt::DEFAULT_RATE),
        model: keys.choice("model", &models)?.unwrap_or(Model::Normalized),
    };
    keys.finish()?;
    sprt.checked().map_err(bad_input)
}

fn matches(game: &Entry, folder: PathBuf, arguments: &Shared) -> Outcome<MatchFolder> {
    let unsupported = |what: &str| bad_input(format_args!("-matout is not supported {what}; --out records any game"));
    let format = game.about.match_file.ok_or_else(|| unsupported(&format!("for {}", game.about.name)))?;
    if arguments.openings.is_some() {
        return Err(unsupported("with -openings, since a match file has no set-up positions"));
    }
    let tags =
        [("Event", &arguments.event), ("Site", &arguments.site)].map(|(name, value)| (name.to_owned(), value.clone()));
    Ok(MatchFolder { folder, format, tags: tags.into() })
}

fn pgn(game: &Entry, words: &[String], arguments: &Shared) -> Outcome<PgnPlan> {
    if game.about.record_extension.is_none() {
        return Err(bad_input(format_args!(
            "-pgnout is not supported for {}; --out records any game",
            game.about.name
        )));
    }
    let mut keys = Keys::new("pgnout", words);
    // cutechess-cli's `fi` asks for finished games only, and no others are ever written.
    keys.has_word("fi");
    let style = PgnStyle {
        event: arguments.event.clone(),
        site: arguments.site.clone(),
        uses_tokens: keys.choice("notation", &[("san", false), ("uci", true)])?.unwrap_or(false),
        is_minimal: keys.has_word("min") | keys.parsed("min")?.unwrap_or(false),
    };
    let plan = PgnPlan { appends: keys.parsed("append")?.unwrap_or(true), path: keys.file()?.into(), style };
    keys.finish().map(|()| plan)
}
