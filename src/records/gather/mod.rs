//! Gathering the games of records and PGN files into one set of results.

mod parts;

use std::collections::HashMap;
use std::path::PathBuf;

use gamehouse_core::platform::files::FileError;
use gamehouse_core::{ErrorKind, Quoted, Refusal, mix};
use parts::{Found, Mark, Part};

use super::content::is_json;
use super::pgn;
use super::tournament::{self, MAX_ENGINES, Settings};
use crate::stats::{Format, Outcome, Results, Sprt};
use crate::text::TextReader;

/// PGN is rated by pairs if this much of it is paired, since a stopped run leaves a few games without partners.
const MIN_PAIRED_PERCENT: usize = 90;
const PAIRS: Format = Format { seats: 2, games_per_round: 2, counts_points: false, takes_off_luck: false };

/// Which games are gathered, and how.
#[derive(Clone, Debug, Default)]
pub struct Gathering {
    /// Names, each with the one that it stands for.
    pub aliases: Vec<(String, String)>,
    /// Engines whose games are left out.
    pub excluded: Vec<String>,
    /// An engine with fewer games than this is left out too.
    pub min_games: usize,
    /// Whether each game is a sample by itself.
    pub is_unpaired: bool,
    /// Whether luck is taken off, even in records that were not played so.
    pub takes_off_luck: bool,
    /// The depth at which that luck is judged afresh.
    pub luck_depth: Option<u32>,
}

/// The games of some files.
pub struct Gathered {
    pub results: Results,
    /// The test that they were played for, if they are one tournament's.
    pub sprt: Option<Sprt>,
    /// How each tournament was played, in a sentence.
    pub conditions: Vec<String>,
    /// What was left out.
    pub warnings: Vec<String>,
}

/// One playing of a tournament, and the games of it that have been met.
struct Run {
    fingerprint: u64,
    marks: HashMap<u64, Mark>,
}

/// Reads tournaments' records and PGN files. Engines are known by name, and a game that two files hold counts once.
pub fn gather(paths: &[PathBuf]) -> Result<Gathered, Refusal> {
    Gathering::default().read(paths)
}

