//! One game played by actions, under the environments.

use gamehouse_core::learning::{self, Encoding};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arrays::{self, Mask, Observation};
use crate::board::Board;
use crate::errors::{PICKLE_VERSION, check_version, raised};

/// An episode's seed and actions.
pub type Saved = (u64, Vec<u16>);

pub fn save(episode: &dyn learning::Episode) -> Saved {
    let (seed, actions) = episode.state();
    (seed, actions.to_vec())
}

/// Plays saved actions again. They mean something only under the encoding that they were taken in.
pub fn restore(episode: &mut dyn learning::Episode, encoding: &Encoding, version: u32, saved: &Saved) -> PyResult<()> {
    if version != encoding.version {
        return Err(raised(format!("the actions are of version {version}, and this release has {}", encoding.version)));
    }
    episode.reset(saved.0);
    saved.1.iter().try_for_each(|&action| episode.step(action.into())).map_err(raised)
}

/// A board at an episode's last whole move, under the rules of `first`.
pub fn board_of(py: Python<'_>, first: &Board, episode: &dyn learning::Episode) -> PyResult<Board> {
    let (start, tokens) = episode.record();
    Board::after(py, first.inner.fork(), Some(&start), &tokens)
}

/// A game from a board's position, which rolls its own dice.
#[pyclass(module = "gamehouse._native")]
pub struct Episode {
    first: Board,
    encoding: Encoding,
    inner: Box<dyn learning::Episode>,
}

#[pymethods]
impl Episode {
    #[new]
    fn new(py: Python<'_>, board: &Board) -> PyResult<Self> {
        let inner = board.inner.encoder().episode(board.seed).map_err(raised)?;
        Ok(Self { first: board.copy(py), encoding: board.encoding()?.clone(), inner })
    }

    fn reset(&mut self, seed: u64) {
        self.inner.reset(seed);
    }

    fn step(&mut self, action: i64) -> PyResult<()> {
        self.inner.step(action).map_err(raised)
    }

    fn player(&self) -> usize {
        self.inner.player()
    }

    fn observation<'py>(&self, py: Python<'py>, player: i64) -> PyResult<Observation<'py>> {
        let player = self.first.seat(player)?;
        arrays::observation(py, &self.encoding, |out| self.inner.observe(player, out))
    }

    /// All zeros unless it is that player's turn.
    fn action_mask<'py>(&self, py: Python<'py>, player: usize) -> Mask<'py> {
        arrays::mask(py, &self.encoding, |out| {
            if player == self.inner.player() {
                self.inner.mask(out);
            }
        })
    }

    /// Once it is over, the rewards and whether it was cut short.
    fn end(&self) -> Option<(Vec<f64>, bool)> {
        self.inner.end().map(|end| (end.rewards.to_vec(), end.is_truncated))
    }

    fn board(&self, py: Python<'_>) -> PyResult<Board> {
        board_of(py, &self.first, self.inner.as_ref())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Board,), (u32, u32, Saved)) {
        let state = (PICKLE_VERSION, self.encoding.version, save(self.inner.as_ref()));
        (py.get_type::<Self>(), (self.first.copy(py),), state)
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        check_version(state)?;
        let (_, version, saved): (u32, u32, Saved) = state.extract()?;
        restore(self.inner.as_mut(), &self.encoding, version, &saved)
    }
}
