"""Types that the native module and the environments share."""

import operator
import os
import random
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

OptionValue: TypeAlias = bool | SupportsIndex | str | os.PathLike[str]


class Encoding(NamedTuple):
    """The sizes of a game's actions and observations. The version rises whenever either changes its meaning."""

    version: int
    actions: int
    shape: tuple[int, ...]
    highest: int


def seeds(seed: SupportsIndex | None) -> random.Random:
    """A source of seeds for the dice, which is fresh if there is no seed."""
    return random.Random(None if seed is None else operator.index(seed))


def take(options: dict[str, Any], name: str, default: Any = None) -> Any:
    """Removes an option and returns its value. As with all options, its case does not matter."""
    for keyword in list(options):
        if keyword.lower() == name:
            default = options.pop(keyword)
    return default
