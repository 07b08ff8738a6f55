//! `Board`: a game in progress.

use std::sync::OnceLock;

use gamehouse::records::{NULL_MOVE, past_draws};
use gamehouse::{Draws, ErrorKind, PerftRequest, Random, Refusal, Turn, changed_rules, find_game, paste_position};
use gamehouse_core::learning::Encoding;
use gamehouse_core::mix;
use gamehouse_core::options::SEED;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};

use crate::arrays::{self, Mask, Observation};
use crate::errors::{PICKLE_VERSION, check_version, raised, within};
use crate::waiting::interruptibly;
use crate::{from_json, options, tokens};

/// The version, the rules, the start, the moves, the seed of the dice and how often they were rolled.
type State = (u32, Vec<(String, String)>, String, Vec<String>, u64, u64);

/// A game in progress. Moves are the protocol's tokens, and players count from 0.
#[pyclass(module = "gamehouse")]
pub struct Board {
    pub inner: Box<dyn gamehouse::Engine>,
    pub start: String,
    moves: Vec<Py<PyString>>,
    pub seed: u64,
    rolls: u64,
    /// These two spare each step an allocation.
    encoding: OnceLock<Option<Encoding>>,
    spelling: String,
}

/// Plays a move, a roll or a null move, and leaves its canonical spelling in `spelling`.
fn play(board: &mut dyn gamehouse::Board, token: &str, spelling: &mut String) -> Result<(), Refusal> {
    if token != NULL_MOVE {
        return board.play_over(token, spelling);
    }
    token.clone_into(spelling);
    board.play_null_move()
}

/// Plays a game again. A record may have run past a draw that nobody claimed.
pub fn replay(board: &mut dyn gamehouse::Board, start: Option<&str>, moves: &[String]) -> Result<(), Refusal> {
    board.set_position(start, &[])?;
    past_draws(board, |board| moves.iter().try_for_each(|token| play(board, token, &mut String::new())))
}

impl Board {
    /// A board that starts where an engine stands.
    fn at_start(inner: Box<dyn gamehouse::Engine>, seed: u64) -> Self {
        let (start, moves, encoding, spelling) = (inner.position(), Vec::new(), OnceLock::new(), String::new());
        Self { inner, start, moves, seed, rolls: 0, encoding, spelling }
    }

    /// The board of an engine that has its rules, after some moves.
    pub fn after(
        py: Python<'_>,
        mut inner: Box<dyn gamehouse::Engine>,
        start: Option<&str>,
        tokens: &[String],
    ) -> PyResult<Self> {
        inner.set_position(start, &[]).map_err(raised)?;
        let mut board = Self::at_start(inner, Random::fresh_seed());
        board.inner.judge_draws(Draws::ByGui);
        tokens.iter().try_for_each(|token| board.push(PyString::new(py, token)))?;
        board.inner.judge_draws(Draws::ByRule);
        Ok(board)
    }

    pub fn encoding(&self) -> PyResult<&Encoding> {
        let no_choices = || raised(format!("{} has no choices, and so no actions or observations", self.game()));
        self.encoding.get_or_init(|| self.inner.encoder().encoding()).as_ref().ok_or_else(no_choices)
    }

