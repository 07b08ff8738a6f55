//! Reading whatever text the page or the command line gives, and writing records.

use std::path::Path;

use gamehouse::analysis::Problem;
use gamehouse::records::{Format, Reader, Record};
use gamehouse::{Engine, Entry, Quoted, Refusal, find_game, find_position, paste_position};
use serde_json::{Value, json};

use crate::serve::catalogue::formats;
use crate::serve::outbox::Reply;
use crate::serve::spot::Spot;
use crate::serve::tree::Document;

const MAX_RECORDS: usize = 200;

/// `game` is the one that the page has open, which settles a text that could be of several.
pub fn open_bytes(bytes: &[u8], name: Option<&str>, game: Option<&str>) -> Reply {
    let game = game.map(find_game).transpose()?;
    // Bytes that are not UTF-8 are left to the reader of records, which reads files of positions too.
    let text = str::from_utf8(bytes).unwrap_or_default();
    let position = (text.trim().lines().count() == 1).then(|| position(text, game));
    if let Some(Ok(board)) = &position {
        return Ok(json!({"kind": "position", "spot": spot_of(board.as_ref())}));
    }
    let read = |game| records(Reader::new(bytes, Path::new(name.unwrap_or("the text")), game)?);
    let opened = read(None).or_else(|problem| game.and_then(|game| read(Some(game)).ok()).ok_or(problem));
    match (opened, position) {
        // A line of moves has numbers with stops, and a line of JSON braces. Any other was meant as a position.
        (Err(_), Some(Err(cause))) if !text.contains("1.") && !text.contains('{') => Err(cause.into()),
        (opened, _) => opened,
    }
}

fn position(text: &str, game: Option<&Entry>) -> Result<Box<dyn Engine>, Refusal> {
    if let Some(mut board) = game.map(Entry::engine)
        && paste_position(board.as_mut(), text).is_ok()
    {
        return Ok(board);
    }
    find_position(text)
}

fn spot_of(board: &dyn Engine) -> Spot {
    Spot { start: Some(board.position()), ..Spot::at_start(board) }
}

pub fn open_file(path: &Path, game: Option<&str>) -> Reply {
    records(Reader::open(path, game.map(find_game).transpose()?)?)
}

/// Games, or puzzles if there are only positions.
fn records(mut reader: Reader<'_>) -> Reply {
    let (mut found, mut warnings) = (Vec::new(), Vec::new());
    loop {
        match reader.next_record() {
            Ok(None) => break,
            Ok(Some(_)) if found.len() + warnings.len() >= MAX_RECORDS => {
                warnings.push(format!("only the first {MAX_RECORDS} were read"));
                break;
            }
            Ok(Some((line, Ok(record)))) => found.push((line, record)),
            Ok(Some((line, Err(cause)))) => warnings.push(format!("line {line}: {cause}")),
            Err(cause) => {
                warnings.push(cause.to_string());
                break;
            }
        }
    }
    let are_puzzles = found.iter().all(|(_, record)| Problem::is_in(record));
    let mut items = Vec::new();
    for (line, record) in found {
        let item = if are_puzzles {
            puzzle(&record, items.len() + 1).map_err(|cause| (line, cause))
        } else {
            checked(record, line).map(|document| json!(document))
        };
        match item {
            Ok(item) => items.push(item),
            Err((line, cause)) => warnings.push(format!("line {line}: {cause}")),
        }
    }
    if items.is_empty() {
        return Err(warnings.first().map_or("there is no game or position in it", String::as_str).into());
    }
    let kind = if are_puzzles { "puzzles" } else { "records" };
    Ok(json!({"kind": kind, kind: items, "warnings": warnings}))
}

fn puzzle(record: &Record, number: usize) -> Result<Value, Refusal> {
    let mut board = record.board()?;
    let problem = Problem::set_up(record, board.as_mut())?;
    let best: Vec<String> = board.moves().into_iter().filter(|token| problem.accepts(token) == Some(true)).collect();
    let title = problem.id.unwrap_or_else(|| format!("Puzzle {number}"));
    Ok(json!({"spot": spot_of(board.as_ref()), "title": title, "best": best}))
}

/// A record as it was read. A fault comes with its line.
fn checked(mut record: Record, line: usize) -> Result<Document, (usize, Refusal)> {
    record.replay(line)?;
    Document::new(&record).map_err(|cause| (line, cause))
}

pub fn document(record: Record) -> Reply {
    Ok(json!(checked(record, 1).map_err(|(_, cause)| cause)?))
}

pub fn export(document: Document, ending: &str) -> Reply {
    let record = document.into_record()?;
    let (game, endings) = (record.game.about.name, formats(&record.game.about));
    if !endings.contains(&ending) {
        return Err(format!("{game} is written as {}, not {}", endings.join(" or "), Quoted::from(ending)).into());
    }
    let name = format!("{game}.{ending}");
    Ok(json!({"text": Format::of(Path::new(&name), record.game)?.spell(&record)?, "name": name}))
}
