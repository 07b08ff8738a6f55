//! Following a tournament's record while it is written.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gamehouse::Refusal;
use gamehouse::records::tournament::Reader;
use gamehouse::records::{Gathered, Record, gather};
use gamehouse::stats::report::Report;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::outbox::{Outbox, Reply};
use super::tuning;

const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// A long record is read less often, since the tournament needs the processor.
const REST_PER_READING: u32 = 20;
const MAX_LISTED: usize = 100;

/// Whether it is a tournament's record or a tuning's.
pub fn is_followed(path: &Path) -> bool {
    is_tournament(path) || tuning::paths(path).is_ok()
}

fn is_tournament(path: &Path) -> bool {
    Reader::open(path).and_then(|mut reader| reader.settings()).is_ok()
}

/// Sends the standings now, and whenever the file has changed.
pub async fn follow(path: PathBuf, outbox: Outbox) {
    let mut known = None;
    loop {
        let (began, path) = (Instant::now(), path.clone());
        let look = move || {
            let stamp = Some(path.metadata().ok().map(|file| (file.len(), file.modified().ok())));
            (stamp, (stamp != known).then(|| news(&path)))
        };
        let Ok((stamp, news)) = spawn_blocking(look).await else { return };
        known = stamp;
        news.iter().for_each(|news| outbox.send(news));
        sleep(POLL_INTERVAL.max(began.elapsed() * REST_PER_READING)).await;
    }
}

fn news(path: &Path) -> Value {
    let (tournament, tuning, error) = match (standings(path), tuning::paths(path)) {
        (Ok(standings), _) => (Some(standings), None, None),
        (_, Ok(paths)) => (None, Some(paths), None),
        (Err(cause), _) => (None, None, Some(cause.to_string())),
    };
    json!({"type": "tournament", "tournament": tournament, "tuning": tuning, "error": error})
}

fn standings(path: &Path) -> Result<Value, Refusal> {
    let settings = Reader::open(path)?.settings()?;
    let Gathered { results, sprt, .. } = gather(&[path.to_owned()])?;
    let report = Report::new(&results, sprt);
    let figures = report.json();
    let sprt = sprt.map(|sprt| {
        let (lower, upper) = sprt.thresholds();
        json!({
            "elo0": sprt.elo0, "elo1": sprt.elo1, "lower": lower, "upper": upper,
            "llr": figures["llr"], "accepted": figures["accepted"],
        })
    });
    let engines: Value = report.ranking().into_iter().map(|engine| figures["engines"][engine].clone()).collect();
    Ok(json!({
        "game": settings.game, "games": results.games, "engines": engines, "remarks": report.remarks(), "sprt": sprt,
    }))
}

pub fn games(path: &Path, from: usize, count: usize) -> Reply {
    let mut reader = Reader::open(path)?;
    let (settings, mut games) = (reader.settings()?, Vec::new());
    for index in 0..from.saturating_add(count.min(MAX_LISTED)) {
        let Some(game) = reader.next_game(&settings)? else { break };
        if index >= from {
            let names: Vec<&str> = game.seats.iter().map(|&engine| settings.engines[engine].name.as_str()).collect();
            let round = game.round.saturating_add(1);
            games.push(json!({"index": index, "round": round, "names": names, "scores": game.scores}));
        }
    }
    Ok(json!({"games": games}))
}

pub fn game(path: &Path, index: usize) -> Result<Record, Refusal> {
    let mut reader = Reader::open(path)?;
    let (settings, mut passed) = (reader.settings()?, 0);
    while let Some(game) = reader.next_game(&settings)? {
        if passed == index {
            return game.to_record(&settings, reader.line_number());
        }
        passed += 1;
    }
    Err(format!("the tournament has {passed} games so far").into())
}
