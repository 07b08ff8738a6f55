//! Where finished games go: the record first, then the statistics and the other formats.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use gamehouse::Refusal;
use gamehouse::arena::{MatchFolder, PgnFile, Schedule};
use gamehouse::records::Appender;
use gamehouse::records::tournament::{GameRecord, Header, Reader, Settings, first_difference};
use gamehouse::stats::Results;
use gamehouse::text::TextReader;
use gamehouse_core::platform::files::{Draft, FileError};
use serde_json::{Value, json};

use crate::cli::failure::{Outcome, bad_input, not_done};

/// A record file that is locked for this run, with its header if it is being resumed.
pub struct RecordFile {
    path: PathBuf,
    file: Appender,
    reader: Option<Reader<'static>>,
    pub header: Option<Header>,
}

impl RecordFile {
    pub fn open(path: &Path) -> Outcome<Self> {
        let file = open_to_add(path)?;
        let mut reader = file.is_ordinary().then(|| Reader::open(path)).transpose().map_err(bad_input)?;
        let header = reader.as_mut().map(Reader::header).transpose().map_err(bad_input)?.flatten();
        Ok(Self { path: path.to_owned(), file, reader, header })
    }

    /// The first line that the file is to have. Settings that extend the record's are fitted to it, and any others are
    /// refused, so that games played under different ones are never mixed.
    pub fn take_over(&self, wanted: &mut Settings, shard: (u64, u64)) -> Outcome<Header> {
        let Some(header) = &self.header else { return Ok(Header::new(wanted.clone(), shard)) };
        let described = |settings: &Settings, (index, count): (u64, u64)| {
            let mut fields = json!(settings);
            fields["shard"] = format!("{index}/{count}").into();
            fields
        };
        let allowed = wanted.take_over(&header.settings);
        check_same(&self.path, &described(&allowed, header.shard), &described(wanted, shard))?;
        Ok(if allowed == header.settings { header.clone() } else { header.extended(allowed) })
    }

    /// Puts another first line before the games. The file is never seen half-written.
    fn replace_header(&mut self, line: &str) -> Outcome {
        let failure = |cause| FileError::io(&self.path, cause);
        let lines = BufReader::new(File::open(&self.path).map_err(failure)?).split(b'\n');
        let mut draft = Draft::new(&self.path)?;
        draft.write(line.as_bytes())?;
        for game in lines.skip_while(|line| line.as_ref().is_ok_and(|line| !line.contains(&b'{'))).skip(1) {
            draft.write(&game.map_err(failure)?)?;
            draft.write(b"\n")?;
        }
        draft.finish()?;
        self.file = open_to_add(&self.path)?;
        Ok(())
    }
}

/// Opens or makes a record, and locks it for this run.
pub fn open_to_add(path: &Path) -> Outcome<Appender> {
    let file = Appender::open(path).map_err(bad_input)?;
    if file.is_ordinary() && !TextReader::open(path).map_err(bad_input)?.is_appendable() {
        let cause = "it is compressed or in UTF-16; save it as plain UTF-8 to add to it";
        return Err(bad_input(format_args!("{}: {cause}", path.display())));
    }
    Ok(file)
}

/// Refuses settings that differ from a record's, and names the first that does.
pub fn check_same(path: &Path, recorded: &Value, wanted: &Value) -> Outcome {
    match first_difference(recorded, wanted) {
        None => Ok(()),
        Some((name, old, new)) if name == "engines" => Err(bad_input(format_args!(
            "{} has {} engines, and this command {}; engines may be added after the others, but none taken away",
            path.display(),
            old.as_array().map_or(0, Vec::len),
            new.as_array().map_or(0, Vec::len)
        ))),
        Some((name, old, new)) => Err(bad_input(format_args!(
            "{} was begun with other settings: {name} was {old} and is now {new}; use those, or another --out",
            path.display()
        ))),
    }
}

pub struct Ledger<'a> {
    header: &'a Header,
    record: Option<Appender>,
    pgn: Option<PgnFile<'a>>,
    positions: Option<Appender>,
    matches: Option<&'a MatchFolder>,
    pub results: Results,
}

impl<'a> Ledger<'a> {
    pub fn new(
        header: &'a Header,
        pgn: Option<PgnFile<'a>>,
        positions: Option<Appender>,
        matches: Option<&'a MatchFolder>,
    ) -> Self {
        Self {
            header,
            record: None,
            pgn,
            positions,
            matches,
            results: Results::new(header.settings.format(), header.settings.names()),
        }
    }

    /// Begins the record, or takes in its games and returns their numbers.
    pub fn take_up(&mut self, mut record: RecordFile, schedule: &Schedule<'_>) -> Outcome<HashSet<u64>> {
        let (mut played, first_line) = (HashSet::new(), serde_json::to_string(self.header)? + "\n");
        if let Some(reader) = record.reader.as_mut().filter(|_| record.header.is_some()) {
            while let Some(game) = reader.next_game(&self.header.settings).map_err(bad_input)? {
                if game.game >= schedule.games()
                    || schedule.fixture(game.game).seats != game.seats
                    || !played.insert(game.game)
                {
                    return Err(bad_input(reader.error("the game is there twice, or is not in the schedule")));
                }
                self.add(&game).map_err(not_done)?;
            }
            record.file.keep_lines(reader.is_torn())?;
            if record.header.as_ref() != Some(self.header) {
                record.replace_header(&first_line)?;
            }
        } else {
            record.file.keep(0)?;
            record.file.append(&first_line)?;
        }
        self.record = Some(record.file);
        Ok(played)
    }

    /// Enters a game, and says whether it made a round whole.
    pub fn add(&mut self, game: &GameRecord) -> Result<bool, Refusal> {
        if let Some(record) = &mut self.record {
            record.append(&(serde_json::to_string(game)? + "\n"))?;
        }
        let ends_round =
            self.results.add(self.header.settings.sample_of(game.game), &game.outcome(|engine| engine as u16));
        self.pgn.as_mut().map(|pgn| pgn.add(game)).transpose()?;
        self.matches.map(|matches| matches.add(self.header, game)).transpose()?;
        Ok(ends_round)
    }

    /// Enters the last position of a game that has just ended.
    pub fn add_position(&mut self, position: &str) -> Result<(), FileError> {
        self.positions.iter_mut().try_for_each(|file| file.append(&format!("{position}\n")))
    }

    pub fn pgn_checksum(&self) -> Option<u32> {
        self.pgn.as_ref().map(PgnFile::checksum)
    }

    /// Whether the SPRT, if there is one, has decided.
    pub fn is_decided(&self) -> bool {
        self.header.settings.sprt.zip(self.results.duel()).is_some_and(|(sprt, duel)| sprt.decision(duel).is_some())
    }
}
