//! Gathering the games of records and PGN files into one set of results.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gamehouse_core::platform::files::FileError;
use gamehouse_core::{ErrorKind, Refusal, mix};

use super::content::{game_of, is_json};
use super::tournament::{self, MAX_ENGINES, digest};
use super::{pgn, tagged};
use crate::games::GAMES;
use crate::stats::{self, Format, Results, Seat, Sprt};
use crate::text::TextReader;

/// A PGN file is rated by pairs if this much of it is paired, since a stopped run leaves a few games without partners.
const MIN_PAIRED_PERCENT: u64 = 90;

/// A game, by its tournament, its round there and its own number.
struct Found {
    key: (usize, u64, u64),
    seats: stats::Outcome,
}

#[derive(Default)]
struct Gathering {
    names: Vec<String>,
    games: Vec<Found>,
    format: Option<Format>,
    /// Each record's game, which must be one.
    game_name: Option<String>,
    /// The fingerprints of the tournaments, in the order met.
    tournaments: Vec<u64>,
    sprt: Option<Sprt>,
    warnings: Vec<String>,
}

/// The games of some files.
pub struct Gathered {
    pub results: Results,
    /// The test that they were played for, if they are one tournament's.
    pub sprt: Option<Sprt>,
    /// What was left out.
    pub warnings: Vec<String>,
}

/// Reads tournaments' records and PGN files. Engines are known by name, and a game that two files hold counts once.
pub fn gather(paths: &[PathBuf]) -> Result<Gathered, Refusal> {
    let mut gathering = Gathering::default();
    for path in paths {
        let mut text = TextReader::open(path)?;
        if is_json(text.peek()?) {
            gathering.add_record(tournament::Reader::from_text(text), path)?;
        } else {
            gathering.add_pgn(pgn::Reader::new(text), path)?;
        }
    }
    let format = gathering.format.ok_or_else(|| ErrorKind::Content.because("there are no games to rate"))?;
    gathering.games.sort_by_key(|game| game.key);
    gathering.games.dedup_by_key(|game| game.key);
    let mut results = Results::new(format, gathering.names);
    for (index, Found { key: (tournament, round, _), seats }) in gathering.games.into_iter().enumerate() {
        results.add(if format.games_per_round == 1 { index as u64 } else { mix([tournament as u64, round]) }, &seats);
    }
    let sprt = gathering.sprt.filter(|_| gathering.tournaments.len() == 1);
    Ok(Gathered { results, sprt, warnings: gathering.warnings })
}

impl Gathering {
    fn engine(&mut self, name: &str, path: &Path) -> Result<u16, FileError> {
        let index = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        if index == MAX_ENGINES {
            return Err(FileError::new(path, format!("there are more than {MAX_ENGINES} players")));
        }
        self.names.extend((index == self.names.len()).then(|| name.to_owned()));
        Ok(index as u16)
    }

    fn tournament(&mut self, fingerprint: u64) -> usize {
        self.tournaments.extend((!self.tournaments.contains(&fingerprint)).then_some(fingerprint));
        self.tournaments.iter().position(|&known| known == fingerprint).unwrap_or_default()
    }

    /// Rounds of different sizes cannot be compared, so with those each game is a sample by itself.
    fn agree(&mut self, format: Format, path: &Path) -> Result<(), FileError> {
        let known = self.format.get_or_insert(format);
        if (known.seats, known.counts_points) != (format.seats, format.counts_points) {
            return Err(FileError::new(path, "its games have other seats or other scoring than the earlier files'"));
        }
        if known.games_per_round != format.games_per_round {
            known.games_per_round = 1;
        }
        Ok(())
    }

    fn add_record(&mut self, mut reader: tournament::Reader<'_>, path: &Path) -> Result<(), FileError> {
        let settings = reader.settings()?;
        let game_name = self.game_name.get_or_insert_with(|| settings.game.clone());
        if *game_name != settings.game {
            return Err(FileError::new(
                path,
                format!("its games are {:?}, and the earlier files' are {game_name:?}", settings.game),
            ));
        }
        self.agree(settings.format(), path)?;
        self.sprt = settings.sprt;
        let tournament = self.tournament(settings.fingerprint());
        let engines: Vec<u16> =
            settings.engines.iter().map(|engine| self.engine(&engine.name, path)).collect::<Result<_, _>>()?;
        while let Some(game) = reader.next_game(&settings)? {
            let key = (tournament, game.game / settings.games as u64, game.game);
            self.games.push(Found { key, seats: game.outcome(|engine| engines[engine]) });
        }
        Ok(())
    }

    /// Two games between the same players in the same round, with the colours swapped, are a pair.
    fn add_pgn(&mut self, mut reader: pgn::Reader<'_>, path: &Path) -> Result<(), FileError> {
        // A pipe has no canonical name.
        let identity = digest(path.canonicalize().unwrap_or(path.to_owned()).into_os_string().into_encoded_bytes());
        let tournament = self.tournament(identity);
        let mut sides = game_of(path).unwrap_or(&GAMES[0]).about.sides;
        let mut unpaired = HashMap::new();
        let (mut number, mut rated, mut pairs) = (0, 0, 0);
        while let Some(game) = reader.next()? {
            number += 1;
            sides = tagged::game_of(&game).map_or(sides, |own| own.about.sides);
            let (Some(white), Some(black), Some(score)) = (
                sides.first().and_then(|side| game.tag(side)),
                sides.last().and_then(|side| game.tag(side)),
                game.scores().filter(|[first, second]| first + second == 1.0).map(|[first, _]| first),
            ) else {
                continue;
            };
            let (white, black) = (self.engine(white, path)?, self.engine(black, path)?);
            let is_forfeit = game
                .tag("Termination")
                .is_some_and(|how| !["normal", "adjudication"].contains(&how.to_lowercase().as_str()));
            let seat = |engine, score| Seat { engine, score, has_forfeited: is_forfeit && score == 0.0 };
            let round = game.tag("Round").filter(|round| round.contains(|glyph: char| glyph.is_ascii_digit()));
            let round = round.map(|round| digest(round.bytes().chain(game.tag("FEN").unwrap_or_default().bytes())));
            let partner = round.and_then(|round| unpaired.remove(&(round, black, white)));
            if let (Some(round), None) = (round, partner) {
                unpaired.insert((round, white, black), number);
            }
            (rated, pairs) = (rated + 1, pairs + u64::from(partner.is_some()));
            let seats = [seat(white, score), seat(black, 1.0 - score)].into_iter().collect();
            self.games.push(Found { key: (tournament, partner.unwrap_or(number), number), seats });
        }
        if rated == 0 {
            return Err(FileError::new(
                path,
                "it is no tournament record, and has no PGN game with two names and a result",
            ));
        }
        if rated < number {
            self.warnings.push(format!(
                "{}: {} games have no result or no names, and are left out",
                path.display(),
                number - rated
            ));
        }
        let is_paired = 2 * pairs * 100 >= rated * MIN_PAIRED_PERCENT;
        self.agree(Format { seats: 2, games_per_round: if is_paired { 2 } else { 1 }, counts_points: false }, path)
    }
}
