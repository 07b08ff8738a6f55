//! Many games played by actions, under `Batch`.

use gamehouse_core::learning::{Arrays, Batch};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::board::Board;
use crate::episode::{self, Saved};
use crate::errors::{PICKLE_VERSION, check_version, raised};

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
/// Observations, masks, players, rewards and ends.
type Step<'py> = (Array<'py, u8>, Array<'py, i8>, Array<'py, i64>, Array<'py, f32>, Array<'py, bool>);
/// The version, the encoding's version, and each game.
type State = (u32, u32, Vec<Saved>);

/// Games from a board's position, each of which begins again when it ends.
#[pyclass(module = "gamehouse._native")]
pub struct Episodes {
    first: Board,
    size: usize,
    inner: Box<dyn Batch>,
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(py: Python<'_>, board: &Board, size: usize) -> PyResult<Self> {
        let inner = board.inner.encoder().batch(size, board.seed).map_err(raised)?;
        Ok(Self { first: board.copy(py), size, inner })
    }

    fn reset(&mut self, seed: u64) {
        self.inner.reset(seed);
    }

    /// Takes the actions, if there are any, and fills the arrays.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<PyReadonlyArray1<'py, i64>>,
        threads: usize,
        out: Step<'py>,
    ) -> PyResult<()> {
        let (mut observations, mut masks) = (out.0.try_readwrite()?, out.1.try_readwrite()?);
        let (mut players, mut rewards, mut done) =
            (out.2.try_readwrite()?, out.3.try_readwrite()?, out.4.try_readwrite()?);
        let arrays = Arrays {
            observations: observations.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            players: players.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            done: done.as_slice_mut()?,
        };
        let actions = actions.as_ref().map(|actions| actions.as_slice()).transpose()?;
        let batch = self.inner.as_mut();
        py.detach(|| batch.step(actions, threads, arrays)).map_err(raised)
    }

    fn random_actions<'py>(&self, py: Python<'py>, seed: u64) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_vec(py, self.inner.random_actions(seed))
    }

    fn board(&self, py: Python<'_>, index: i64) -> PyResult<Board> {
        let game = usize::try_from(index).ok().and_then(|index| self.inner.episode(index));
        let missing = || PyIndexError::new_err(format!("the games are 0 to {}, not {index}", self.size - 1));
        episode::board_of(py, &self.first, game.ok_or_else(missing)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Board, usize), State)> {
        let games = (0..).map_while(|index| self.inner.episode(index)).map(episode::save).collect();
        let state = (PICKLE_VERSION, self.first.encoding()?.version, games);
        Ok((py.get_type::<Self>(), (self.first.copy(py), self.size), state))
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        check_version(state)?;
        let ((_, version, games), encoding) = (state.extract::<State>()?, self.first.encoding()?);
        for (index, saved) in games.iter().enumerate() {
            let game = self.inner.episode_mut(index).ok_or_else(|| raised("the pickle has too many games"))?;
            episode::restore(game, encoding, version, saved)?;
        }
        Ok(())
    }
}
