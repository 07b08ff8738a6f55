//! Reading each file's games, tournament by tournament.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use gamehouse_core::Refusal;
use gamehouse_core::platform::files::FileError;

use crate::games::GAMES;
use crate::records::content::game_of;
use crate::records::tournament::{self, GameRecord, Settings, digest};
use crate::records::{LuckMeter, pgn, tagged};
use crate::stats::{self, Seat};

/// The games that one file has of one tournament.
pub struct Part {
    pub fingerprint: u64,
    /// The tournament's settings. PGN has none.
    pub settings: Option<Settings>,
    /// How they were played, in a sentence.
    pub conditions: String,
    pub games: Vec<Found>,
}

pub struct Found {
    /// Its number in the tournament.
    pub number: u64,
    pub mark: Mark,
    /// In PGN, a key to its round and its opening.
    pub round: Option<u64>,
    pub seats: stats::Outcome,
}

/// Enough of a game to tell it from another playing of the same fixture.
#[derive(Clone, Copy)]
pub struct Mark {
    first_score: f64,
    plies: usize,
    /// The checksum of a record's moves and notes. A PGN game has none, since it spells them differently.
    checksum: Option<u32>,
}

impl Mark {
    fn of(game: &GameRecord) -> Self {
        let mut checksum = crc32fast::Hasher::new();
        game.legs.iter().flat_map(|leg| [&leg.moves, &leg.notes]).for_each(|text| checksum.update(text.as_bytes()));
        let words = |text: &str| memchr::memchr_iter(b' ', text.as_bytes()).count() + usize::from(!text.is_empty());
        let plies = game.legs.iter().map(|leg| words(&leg.opening) + words(&leg.moves)).sum();
        Self { first_score: game.scores[0], plies, checksum: Some(checksum.finalize()) }
    }

    pub fn agrees(self, other: Self) -> bool {
        (self.first_score, self.plies) == (other.first_score, other.plies)
            && self.checksum.zip(other.checksum).is_none_or(|(own, other)| own == other)
    }
}

/// Gives an engine's number by its name.
pub type Numbering<'a> = &'a mut dyn FnMut(&str) -> Result<u16, FileError>;

/// A record that is read `with_luck` has that measured where it lacks it, and with a `luck_depth` in every game.
pub fn read_record(
    mut reader: tournament::Reader<'_>,
    with_luck: bool,
    luck_depth: Option<u32>,
    engine: Numbering<'_>,
) -> Result<Part, Refusal> {
    let header = reader.whole_header()?;
    let (settings, mut games) = (&header.settings, Vec::new());
    let engines: Vec<u16> = settings.engines.iter().map(|own| engine(&own.name)).collect::<Result<_, _>>()?;
    let mut meter = with_luck.then(|| LuckMeter::new(settings)).transpose()?;
    if let Some(depth) = luck_depth {
        meter = meter.map(|meter| meter.at_depth(depth));
    }
    while let Some(mut game) = reader.next_game(settings)? {
        if let Some(meter) = meter.as_mut().filter(|_| game.luck.is_none() || luck_depth.is_some()) {
            game.luck = Some(meter.measure(&game).map_err(|cause| reader.error(cause))?);
        }
        let seats = game.outcome(|engine| engines[engine]);
        games.push(Found { number: game.game, mark: Mark::of(&game), round: None, seats });
    }
    let (fingerprint, conditions) = (settings.fingerprint(), header.conditions());
    let settings = Settings { takes_off_luck: with_luck || settings.takes_off_luck, ..header.settings };
    Ok(Part { fingerprint, settings: Some(settings), conditions, games })
}

/// The parts, and how many games were left out for want of names or a result.
pub fn read_pgn(
    mut reader: pgn::Reader<'_>,
    path: &Path,
    engine: Numbering<'_>,
) -> Result<(Vec<Part>, u64), FileError> {
    // A pipe has no canonical name.
    let identity = digest(path.canonicalize().unwrap_or(path.to_owned()).into_os_string().into_encoded_bytes());
    let mut sides = game_of(path).unwrap_or(&GAMES[0]).about.sides;
    let (mut parts, mut open) = (Vec::<Part>::new(), HashMap::<u64, (usize, HashSet<u64>)>::new());
    let (mut dates, mut controls, mut count, mut left_out) = (BTreeSet::new(), BTreeSet::new(), 0, 0);
    while let Some(game) = reader.next()? {
        count += 1;
        sides = tagged::game_of(&game).map_or(sides, |own| own.about.sides);
        let (Some(white), Some(black), Some(score)) = (
            sides.first().and_then(|side| game.tag(side)),
            sides.last().and_then(|side| game.tag(side)),
            game.scores().filter(|[first, second]| first + second == 1.0).map(|[first, _]| first),
        ) else {
            left_out += 1;
            continue;
        };
        let is_forfeit = game
            .tag("Termination")
            .is_some_and(|how| !["normal", "adjudication"].contains(&how.to_lowercase().as_str()));
        let seat = |engine, score| Seat { has_forfeited: is_forfeit && score == 0.0, ..Seat::new(engine, score) };
        let seats = [seat(engine(white)?, score), seat(engine(black)?, 1.0 - score)].into_iter().collect();
        let known = |tag: &str| game.tag(tag).filter(|value| value.contains(|glyph: char| glyph.is_ascii_digit()));
        let round =
            known("Round").map(|round| digest(round.bytes().chain(game.tag("FEN").unwrap_or_default().bytes())));
        dates.extend(known("Date").map(str::to_owned));
        controls.extend(known("TimeControl").map(str::to_owned));

        let (fingerprint, number) = game.tag("GameId").and_then(read_id).unwrap_or((identity, count));
        // A number that comes again begins another run of the same command.
        if !open.get_mut(&fingerprint).is_some_and(|(_, numbers)| numbers.insert(number)) {
            open.insert(fingerprint, (parts.len(), [number].into()));
            parts.push(Part { fingerprint, settings: None, conditions: String::new(), games: Vec::new() });
        }
        let mark = Mark { first_score: score, plies: game.plies.len(), checksum: None };
        parts[open[&fingerprint].0].games.push(Found { number, mark, round, seats });
    }
    if parts.is_empty() {
        return Err(FileError::new(
            path,
            "it is no tournament record, and has no PGN game with two names and a result",
        ));
    }
    let conditions = format!("{}{}{}", path.display(), span("time control", &controls), span("played", &dates));
    parts.iter_mut().for_each(|part| part.conditions.clone_from(&conditions));
    Ok((parts, left_out))
}

/// A `GameId` that we wrote: the tournament's fingerprint, and the game's number.
fn read_id(id: &str) -> Option<(u64, u64)> {
    let (fingerprint, number) = id.split_once('-').filter(|(fingerprint, _)| fingerprint.len() == 16)?;
    Some((u64::from_str_radix(fingerprint, 16).ok()?, number.parse().ok()?))
}

fn span(label: &str, values: &BTreeSet<String>) -> String {
    match (values.first(), values.last()) {
        (Some(first), Some(last)) if first != last => format!(", {label} {first} to {last}"),
        (Some(only), _) => format!(", {label} {only}"),
        _ => String::new(),
    }
}
