"""Reading records."""

import os
from collections.abc import Callable, Iterator

from gamehouse._errors import RecordError
from gamehouse._native import Reader, Record


def read_records(
    path: str | os.PathLike[str], game: str | None = None, *, on_error: Callable[[RecordError], object] | None = None
) -> Iterator[Record]:
    """The records of a file, one at a time. What is in it tells the format and the game.

    A damaged record raises, naming its line, unless `on_error` takes the error and lets the reading go on.
    """
    return _sound_ones(Reader(path, None, game), on_error)


def parse_records(
    text: str | bytes, game: str | None = None, *, on_error: Callable[[RecordError], object] | None = None
) -> Iterator[Record]:
    """The records of a text, read as a file would be."""
    return _sound_ones(Reader("text", text.encode() if isinstance(text, str) else text, game), on_error)


def _sound_ones(reader: Reader, on_error: Callable[[RecordError], object] | None) -> Iterator[Record]:
    for found in reader:
        if isinstance(found, Record):
            yield found
        elif on_error is None:
            raise found
        else:
            on_error(found)
