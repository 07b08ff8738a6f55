//! Where finished games go: the record first, then the statistics and the other formats.

use std::collections::HashSet;

use gamehouse::arena::{MatchFolder, PgnFile, Schedule};
use gamehouse::records::Appender;
use gamehouse::records::tournament::{GameRecord, Header};
use gamehouse::stats::Results;
use gamehouse::{FileError, Refusal};

use super::record_file::RecordFile;
use crate::cli::failure::{Outcome, bad_input, not_done};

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
