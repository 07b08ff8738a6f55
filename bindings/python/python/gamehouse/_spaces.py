"""What the PettingZoo and the Gymnasium environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from gamehouse._errors import GamehouseError
from gamehouse._native import Board, games
from gamehouse._types import Encoding

RENDER_MODES = ["ansi"]


def encoding_of(board: Board) -> Encoding:
    encoding = board.encoding()
    if encoding is None:
        raise GamehouseError(f"{board.game} has no choices, and so no environment")
    return encoding


def observation_box(encoding: Encoding) -> spaces.Space[Any]:
    return spaces.Box(0, encoding.highest, encoding.shape, np.uint8)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise GamehouseError(f"render_mode is None or one of {RENDER_MODES}, not {mode!r}")
    return mode


def identifiers() -> dict[str, str]:
    """The name under which each game with choices is registered, such as `gamehouse/chess-v1`."""
    encodings = {game: Board(game).encoding() for game in games()}
    return {game: f"gamehouse/{game}-v{encoding.version}" for game, encoding in encodings.items() if encoding}
