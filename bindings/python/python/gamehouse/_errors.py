"""What is raised. Whatever raises one of these has changed nothing."""


class GamehouseError(ValueError):
    """Something was refused, and the text says why."""


class IllegalMoveError(GamehouseError):
    """The move, action or pick is not legal, or the game is over."""


class PositionError(GamehouseError):
    """The text is no position of the game."""


class OptionError(GamehouseError):
    """There is no such game or option, or the option cannot take that value."""


class RecordError(GamehouseError):
    """A file is damaged, or is not of the kind that it should be."""


class OutOfReachError(GamehouseError):
    """The position is beyond the solver."""
