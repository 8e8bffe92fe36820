from typing import NamedTuple


class Place(NamedTuple):
    """Both count from 1, and a column is a Unicode character."""

    line: int
    column: int


class OddsmithError(Exception):
    """A mistake in a program or a call. As text, it is the place, the line with a caret, the cause and the fix."""

    def __init__(
        self,
        message: str,
        cause: str = "",
        fix: str = "",
        start: Place | None = None,
        end: Place | None = None,
        *,
        file: str = "",
    ) -> None:
        super().__init__(message)
        self.cause = cause or message
        self.fix = fix
        self.start = start
        self.end = end
        self.file = file  # The import that the places are in, if any.


class LimitError(OddsmithError):
    """The work is past a limit on time, memory, size or nesting."""
