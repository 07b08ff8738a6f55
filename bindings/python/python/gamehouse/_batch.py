"""Many games stepped at once."""

import operator
import os
from typing import Any, ClassVar, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamehouse._errors import GamehouseError
from gamehouse._native import Board, Episodes
from gamehouse._types import OptionValue, seeds, take

DTYPES = (np.uint8, np.int8, np.int64, np.float32, np.bool_)


class Step(NamedTuple):
    """What a batch returns. Each array has a row for every game."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.int8]
    players: NDArray[np.int64]
    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _positive(name: str, number: SupportsIndex) -> int:
    if operator.index(number) < 1:
        raise GamehouseError(f"{name} is 1 or more, not {number}")
    return operator.index(number)


class Batch:
    """Games that are stepped together in Rust, on all cores unless `threads` says otherwise.

    A game that ends begins again in the same step: its `rewards` and `done` are those of the game that ended, and its
    observation, mask and player are those of the new one.
    """

    metadata: ClassVar[dict[str, Any]] = {"autoreset_mode": "SameStep"}

    def __init__(
        self,
        game: str,
        size: SupportsIndex,
        seed: SupportsIndex | None = None,
        *,
        position: str | None = None,
        **options: OptionValue,
    ) -> None:
        self._threads = _positive("threads", take(options, "threads", _cores()))
        self._seeds = seeds(take(options, "seed", seed))
        board = Board(game, position, **options)
        self.size = _positive("size", size)
        self._episodes = Episodes(board, self.size)
        encoding = board.encoding()
        assert encoding is not None
        self.encoding = encoding
        self.players = board.players
        rows = (encoding.shape, (encoding.actions,), (), (board.players,), ())
        self._shapes = [(self.size, *row) for row in rows]
        self._episodes.reset(self._seeds.getrandbits(64))

    def __len__(self) -> int:
        return self.size

    def reset(self, seed: SupportsIndex | None = None) -> Step:
        """Begins every game again. Without a seed the dice go on from the last one."""
        if seed is not None:
            self._seeds = seeds(seed)
        self._episodes.reset(self._seeds.getrandbits(64))
        out = self._new_arrays()
        self._episodes.step(None, self._threads, out)
        return out

    def step(self, actions: ArrayLike, out: Step | None = None) -> Step:
        """Takes an action in every game. The arrays are new ones, unless `out` gives earlier ones to overwrite."""
        chosen = np.asarray(actions)
        if chosen.dtype.kind not in "iu":
            raise TypeError(f"actions are whole numbers, not {chosen.dtype}")
        if chosen.shape != (self.size,):
            raise GamehouseError(f"actions have the shape {(self.size,)}, not {chosen.shape}")
        out = self._new_arrays() if out is None else self._checked(Step(*out))
        self._episodes.step(np.array(chosen, dtype=np.int64), self._threads, out)
        return out

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for every game, each as likely as the others."""
        return self._episodes.random_actions(self._seeds.getrandbits(64))

    def board(self, index: SupportsIndex) -> Board:
        """A copy of one game, at its last whole move."""
        return self._episodes.board(index)

    def _new_arrays(self) -> Step:
        observations, masks, players, rewards, done = self._shapes
        return Step(
            np.empty(observations, np.uint8),
            np.empty(masks, np.int8),
            np.empty(players, np.int64),
            np.empty(rewards, np.float32),
            np.zeros(done, np.bool_),
        )

    def _checked(self, out: Step) -> Step:
        for name, array, shape, dtype in zip(Step._fields, out, self._shapes, DTYPES, strict=True):
            if not (isinstance(array, np.ndarray) and array.shape == shape and array.dtype == dtype):
                raise GamehouseError(f"out.{name} must be an array of {np.dtype(dtype)} with the shape {shape}")
            if not array.flags.carray:
                raise GamehouseError(f"out.{name} must be contiguous and writeable")
        return out
