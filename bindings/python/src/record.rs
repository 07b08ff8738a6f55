//! `Record`: a game or a match as it was played, and writing it.

use std::path::{Path, PathBuf};

use gamehouse::records::{self, Format, Leg, Output, Ply, Transcript};
use gamehouse::{FileError, Refusal, changed_rules, find_game};
use gamehouse_core::platform::files::Draft;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use serde_json::{Value, json};

use crate::board::Board;
use crate::errors::raised;
use crate::from_json;

/// A game, or the games of a match, with its names, tags and notes.
#[pyclass(module = "gamehouse", frozen)]
pub struct Record(pub records::Record);

fn leg_of(py: Python<'_>, board: &Board) -> PyResult<Leg> {
    let mut usual = board.inner.fork();
    usual.set_position(None, &[]).map_err(raised)?;
    Ok(Leg {
        start: (usual.position() != board.start).then(|| board.start.clone()),
        plies: board.history(py).into_iter().map(|token| Ply::new(token, 0)).collect(),
        scores: board.inner.scores(),
        ..Leg::default()
    })
}

fn tree(comment: &str, plies: &[Ply]) -> Value {
    let describe = |ply: &Ply| {
        let variations = Vec::from_iter(ply.variations.iter().map(|line| tree(&line.comment, &line.plies)));
        json!({ "move": ply.token, "glyphs": ply.glyphs, "comment": ply.comment, "variations": variations })
    };
    json!({ "comment": comment, "plies": Vec::from_iter(plies.iter().map(describe)) })
}

fn as_dict<'py>(py: Python<'py>, pairs: &[(String, String)]) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    pairs.iter().try_for_each(|(name, value)| dict.set_item(name, value))?;
    Ok(dict)
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (*boards, names=None, tags=None))]
    fn new(
        py: Python<'_>,
        boards: Vec<PyRef<'_, Board>>,
        names: Option<Vec<String>>,
        tags: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let first = boards.first().ok_or_else(|| raised("a record needs a board"))?;
        let (options, names) = (changed_rules(first.inner.as_ref()), names.unwrap_or_default());
        if boards.iter().any(|board| board.game() != first.game() || changed_rules(board.inner.as_ref()) != options) {
            return Err(raised("the boards of a record are of one game, under the same rules"));
        }
        if ![0, first.players()].contains(&names.len()) {
            return Err(raised(format!("there are {} players, but {} names", first.players(), names.len())));
        }
        let read_tag = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| Ok((name.extract()?, value.extract()?));
        let tags = tags.into_iter().flatten().map(read_tag).collect::<PyResult<_>>()?;
        let legs = boards.iter().map(|board| leg_of(py, board)).collect::<PyResult<_>>()?;
        let game = find_game(first.game()).map_err(raised)?;
        Ok(Self(records::Record { game, transcript: Transcript { names, tags, options, legs } }))
    }

    /// The name of the game.
    #[getter]
    fn game(&self) -> &'static str {
        self.0.game.about.name
    }

    /// The players in order, if they are named.
    #[getter]
    fn names(&self) -> Vec<String> {
        self.0.transcript.names.clone()
    }

    /// What else is known, such as the event.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        as_dict(py, &self.0.transcript.tags)
    }

    /// The scores of each game as they were recorded, so after a resignation too. An unfinished game has None.
    #[getter]
    fn results(&self) -> Vec<Option<Vec<f64>>> {
        self.0.transcript.legs.iter().map(|leg| leg.scores.map(|scores| scores.to_vec())).collect()
    }

    /// A board at the end of each game.
    fn boards(&self, py: Python<'_>) -> PyResult<Vec<Board>> {
        let engine = self.0.board().map_err(raised)?;
        let board = |leg: &Leg| {
            let tokens = Vec::from_iter(leg.plies.iter().map(|ply| ply.token.clone()));
            Board::after(py, engine.fork(), leg.start.as_deref(), &tokens)
        };
        self.0.transcript.legs.iter().map(board).collect()
    }

    /// Each game's moves with their comments, glyphs and variations.
    fn trees<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let trees = Vec::from_iter(self.0.transcript.legs.iter().map(|leg| tree(&leg.comment, &leg.plies)));
        from_json(py, serde_json::to_string(&trees))
    }

    /// The record as a file with that ending holds it: `pgn`, `pdn`, `mat`, `sgf`, or `game` for any game.
    #[pyo3(signature = (ending="game"))]
    fn text(&self, ending: &str) -> PyResult<String> {
        let name = format!("record.{}", ending.trim_start_matches('.'));
        Format::of(Path::new(&name), self.0.game).map_err(raised)?.spell(&self.0).map_err(raised)
    }

    fn __repr__(&self) -> String {
        format!("<Record of {}: {}>", self.game(), self.0.transcript.names.join(", "))
    }

    /// Our own format has a version, and holds all of a record.
    #[classmethod]
    fn _restore<'py>(class: &Bound<'py, PyType>, text: &str) -> PyResult<Bound<'py, PyAny>> {
        class.py().import("gamehouse")?.call_method1("parse_records", (text,))?.call_method0("__next__")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.text("game")?,)))
    }
}

/// Writes records in the format that the file's ending names. The file is replaced only once all are written.
#[pyfunction]
pub fn write_records(path: PathBuf, records: &Bound<'_, PyAny>) -> PyResult<()> {
    let mut draft = None;
    for record in records.try_iter()? {
        add(&path, &mut draft, &record?.cast::<Record>()?.get().0).map_err(raised)?;
        records.py().check_signals()?;
    }
    draft.ok_or_else(|| raised("there is no record to write"))?.finish().map_err(raised)
}

fn add(path: &Path, draft: &mut Option<Draft>, record: &records::Record) -> Result<(), Refusal> {
    let format = Format::of(path, record.game)?;
    let draft = match draft {
        Some(_) if matches!(format, Format::Match(_)) => Err(FileError::new(path, "such a file holds one match"))?,
        Some(draft) => draft,
        None => {
            Output::Games(format).guard(path, &[])?;
            draft.insert(Draft::new(path)?)
        }
    };
    Ok(draft.write(format.spell(record)?.as_bytes())?)
}
