//! `Engine`: a searcher and a solver for one game.

use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use gamehouse::analysis::book_moves;
use gamehouse::protocol::json;
use gamehouse::{About, ErrorKind, Limits, Refusal, Score, Signals, SolveRequest, Turn, find_game};
use gamehouse_core::options::{HASH, MULTI_PV, THREADS};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::board::{Board, replay};
use crate::errors::{PICKLE_VERSION, check_version, raised, within};
use crate::waiting::{PATIENCE, interruptibly};
use crate::{from_json, options};

/// How long a search takes that is given no limit.
const USUAL_TIME: Duration = Duration::from_secs(1);

type Inner = Box<dyn gamehouse::Engine>;
/// The version, and the options that are not at their defaults.
type State = (u32, Vec<(String, String)>);

/// A player of one game. It takes the rules from each board, and keeps what it learns from search to search.
#[pyclass(module = "gamehouse", frozen)]
pub struct Engine {
    about: About,
    inner: Mutex<Inner>,
}

fn limits(nodes: Option<i64>, depth: Option<i64>, time: Option<f64>) -> PyResult<Limits> {
    let seconds = |time: f64| {
        let limit = Duration::try_from_secs_f64(time).ok().filter(|limit| limit.as_secs() <= u32::MAX.into());
        limit.ok_or_else(|| raised(format!("time is a number of seconds from 0 to {}, not {time}", u32::MAX)))
    };
    let limits = Limits {
        nodes: nodes.map(|nodes| within("nodes", nodes, 1, i64::MAX)).transpose()?,
        depth: depth.map(|depth| within("depth", depth, 1, u32::MAX.into())).transpose()?.map(|depth| depth as u32),
        movetime: time.map(seconds).transpose()?,
        ..Limits::default()
    };
    Ok(if limits == Limits::default() { Limits::movetime(USUAL_TIME) } else { limits })
}

impl Engine {
    /// Waits for any other thread's search to end.
    fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, Inner>> {
        loop {
            match self.inner.try_lock() {
                Ok(inner) => return Ok(inner),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => py.detach(|| std::thread::sleep(PATIENCE / 10)),
            }
            py.check_signals()?;
        }
    }

    /// Does some work with the engine at a board's position, under its rules.
    fn at<T: Send>(
        &self,
        board: &Bound<'_, Board>,
        work: impl FnOnce(&mut dyn gamehouse::Engine, &Signals) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let py = board.py();
        let board = board.try_borrow()?.copy(py);
        if board.game() != self.about.name {
            return Err(raised(format!("the engine plays {}, but the board is of {}", self.about.name, board.game())));
        }
        let (moves, mut guard) = (board.history(py), self.lock(py)?);
        let engine = guard.as_mut();
        interruptibly(py, |signals| {
            for rule in self.about.rules {
                engine.set_option(rule, &board.inner.options().text(rule))?;
            }
            replay(engine, Some(&board.start), &moves)?;
            work(engine, signals)
        })
    }

