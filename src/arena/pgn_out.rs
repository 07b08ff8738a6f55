//! A tournament's games as PGN, kept in step with its record.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use gamehouse_core::formats::transcript::Ply;
use gamehouse_core::platform::files::FileError;
use gamehouse_core::{Engine, Refusal};

use crate::games::chess_text::long_algebraic;
use crate::records::pgn::Writer;
use crate::records::tournament::{Contestant, FaultKind, GameRecord, Header};
use crate::records::{Appender, write_plies};

/// The tag by which a resumed run knows which games the file has.
const ID_TAG: &str = "GameId";
/// No game is this long, so a longer unfinished end of the file is not ours to drop.
const MAX_TORN_BYTES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct PgnStyle {
    pub event: String,
    pub site: String,
    pub notation: Notation,
    /// No comments.
    pub is_minimal: bool,
    /// Whether it is for OpenBench's reader, which needs fastchess's word for an illegal move, and takes a second
    /// comment after a move for more moves.
    pub follows_fastchess: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// SAN, or the game's own written notation.
    Standard,
    /// Long algebraic notation, which names both squares.
    Long,
    /// The protocol's tokens.
    Tokens,
}

pub struct PgnFile<'a> {
    file: Appender,
    header: &'a Header,
    id_prefix: String,
    style: PgnStyle,
    board: Box<dyn Engine>,
    /// While resuming, this tournament's games that the file already has.
    present: HashSet<u64>,
    /// The length up to the end of the last whole game, and what follows it, until the first write.
    torn: Option<(u64, Vec<u8>)>,
    /// The checksum of the file's whole games, and of all that has been added.
    checksum: crc32fast::Hasher,
}

impl<'a> PgnFile<'a> {
    /// Opens the file to add to it, or to begin it afresh. One that `resumes` is never begun afresh.
    pub fn open(
        path: &Path,
        header: &'a Header,
        style: PgnStyle,
        board: Box<dyn Engine>,
        appends: bool,
        resumes: bool,
    ) -> Result<Self, FileError> {
        let id_prefix = format!("{:016x}-", header.settings.fingerprint());
        let mut pgn = Self {
            file: Appender::open(path)?,
            header,
            id_prefix,
            style,
            board,
            present: HashSet::new(),
            torn: None,
            checksum: Default::default(),
        };
        if !appends && !resumes {
            pgn.file.keep(0)?;
        } else if pgn.file.is_ordinary() {
            pgn.survey(path, resumes).map_err(|cause| FileError::new(path, cause))?;
        }
        Ok(pgn)
    }

