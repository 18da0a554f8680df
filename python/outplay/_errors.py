"""The exceptions of the package."""


class Error(Exception):
    """Why there is no answer. It prints as the message, the place in the input, and the help."""

    __module__ = "outplay"

    message: str
    """What went wrong, in one line."""
    help: str | None = None
    """What would help, if that is known."""
    line: int | None = None
    """The line of the mistake, counted from 1, if it has a place in a text."""
    column: int | None = None
    """The column of the mistake, counted from 1."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.message = text


class InputError(Error, ValueError):
    """The input is wrong."""

    __module__ = "outplay"


class LimitError(Error):
    """A limit of time, memory or size was reached first."""

    __module__ = "outplay"

    conjecture: str | None = None
    """The formula that would have answered under `proved_only=False`, if one fits."""


def from_engine(
    text: str,
    *,
    is_limit: bool,
    message: str,
    advice: str | None,
    place: tuple[int, int] | None,
    conjecture: str | None,
) -> Error:
    """The exception for an error of the engine, which calls this."""
    error = LimitError(text) if is_limit else InputError(text)
    error.message, error.help = message, advice
    error.line, error.column = place or (None, None)
    if isinstance(error, LimitError):
        error.conjecture = conjecture
    return error
