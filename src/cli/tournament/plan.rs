//! From flags to settings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gamehouse::arena::{PgnFile, Tables};
use gamehouse::records::tournament::{
    Contestant, Header, MAX_ENGINES, MAX_GAMES_PER_ROUND, Settings, make_names_distinct,
};
use gamehouse::records::{Book, LuckMeter, Output};
use gamehouse::{Engine, Entry, Random};

use super::book::Openings;
use super::flags::{Contest, Shared};
use super::outputs::{Outputs, wants_checksum};
use super::reporter::Style;
use super::{cores, rules};
use crate::cli::failure::{Outcome, bad_input};
use crate::cli::selection::{Selection, engine_with, option_of};

const DEFAULT_ROUNDS: u64 = 2;
/// What `-rounds 0` means in a test.
const ROUNDS_OF_AN_OPEN_TEST: u64 = 500_000;

/// A tournament ready to be played.
pub struct Plan {
    pub settings: Settings,
    pub book: Book,
    pub book_path: Option<PathBuf>,
    pub outputs: Outputs,
    /// Each board's processors, if they are pinned.
    pub processors: Vec<Vec<usize>>,
    /// The notes that the user is shown before the first game.
    pub notes: Vec<String>,
}

impl Plan {
    /// `recorded` has the settings of the record that is resumed.
    pub fn new(
        selection: &Selection,
        arguments: &Shared,
        contest: &Contest,
        engines: Vec<Contestant>,
        recorded: Option<&Settings>,
    ) -> Outcome<Self> {
        let game = selection.game()?;
        let (mut options, mut notes) = (options(game, selection, arguments)?, idle_flags(game, arguments, contest)?);
        let rules = options.iter().filter(|(name, _)| game.about.rules.iter().any(|rule| rule.name == *name));
        let mut board = engine_with(game, rules.map(|(name, value)| (name.as_str(), value.as_str())))?;
        if contest.shard.count > 1 && arguments.seed.is_none() {
            return Err(bad_input("shards need --seed, so that they are shares of one tournament"));
        }
        // A fresh seed has 53 bits, which any JSON reader keeps exact.
        let seed = arguments.seed.or(recorded.map(|old| old.seed)).unwrap_or_else(|| Random::fresh_seed() >> 11);
        let openings =
            Openings::new(game, board.as_mut(), arguments, seed, recorded.is_some_and(Settings::is_first_edition))?;
        if let Some(variant) = openings.variant {
            options.insert(variant.name.to_owned(), true.to_string());
            notes.push(format!("the openings need {}, so it is on", variant.name));
        }
        let seats = openings.book.seats();
        let (rounds, games) = rounds_and_games(arguments, contest, if seats == 1 { engines.len() } else { seats })?;
        openings.book.for_round(0).set_up(board.as_mut()).map_err(bad_input)?;
        let is_match = board.match_after(gamehouse::Scores::zero(seats)).is_some();
        let sprt = rules::sprt(contest, engines.len())?;
        let settings = Settings {
            game: game.about.name.to_owned(),
            options,
            seats,
            counts_points: game.about.counts_points && !is_match,
            seeds: seeds(contest)?,
            rounds,
            games,
            noswap: contest.noswap,
            reverse: contest.reverse,
            seed,
            openings: openings.settings,
            adjudication: rules::adjudication(arguments, seats)?,
            sprt,
            engines,
            edition: recorded.map_or(Settings::EDITION, |old| old.edition),
            stages: Vec::new(),
            origin: None,
            is_unpaired: rules::is_unpaired(arguments, contest, sprt, seats)?,
            takes_off_luck: arguments.luck,
        };
        if let Some((rule, folders)) = settings.adjudication.tables.zip(arguments.tb.as_ref()) {
            Tables::open(board.as_ref(), rule, folders).map_err(|cause| bad_input(format_args!("-tb: {cause}")))?;
        }
        if arguments.luck {
            LuckMeter::new(&settings).map_err(|cause| bad_input(format_args!("-luck: {cause}")))?;
        }
        let pinned =
            arguments.use_affinity.as_ref().map(|list| cores::share_out(list, &settings, arguments)).transpose()?;
        notes.extend(matches!(pinned, Some(None)).then(|| "-use-affinity has no effect on this system".to_owned()));
        let (outputs, processors) = (Outputs::new(game, arguments, contest)?, pinned.flatten().unwrap_or_default());
        Ok(Self { settings, book: openings.book, book_path: openings.path, outputs, processors, notes })
    }