impl Gathering {
    pub fn read(&self, paths: &[PathBuf]) -> Result<Gathered, Refusal> {
        let (mut names, mut warnings) = (Vec::new(), Vec::new());
        let mut parts = self.read_parts(paths, &mut names, &mut warnings)?;
        let first = parts.first().ok_or_else(|| ErrorKind::Content.because("there are no games to rate"))?;
        let (sprt, mut format) = (first.settings.as_ref().and_then(|settings| settings.sprt), format_of(first));
        let (mut runs, mut games, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
        let (mut repeats, mut from_pgn, mut paired) = (0, 0, 0);
        for part in &mut parts {
            let count = part.games.len();
            let run = keep_new_games(&mut runs, part);
            repeats += count - part.games.len();
            if count > 0 && part.games.is_empty() {
                continue;
            }
            conditions.extend(Some(part.conditions.clone()).filter(|own| !conditions.contains(own)));
            format.takes_off_luck &= format_of(part).takes_off_luck;
            // Rounds of different sizes cannot be compared, so with those each game is a sample by itself.
            if format.games_per_round != format_of(part).games_per_round {
                format.games_per_round = 1;
            }
            let samples = match &part.settings {
                Some(settings) => part.games.iter().map(|game| settings.sample_of(game.number)).collect(),
                None => {
                    let (samples, pairs) = pair_up(&part.games);
                    (from_pgn, paired) = (from_pgn + part.games.len(), paired + 2 * pairs);
                    // Apart from a record's, since PGN does not tell how many games a round has.
                    samples.into_iter().map(|first| first | 1 << 63).collect::<Vec<u64>>()
                }
            };
            games.extend(
                part.games.drain(..).zip(samples).map(|(game, sample)| ((run, sample, game.number), game.seats)),
            );
        }
        if repeats > 0 {
            warnings.push(format!("{repeats} games are there more than once, and count once"));
        }
        if self.is_unpaired || paired * 100 < from_pgn * MIN_PAIRED_PERCENT {
            format.games_per_round = 1;
        }
        games.sort_by_key(|(key, _)| *key);
        let key = |index: usize, (run, sample, _): (usize, u64, u64)| match format.games_per_round {
            1 => index as u64,
            _ => mix([run as u64, sample]),
        };
        let games = games.into_iter().enumerate().map(|(index, (place, seats))| (key(index, place), seats)).collect();
        let results = self.results(format, names, games)?;
        Ok(Gathered { results, sprt: sprt.filter(|_| runs.len() == 1), conditions, warnings })
    }

    /// Records come first, since they know more of a game than its PGN does.
    fn read_parts(
        &self,
        paths: &[PathBuf],
        names: &mut Vec<String>,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Part>, Refusal> {
        let (mut parts, mut numbers) = (Vec::<Part>::new(), HashMap::new());
        for path in paths {
            let mut engine = |name: &str| {
                let name = self.aliases.iter().find(|(alias, _)| alias == name).map_or(name, |(_, real)| real);
                if !numbers.contains_key(name) {
                    if names.len() == MAX_ENGINES {
                        return Err(FileError::new(path, format!("there are more than {MAX_ENGINES} players")));
                    }
                    numbers.insert(name.to_owned(), names.len() as u16);
                    names.push(name.to_owned());
                }
                Ok(numbers[name])
            };
            let mut text = TextReader::open(path)?;
            let found = if is_json(text.peek()?) {
                vec![parts::read_record(
                    tournament::Reader::from_text(text),
                    self.takes_off_luck,
                    self.luck_depth,
                    &mut engine,
                )?]
            } else if self.takes_off_luck {
                return Err(FileError::new(path, "PGN has no dice, and so no luck to take off").into());
            } else {
                let (found, left_out) = parts::read_pgn(pgn::Reader::new(text), path, &mut engine)?;
                if left_out > 0 {
                    warnings.push(format!(
                        "{}: {left_out} games have no result or no names, and are left out",
                        path.display()
                    ));
                }
                found
            };
            check_alike(&parts, &found[0]).map_err(|cause| FileError::new(path, cause))?;
            parts.extend(found);
        }
        parts.sort_by_key(|part| part.settings.is_none());
        Ok(parts)
    }

    /// Adds up the games of the engines that are wanted. Each comes with the key of its sample.
    fn results(&self, format: Format, names: Vec<String>, mut games: Vec<(u64, Outcome)>) -> Result<Results, Refusal> {
        if let Some(unknown) = self.excluded.iter().find(|name| !names.contains(name)) {
            return Err(ErrorKind::Content.because(format!("no engine is called {}", Quoted::from(unknown.as_str()))));
        }
        let mut counts = vec![0; names.len()];
        games.iter().flat_map(|(_, seats)| seats).for_each(|seat| counts[usize::from(seat.engine)] += 1);
        let (mut kept, mut numbers) = (Vec::new(), Vec::new());
        for (name, count) in names.into_iter().zip(counts) {
            let is_wanted = count >= self.min_games && !self.excluded.contains(&name);
            numbers.push(is_wanted.then_some(kept.len() as u16));
            kept.extend(is_wanted.then_some(name));
        }
        if kept.is_empty() {
            return Err(ErrorKind::Content.because("every engine is left out"));
        }
        let mut results = Results::new(format, kept);
        for (sample, seats) in &mut games {
            let renumbered =
                seats.iter_mut().try_for_each(|seat| numbers[usize::from(seat.engine)].map(|new| seat.engine = new));
            if renumbered.is_some() {
                results.add(*sample, seats);
            }
        }
        Ok(results)
    }
}

fn format_of(part: &Part) -> Format {
    part.settings.as_ref().map_or(PAIRS, Settings::format)
}

fn check_alike(earlier: &[Part], part: &Part) -> Result<(), String> {
    let known = earlier.iter().find_map(|part| part.settings.as_ref());
    if let Some((known, own)) = known.zip(part.settings.as_ref()).filter(|(known, own)| known.game != own.game) {
        return Err(format!("its games are {:?}, and the earlier files' are {:?}", own.game, known.game));
    }
    let kind = |part: &Part| (format_of(part).seats, format_of(part).counts_points);
    if earlier.first().is_some_and(|first| kind(first) != kind(part)) {
        return Err("its games have other seats or other scoring than the earlier files'".to_owned());
    }
    Ok(())
}

/// Finds the run that a part belongs to, and drops the games that it has already. The same settings on a clock give
/// other games each time, so a part that differs from a run in any game is not of that run.
fn keep_new_games(runs: &mut Vec<Run>, part: &mut Part) -> usize {
    let is_its_run = |run: &Run| {
        run.fingerprint == part.fingerprint
            && part.games.iter().all(|game| run.marks.get(&game.number).is_none_or(|mark| mark.agrees(game.mark)))
    };
    let run = runs.iter().position(is_its_run).unwrap_or(runs.len());
    if run == runs.len() {
        runs.push(Run { fingerprint: part.fingerprint, marks: HashMap::new() });
    }
    let marks = &mut runs[run].marks;
    part.games.retain(|game| !marks.contains_key(&game.number) && marks.insert(game.number, game.mark).is_none());
    run
}

/// Two games between the same players in the same round, with the colours swapped, are a pair. Gives for each game the
/// number of its pair's first, and the count of pairs.
fn pair_up(games: &[Found]) -> (Vec<u64>, usize) {
    let (mut unpaired, mut firsts, mut pairs) = (HashMap::new(), Vec::new(), 0);
    for Found { number, round, seats, .. } in games {
        let (white, black) = (seats[0].engine, seats[1].engine);
        let partner = round.and_then(|round| unpaired.remove(&(round, black, white)));
        if let (Some(round), None) = (round, partner) {
            unpaired.insert((*round, white, black), *number);
        }
        pairs += usize::from(partner.is_some());
        firsts.push(partner.unwrap_or(*number));
    }
    (firsts, pairs)
}