    /// Sets all the options, or none.
    fn set_all(&self, py: Python<'_>, chosen: &[(&gamehouse::OptionSpec, String)]) -> PyResult<()> {
        let mut guard = self.lock(py)?;
        let mut engine = guard.fork();
        py.detach(|| chosen.iter().try_for_each(|(option, value)| engine.set_option(option, value))).map_err(raised)?;
        *guard = engine;
        Ok(())
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (game, **options))]
    fn new(py: Python<'_>, game: &str, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let game = find_game(game).map_err(raised)?;
        let engine = Self { about: game.about, inner: Mutex::new(game.engine()) };
        engine.configure(py, options)?;
        Ok(engine)
    }

    /// The name of the game.
    #[getter]
    fn game(&self) -> &'static str {
        self.about.name
    }

    /// Changes some options, and forgets earlier searches.
    #[pyo3(signature = (**options))]
    fn configure(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<()> {
        self.set_all(py, &options::read(&self.about, options)?)?;
        let mut guard = self.lock(py)?;
        let engine = guard.as_mut();
        // Tables are worked out now, and not on the first search's time.
        py.detach(|| engine.prepare()).map_err(raised)
    }

    /// Forgets earlier searches.
    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        self.lock(py)?.new_game();
        Ok(())
    }

    /// The move to play, within the first limit that is reached. Where dice are to be rolled it is a fair roll.
    #[pyo3(signature = (board, *, nodes=None, depth=None, time=None))]
    fn play(
        &self,
        board: &Bound<'_, Board>,
        nodes: Option<i64>,
        depth: Option<i64>,
        time: Option<f64>,
    ) -> PyResult<String> {
        let limits = limits(nodes, depth, time)?;
        self.at(board, |engine, signals| {
            let token = match engine.turn() {
                Turn::Chance(_) => engine.roll(),
                _ => engine.search(&limits, &[], signals, &|_| ())?.best,
            };
            token.ok_or_else(|| ErrorKind::GameOver.because("the game is over, so there is no move"))
        })
    }

    /// The best lines with their worth, in the fields of `engine analyse --json`.
    #[pyo3(signature = (board, *, nodes=None, depth=None, time=None, lines=None))]
    fn analyse<'py>(
        &self,
        board: &Bound<'py, Board>,
        nodes: Option<i64>,
        depth: Option<i64>,
        time: Option<f64>,
        lines: Option<i64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let limits = limits(nodes, depth, time)?.analysing();
        let analysis = self.at(board, |engine, signals| {
            let (book, usual) = (book_moves(engine)?, engine.options().text(&MULTI_PV));
            engine.set_option(&MULTI_PV, &lines.map_or_else(|| usual.clone(), |lines| lines.to_string()))?;
            let answer = engine.search(&limits, &[], signals, &|_| ());
            engine.set_option(&MULTI_PV, &usual)?;
            let Some(report) = answer?.report else { return Ok(json::analysis(engine, &[], &[])) };
            let mut analysis = json::analysis(engine, &report.lines, &book);
            (analysis["depth"], analysis["nodes"]) = (report.depth.into(), report.nodes.into());
            for (index, line) in report.lines.iter().enumerate() {
                let (centi, mate) = match line.score {
                    Score::Centi(centi) => (Some(centi), None),
                    Score::Mate(moves) => (None, Some(moves)),
                };
                let line = &mut analysis["lines"][index];
                (line["cp"], line["mate"]) = (centi.into(), mate.into());
            }
            Ok(analysis)
        })?;
        from_json(board.py(), serde_json::to_string(&analysis))
    }

    /// The exact worth of the position, in the fields of `engine solve --json`.
    #[pyo3(signature = (board, *, all_best=false, count=false, shortest=false, persist=false))]
    fn solve<'py>(
        &self,
        board: &Bound<'py, Board>,
        all_best: bool,
        count: bool,
        shortest: bool,
        persist: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let solution = self.at(board, |engine, signals| {
            let (plain, options) = (SolveRequest::plain(signals), engine.options());
            let megabytes = plain.megabytes.max(options.number(&HASH) as usize);
            let threads = options.number(&THREADS) as usize;
            engine.solve(&SolveRequest {
                all_best,
                counts: count,
                shortest,
                persists: persist,
                threads,
                megabytes,
                ..plain
            })
        })?;
        let result = PyDict::new(board.py());
        result.set_item("values", solution.values.to_vec())?;
        result.set_item("best", solution.best)?;
        result.set_item("line", solution.line)?;
        for (name, figure) in solution.figures {
            result.set_item(name, figure)?;
        }
        Ok(result)
    }

    fn __repr__(&self) -> String {
        format!("Engine({:?})", self.about.name)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (&'static str,), State)> {
        let options = self.lock(py)?.options().clone();
        let changed = self.about.options().filter(|option| options.get(option) != option.default());
        let state = (PICKLE_VERSION, changed.map(|option| (option.name.to_owned(), options.text(option))).collect());
        Ok((py.get_type::<Self>(), (self.about.name,), state))
    }

    fn __setstate__(&self, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        check_version(state)?;
        let (_, named): State = state.extract()?;
        let find = |(name, value): (String, String)| Ok((options::find(&self.about, &name)?, value));
        self.set_all(state.py(), &named.into_iter().map(find).collect::<PyResult<Vec<_>>>()?)
    }
}