    /// Refuses outputs that would destroy something. Beside the plan's own files there are some `inputs` and `others`.
    pub fn guard_outputs(&self, inputs: &[&Path], others: &[(Output, &Path)], resumes: bool) -> Outcome {
        let inputs: Vec<&Path> = self.book_path.as_deref().into_iter().chain(inputs.iter().copied()).collect();
        self.outputs.guard(&inputs, others, resumes)
    }

    pub fn open_pgn<'a>(&self, header: &'a Header, resumes: bool) -> Outcome<Option<PgnFile<'a>>> {
        let Some(pgn) = &self.outputs.pgn else { return Ok(None) };
        let file =
            PgnFile::open(&pgn.target.path, header, pgn.style.clone(), self.board()?, pgn.target.appends, resumes);
        file.map(Some).map_err(bad_input)
    }

    pub fn board(&self) -> Outcome<Box<dyn Engine>> {
        self.settings.board().map_err(bad_input)
    }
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
    let engines: Result<Vec<_>, _> = arguments.engines().map(parse).collect();
    let mut engines = engines.map_err(bad_input)?;
    if engines.is_empty() {
        return Err(bad_input("a tournament needs engines; give each its own --engine"));
    }
    if engines.len() > MAX_ENGINES {
        return Err(bad_input(format_args!("a tournament has at most {MAX_ENGINES} engines")));
    }
    make_names_distinct(&mut engines);
    Ok(engines)
}

fn seeds(contest: &Contest) -> Outcome<Option<usize>> {
    match (contest.tournament.as_str(), contest.seeds) {
        ("gauntlet", 0) => Err(bad_input("a gauntlet needs -seeds of 1 or more")),
        ("gauntlet", seeds) => Ok(Some(seeds)),
        _ => Ok(None),
    }
}

fn rounds_and_games(arguments: &Shared, contest: &Contest, rotations: usize) -> Outcome<(u64, usize)> {
    let rotations = rotations as u64;
    let (mut rounds, mut games) = (
        arguments.rounds.unwrap_or(DEFAULT_ROUNDS),
        arguments.games.or(arguments.repeat.flatten()).unwrap_or(rotations),
    );
    if rounds == 0 {
        rounds = contest
            .sprt
            .as_ref()
            .map(|_| ROUNDS_OF_AN_OPEN_TEST)
            .ok_or_else(|| bad_input("-rounds must be 1 or more"))?;
    }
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

/// A line for each flag that can have no effect as it is given.
fn idle_flags(game: &Entry, arguments: &Shared, contest: &Contest) -> Outcome<Vec<String>> {
    let (has_tables, is_chess) = (arguments.tb.is_some(), game.about.speaks_uci);
    let notes = [
        (contest.autosaveinterval.is_some(), "-autosaveinterval has no effect: --out keeps each game as it ends"),
        (contest.seeds != 1 && contest.tournament != "gauntlet", "-seeds has no effect without -tournament gauntlet"),
        (
            contest.scoreinterval.is_some() && Style::of(contest)? != Style::Cutechess,
            "-scoreinterval has no effect without -output format=cutechess",
        ),
        (wants_checksum(contest)? && arguments.pgnout.is_none(), "-crc32 has no effect without -pgnout"),
        (arguments.tbpieces.is_some() && !has_tables, "-tbpieces has no effect without -tb"),
        (arguments.tbadjudicate.is_some() && !has_tables, "-tbadjudicate has no effect without -tb"),
        (arguments.tbignore50 && !(has_tables && is_chess), "-tbignore50 has no effect without Syzygy tables"),
        (
            !is_chess && arguments.tb.as_ref().is_some_and(|folders| !folders.is_empty()),
            "the folders after -tb have no effect: this game's tables are in the program and in its cache",
        ),
    ];
    Ok(notes.into_iter().filter(|(is_idle, _)| *is_idle).map(|(_, note)| note.to_owned()).collect())
}
