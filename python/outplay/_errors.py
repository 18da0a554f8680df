"""The exceptions of the package."""

import re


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


def as_keywords(text: str) -> str:
    """`text` with the command's flags written as keywords: `--max-memory` as `max_memory`."""
    text = text.replace("--no-header", "`header=False`").replace("--header", "`header=True`")
    return re.sub(r"(?<!\S)--([a-z][a-z-]+)", lambda flag: f"`{flag[1].replace('-', '_')}`", text)


def from_engine(
    is_limit: bool, text: str, message: str, advice: str | None, place: tuple[int, int] | None
) -> Error:
    """The exception for an error of the engine, which calls this."""
    for part in filter(None, [message, advice]):
        text = text.replace(part, as_keywords(part))
    error = LimitError(text) if is_limit else InputError(text)
    error.message, error.help = as_keywords(message), advice and as_keywords(advice)
    error.line, error.column = place or (None, None)
    return error
