//! Where finished games go: the record first, then the statistics and the other formats.

use std::collections::HashSet;
use std::path::Path;

use gamehouse::Refusal;
use gamehouse::arena::{MatchFolder, PgnFile, Schedule};
use gamehouse::records::Appender;
use gamehouse::records::tournament::{GameRecord, Header, Reader, first_difference};
use gamehouse::stats::Results;
use gamehouse::text::TextReader;
use serde_json::{Value, json};

use crate::cli::failure::{Outcome, bad_input, not_done};

/// A record file that is locked for this run, with its header if it is being resumed.
pub struct RecordFile {
    file: Appender,
    reader: Option<Reader<'static>>,
    pub header: Option<Header>,
}

impl RecordFile {
    pub fn open(path: &Path) -> Outcome<Self> {
        let file = open_to_add(path)?;
        let mut reader = file.is_ordinary().then(|| Reader::open(path)).transpose().map_err(bad_input)?;
        let header = reader.as_mut().map(Reader::header).transpose().map_err(bad_input)?.flatten();
        Ok(Self { file, reader, header })
    }

    /// Refuses to mix games played under other settings with those in the file.
    pub fn check(&self, wanted: &Header, path: &Path) -> Outcome {
        let described = |header: &Header| {
            let mut fields = json!(header.settings);
            fields["shard"] = format!("{}/{}", header.shard.0, header.shard.1).into();
            fields
        };
        self.header.iter().try_for_each(|header| check_same(path, &described(header), &described(wanted)))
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
    matches: Option<&'a MatchFolder>,
    pub results: Results,
}

impl<'a> Ledger<'a> {
    pub fn new(header: &'a Header, pgn: Option<PgnFile<'a>>, matches: Option<&'a MatchFolder>) -> Self {
        Self {
            header,
            record: None,
            pgn,
            matches,
            results: Results::new(header.settings.format(), header.settings.names()),
        }
    }

    /// Begins the record, or takes in its games and returns their numbers.
    pub fn take_up(&mut self, mut record: RecordFile, schedule: &Schedule<'_>) -> Outcome<HashSet<u64>> {
        let mut played = HashSet::new();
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
        } else {
            record.file.keep(0)?;
            record.file.append(&(serde_json::to_string(self.header)? + "\n"))?;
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
            self.results.add(game.game / self.header.settings.games as u64, &game.outcome(|engine| engine as u16));
        self.pgn.as_mut().map(|pgn| pgn.add(game)).transpose()?;
        self.matches.map(|matches| matches.add(self.header, game)).transpose()?;
        Ok(ends_round)
    }

    /// Whether the SPRT, if there is one, has decided.
    pub fn is_decided(&self) -> bool {
        self.header.settings.sprt.zip(self.results.duel()).is_some_and(|(sprt, duel)| sprt.decision(duel).is_some())
    }
}
