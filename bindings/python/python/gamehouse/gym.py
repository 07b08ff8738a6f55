"""Gymnasium's environments. Importing this registers each as `gamehouse/GAME-vN`."""

import operator
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gamehouse._errors import GamehouseError, IllegalMoveError
from gamehouse._native import Board, Engine, Episode
from gamehouse._spaces import RENDER_MODES, checked_render_mode, encoding_of, identifiers, observation_box
from gamehouse._types import OptionValue, take

Observation = NDArray[np.uint8]


class SeatEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One seat of a game. The engine takes any others, at a `Level` and with at most `nodes` for each move.

    Gymnasium's tools take actions without looking at a mask, so by default an illegal action loses the game, with its
    cause in `info["illegal"]`. With `illegal="raise"` it raises and changes nothing.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        position: str | None = None,
        *,
        seat: int = 0,
        nodes: int = 2000,
        illegal: Literal["lose", "raise"] = "lose",
        render_mode: str | None = None,
        **options: OptionValue,
    ) -> None:
        level, seed = take(options, "level", 3), take(options, "seed")
        board = Board(game, position, **options)
        encoding = encoding_of(board)
        if operator.index(seat) not in range(board.players):
            raise GamehouseError(f"seat is from 0 to {board.players - 1}, not {seat}")
        if operator.index(nodes) < 1:
            raise GamehouseError(f"nodes is 1 or more, not {nodes}")
        if illegal not in ("lose", "raise"):
            raise GamehouseError(f"illegal is 'lose' or 'raise', not {illegal!r}")
        self._seat, self._nodes, self._illegal, self._actions = seat, nodes, illegal, encoding.actions
        self._episode, self._engine = Episode(board), Engine(game, Level=level, Hash=1)
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(encoding.actions)
        self.observation_space = observation_box(encoding)
        self.reset(seed=seed)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        dice, choices = self.np_random.integers(1, 2**63, size=2).tolist()
        self._episode.reset(dice)
        self._engine.configure(Seed=choices)
        self._has_forfeited = False
        self._let_the_engine_play()
        return self._episode.observation(self._seat), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        number = operator.index(action)
        if self._has_forfeited:
            raise IllegalMoveError("the game was lost by an illegal action; call reset")
        try:
            self._episode.step(number)
        except IllegalMoveError as cause:
            if self._illegal == "raise" or number not in range(self._actions) or self._episode.end():
                raise
            self._has_forfeited = True
            return self._episode.observation(self._seat), -1.0, True, False, {**self._info(), "illegal": str(cause)}
        self._let_the_engine_play()
        observation, end = self._episode.observation(self._seat), self._episode.end()
        if end is None:
            return observation, 0.0, False, False, self._info()
        rewards, is_truncated = end
        return observation, rewards[self._seat], not is_truncated, is_truncated, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, under the name that MaskablePPO asks for."""
        return self._episode.action_mask(self._seat)

    def board(self) -> Board:
        """A copy of the game, at its last whole move."""
        return self._episode.board()

    def render(self) -> Any:
        return str(self.board()) if self.render_mode else None

    def _repr_svg_(self) -> str:
        return self.board().svg()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks()}

    def _let_the_engine_play(self) -> None:
        while self._episode.end() is None and self._episode.player() != self._seat:
            board = self.board()
            # A copy of the environment has an engine that has learned nothing, and must go on as this one does.
            self._engine.new_game()
            for action in board.to_actions(self._engine.play(board, nodes=self._nodes)):
                self._episode.step(action)


for _game, _identifier in identifiers().items():
    gymnasium.register(_identifier, entry_point="gamehouse.gym:SeatEnv", kwargs={"game": _game})