    /// A seat that the game has.
    pub fn seat(&self, player: i64) -> PyResult<usize> {
        Ok(within("a player", player, 0, self.players() as i64 - 1)? as usize)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (game, position=None, **options))]
    fn new(game: &str, position: Option<&str>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut inner = find_game(game).map_err(raised)?.engine();
        let mut seed = None;
        for (option, value) in options::read(&inner.about(), options)? {
            if *option != SEED && !inner.about().rules.contains(option) {
                let cause = format!("{} is an option of an Engine, not a rule of the game", option.name);
                return Err(raised(ErrorKind::Option.because(cause)));
            }
            inner.set_option(option, &value).map_err(raised)?;
            if *option == SEED {
                seed = Some(inner.options().number(&SEED));
            }
        }
        if let Some(position) = position.filter(|&position| position != "startpos") {
            paste_position(inner.as_mut(), position).map_err(raised)?;
        }
        Ok(Self::at_start(inner, seed.unwrap_or_else(Random::fresh_seed)))
    }

    /// The name of the game.
    #[getter]
    pub fn game(&self) -> &'static str {
        self.inner.about().name
    }

    /// The number of seats.
    #[getter]
    pub fn players(&self) -> usize {
        self.inner.players()
    }

    /// Who moves or rolls next, or None once the game is over.
    #[getter]
    fn turn(&self) -> Option<usize> {
        match self.inner.turn() {
            Turn::Over(_) => None,
            turn => Some(turn.player()),
        }
    }

    /// Every rule option with its value.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rules = PyDict::new(py);
        for rule in self.inner.about().rules {
            options::put(&rules, rule.name, self.inner.options().get(rule))?;
        }
        Ok(rules)
    }

    /// The moves and rolls so far.
    pub fn history(&self, py: Python<'_>) -> Vec<String> {
        self.moves.iter().map(|token| token.bind(py).to_string()).collect()
    }

    /// The legal moves or rolls, sorted. There are none once the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        tokens::legal_moves(py, self.inner.as_ref())
    }

    /// Plays a move or a roll.
    fn push(&mut self, r#move: Bound<'_, PyString>) -> PyResult<()> {
        let token = r#move.to_str()?;
        play(self.inner.as_mut(), token, &mut self.spelling).map_err(raised)?;
        let kept = if self.spelling == token { r#move } else { PyString::new(r#move.py(), &self.spelling) };
        self.moves.push(kept.unbind());
        Ok(())
    }

    /// Takes back the last move or roll, and returns it.
    fn pop(&mut self) -> PyResult<Py<PyString>> {
        let token = self.moves.pop().ok_or_else(|| PyIndexError::new_err("there is no move to take back"))?;
        self.inner.undo();
        Ok(token)
    }

    /// Another board with the same history and dice.
    pub fn copy(&self, py: Python<'_>) -> Self {
        let moves = self.moves.iter().map(|token| token.clone_ref(py)).collect();
        let (inner, start, encoding) = (self.inner.fork(), self.start.clone(), self.encoding.clone());
        Self { inner, start, moves, seed: self.seed, rolls: self.rolls, encoding, spelling: String::new() }
    }

    /// The position as one line of text.
    fn position(&self) -> String {
        self.inner.position()
    }

    /// Each roll with its probability. The list is empty unless dice are to be rolled.
    fn chances(&self) -> Vec<(String, f64)> {
        self.inner.chances()
    }

    /// A fair roll of the board's own dice, which is not yet played.
    fn roll(&mut self) -> PyResult<String> {
        let is_chance = matches!(self.inner.turn(), Turn::Chance(_));
        let roll = self.inner.random_move(&mut Random::new(mix([self.seed, self.rolls]))).filter(|_| is_chance);
        let roll = roll.ok_or_else(|| raised(ErrorKind::Move.because("no dice are to be rolled now")))?;
        self.rolls = self.rolls.wrapping_add(1);
        Ok(roll)
    }

    /// Each player's score, or None while the game goes on.
    fn scores(&self) -> Option<Vec<f64>> {
        self.inner.scores().map(|scores| scores.to_vec())
    }

    /// After a game of a match, the board of the next one.
    fn next_game(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        let Some(start) = self.inner.next_game() else { return Ok(None) };
        Ok(Some(Self { seed: self.seed, rolls: self.rolls, ..Self::after(py, self.inner.fork(), Some(&start), &[])? }))
    }

    /// The token of a legal move as people write it, such as `Nf3`.
    fn parse(&self, text: &str) -> PyResult<String> {
        self.inner.read_written(text).map_err(raised)
    }

    /// The board as data after some picks, with the fields of the protocol's `query view`.
    #[pyo3(signature = (*picks))]
    fn view<'py>(&self, py: Python<'py>, picks: Vec<String>) -> PyResult<Bound<'py, PyAny>> {
        let view = self.inner.view(&Vec::from_iter(picks.iter().map(String::as_str))).map_err(raised)?;
        from_json(py, serde_json::to_string(&view))
    }

    /// How a move is written and what it does, with the fields of the protocol's `query effects`.
    fn effects<'py>(&self, py: Python<'py>, r#move: &str) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, serde_json::to_string(&self.inner.effects(r#move).map_err(raised)?))
    }

    /// The number of move sequences of exactly `depth` plies.
    #[pyo3(signature = (depth, *, threads=1))]
    fn perft(slf: &Bound<'_, Self>, depth: i64, threads: i64) -> PyResult<u64> {
        let depth = within("depth", depth, 0, gamehouse_core::perft::MAX_DEPTH.into())? as u32;
        let request = PerftRequest { depth, threads: within("threads", threads, 1, 1024)? as usize, hash_megabytes: 0 };
        let board = slf.try_borrow()?.inner.fork();
        interruptibly(slf.py(), |signals| Ok(board.perft(request, signals)?.total))
    }

    /// The version and the sizes of the game's actions and observations, or None if it has no choices.
    #[pyo3(name = "encoding")]
    fn describe_encoding<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(Encoding { version, actions, shape, highest }) = self.inner.encoder().encoding() else {
            return Ok(None);
        };
        let values = (version, actions, PyTuple::new(py, shape)?, highest);
        py.import("gamehouse._types")?.call_method1("Encoding", values).map(Some)
    }

    /// What a player sees, by default the one whose turn it is.
    #[pyo3(signature = (player=None))]
    fn observation<'py>(&self, py: Python<'py>, player: Option<i64>) -> PyResult<Observation<'py>> {
        let player = player.map_or_else(|| Ok(self.inner.turn().player()), |player| self.seat(player))?;
        arrays::observation(py, self.encoding()?, |out| self.inner.encoder().observe(player, out))
    }

    /// 1 for each action that can begin a move.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Mask<'py>> {
        Ok(arrays::mask(py, self.encoding()?, |out| self.inner.encoder().mask(out)))
    }

    /// The actions that make a legal move.
    fn to_actions(&self, r#move: &str) -> PyResult<Vec<usize>> {
        self.inner.encoder().actions_of(r#move).map_err(raised)
    }

    /// The move that some actions make.
    #[pyo3(signature = (*actions))]
    fn to_move(&self, actions: Vec<i64>) -> PyResult<String> {
        self.inner.encoder().move_of(&actions).map_err(raised)
    }

    /// The board as an SVG picture.
    fn svg(slf: &Bound<'_, Self>) -> PyResult<String> {
        slf.py().import("gamehouse._svg")?.call_method1("draw", (slf,))?.extract()
    }

    fn _repr_svg_(slf: &Bound<'_, Self>) -> PyResult<String> {
        Self::svg(slf)
    }

    fn __str__(&self) -> String {
        self.inner.picture().to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board({:?}, {:?})", self.game(), self.position())
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str,), State) {
        let rules = changed_rules(self.inner.as_ref());
        let state = (PICKLE_VERSION, rules, self.start.clone(), self.history(py), self.seed, self.rolls);
        (py.get_type::<Self>(), (self.game(),), state)
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        check_version(state)?;
        let (_, rules, start, tokens, seed, rolls): State = state.extract()?;
        let mut inner = find_game(self.game()).map_err(raised)?.engine();
        for (name, value) in rules {
            // An option that is no rule could name a file to be read.
            let rule = inner.about().rules.iter().find(|rule| rule.is_named(&name));
            let rule = rule.ok_or_else(|| raised(format!("{} has no rule called {name:?}", self.game())))?;
            inner.set_option(rule, &value).map_err(raised)?;
        }
        *self = Self { seed, rolls, ..Self::after(state.py(), inner, Some(&start), &tokens)? };
        Ok(())
    }
}
