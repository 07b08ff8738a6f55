"""Ten board games: fast boards and environments, opponents at ten levels, and exact solvers."""

from typing import TYPE_CHECKING, Any

from gamehouse._batch import Batch, Step
from gamehouse._errors import GamehouseError, IllegalMoveError, OptionError, OutOfReachError, PositionError, RecordError
from gamehouse._native import Board, Engine, Record, __version__, games, options, write_records
from gamehouse._records import parse_records, read_records
from gamehouse._types import Encoding

if TYPE_CHECKING:
    from gamehouse.aec import GameEnv
    from gamehouse.gym import SeatEnv

__all__ = [
    "Batch",
    "Board",
    "Encoding",
    "Engine",
    "GamehouseError",
    "IllegalMoveError",
    "OptionError",
    "OutOfReachError",
    "PositionError",
    "Record",
    "RecordError",
    "Step",
    "__version__",
    "env",
    "games",
    "gym_env",
    "options",
    "parse_records",
    "read_records",
    "write_records",
]


def env(game: str, **options: Any) -> "GameEnv":
    """A PettingZoo AEC environment. It needs the extra `pettingzoo`."""
    from gamehouse.aec import GameEnv

    return GameEnv(game, **options)


def gym_env(game: str, **options: Any) -> "SeatEnv":
    """A Gymnasium environment for one seat, with the engine in any others. It needs the extra `gymnasium`."""
    from gamehouse.gym import SeatEnv

    return SeatEnv(game, **options)