    /// Finds this tournament's whole games, and any unfinished game at the end.
    fn survey(&mut self, path: &Path, resumes: bool) -> std::io::Result<()> {
        let id_line = format!("[{ID_TAG} \"{}", self.id_prefix);
        let mut file = BufReader::new(File::open(path)?);
        let (mut line, mut tail, mut length) = (Vec::new(), Vec::new(), 0);
        let (mut game, mut after_result) = (None, false);
        while file.by_ref().take(MAX_TORN_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
            length += line.len() as u64;
            tail.extend_from_slice(&line);
            let text = String::from_utf8_lossy(&line);
            if let Some(rest) = text.strip_prefix(&id_line) {
                game = rest.split('"').next().and_then(|number| number.parse::<u64>().ok());
            }
            if after_result && text.trim().is_empty() {
                self.present.extend(game.take().filter(|_| resumes));
                self.checksum.update(&std::mem::take(&mut tail));
            } else if tail.len() > MAX_TORN_BYTES {
                self.checksum.update(&std::mem::take(&mut tail));
            }
            after_result = ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|result| text.trim_end().ends_with(result));
            line.clear();
        }
        self.torn = Some((length - tail.len() as u64, tail));
        Ok(())
    }

    /// Adds a game, unless the file has it from before the run was resumed.
    pub fn add(&mut self, record: &GameRecord) -> Result<(), Refusal> {
        if self.present.remove(&record.game) {
            return Ok(());
        }
        let text = self.spell(record)?;
        match self.torn.take() {
            // Only the beginning of this very game is dropped. Anything else there is somebody's text.
            Some((whole, tail)) if text.as_bytes().starts_with(&tail) => self.file.keep(whole)?,
            Some((_, tail)) => {
                let gap = if tail.ends_with(b"\n") { "\n" } else { "\n\n" };
                self.checksum.update(&[&tail, gap.as_bytes()].concat());
                self.file.append(gap)?;
            }
            None => {}
        }
        self.checksum.update(text.as_bytes());
        Ok(self.file.append(&text)?)
    }

    /// The CRC-32 of the file, once a game has been added.
    pub fn checksum(&self) -> u32 {
        self.checksum.clone().finalize()
    }

    fn spell(&mut self, record: &GameRecord) -> Result<String, Refusal> {
        let leg = &record.legs[0];
        let result = Writer::result(&record.scores);
        self.board.set_position(leg.start.as_deref(), &[])?;
        let mut writer = self.tags(record, result);
        let from_book = leg.opening.split_whitespace().map(|_| "");
        let details = from_book.chain(leg.details.iter().map(String::as_str)).chain(std::iter::repeat(""));
        let ply = |((token, note), details)| Ply {
            comment: if self.style.is_minimal { String::new() } else { comment(note, details) },
            ..Ply::new(token, 0)
        };
        let mut plies: Vec<Ply> = leg.noted_plies().zip(details).map(ply).collect();
        let mut ending = if self.style.is_minimal { String::new() } else { ending(record) };
        if let Some(last) = plies.last_mut().filter(|_| self.style.follows_fastchess) {
            last.comment = joined(&last.comment, &std::mem::take(&mut ending));
        }
        if self.style.notation == Notation::Long {
            for ply in plies.drain(..) {
                let (number, is_first_players) = (self.board.move_number(), self.board.turn().player() == 0);
                let written = self.board.play_and_describe(&ply.token)?;
                let long = long_algebraic(&self.board.about(), &ply.token, &written);
                writer.ply(number, is_first_players, &long.unwrap_or(ply.token), &[]);
                writer.comment(&ply.comment);
            }
        }
        write_plies(&mut writer, self.board.as_mut(), &plies, self.style.notation == Notation::Tokens)?;
        writer.comment(&ending);
        Ok(writer.finish(result))
    }

    fn tags(&self, record: &GameRecord, result: &str) -> Writer {
        let (leg, settings) = (&record.legs[0], &self.header.settings);
        let engines = [0, 1].map(|seat| &settings.engines[record.seats[seat]]);
        let mut writer = Writer::default();
        writer.tag("Event", &self.style.event);
        writer.tag("Site", &self.style.site);
        writer.tag("Date", &self.header.date);
        writer.tag("Round", &(settings.opening_number(record.game, record.round) + 1).to_string());
        let about = self.board.about();
        writer.players(&about, engines.map(|engine| engine.name.as_str()));
        writer.tag("Result", result);
        writer.setup(self.board.as_ref(), leg.start.is_some());
        match engines.map(time_control) {
            [first, second] if first == second => writer.tag("TimeControl", &first),
            controls => {
                for (side, control) in about.sides.iter().zip(controls) {
                    let is_pdn = about.game_type.is_some();
                    writer.tag(
                        &if is_pdn { format!("TimeControl{side}") } else { format!("{side}TimeControl") },
                        &control,
                    );
                }
            }
        }
        writer.tag(
            "Termination",
            match record.forfeits.first().map(|forfeit| forfeit.fault.kind) {
                Some(FaultKind::Time) => "time forfeit",
                Some(FaultKind::Illegal) if self.style.follows_fastchess => "illegal move",
                Some(FaultKind::Illegal) => "rules infraction",
                Some(FaultKind::Crash | FaultKind::Hang) => "abandoned",
                None if leg.end == "rules" => "normal",
                None => "adjudication",
            },
        );
        writer.tag(ID_TAG, &format!("{}{}", self.id_prefix, record.game));
        writer
    }
}

/// Why a game ended, unless the rules ended it.
fn ending(record: &GameRecord) -> String {
    match (record.legs[0].end.as_str(), record.forfeits.first()) {
        ("rules", _) => String::new(),
        (_, Some(forfeit)) => format!("player {} forfeits by {}", forfeit.seat, forfeit.fault.kind.words()),
        (end, None) => end.to_owned(),
    }
}

/// A time for each move is spelled as Cute Chess and fastchess do, since PGN has no word for it.
fn time_control(engine: &Contestant) -> String {
    match (engine.tc, engine.st_ms) {
        (Some(control), _) => control.spell(),
        (None, Some(ms)) => format!("{}/move", ms as f64 / 1000.0),
        (None, None) => "-".to_owned(),
    }
}

/// A note's `SCORE/DEPTH/SECONDS` as other managers write it, such as `+0.25/12 0.104s`, and then its details.
fn comment(note: &str, details: &str) -> String {
    let note = match note.rsplit_once('/').filter(|(rest, _)| rest.contains('/')) {
        Some((judgement, seconds)) => format!("{} {seconds}s", judgement.trim_matches('/')).trim_start().to_owned(),
        None => note.to_owned(),
    };
    joined(&note, details)
}

fn joined(first: &str, second: &str) -> String {
    let comma = if first.is_empty() || second.is_empty() { "" } else { ", " };
    format!("{first}{comma}{second}")
}
