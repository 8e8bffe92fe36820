from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict


class Limits(TypedDict, total=False):
    """For one whole call. The defaults are 30 seconds, 2048 MiB, 10,000,000 entries in a table, and 500 levels."""

    seconds: float
    mebibytes: int
    size: int
    nesting: int


class Chart(TypedDict, total=False):
    kind: Literal["bars", "lines"]
    measure: Literal["exactly", "at-least", "at-most"]
    logarithmic: bool
    black_and_white: bool
    size: str  # Such as "800x500" in pixels, "90x60mm" or "3.5x2.5in".
    x_label: str
    y_label: str


class Summary(TypedDict, total=False):
    quantiles: Sequence[str | float]  # Such as "25%" or 0.25.
    at_least: Sequence[int | float]
    sort: str  # A column, such as "mean", or "name".


class Options(TypedDict, total=False):
    """The command's options. `variables` gives names several values, as in `{"n": range(1, 16)}`."""

    variables: Mapping[Any, Iterable[Any]]  # A key is a name, or a tuple of names that vary together.
    imports: Mapping[str, str]  # The text of each file that a program may import, by its path.
    exact: bool
    floating: bool
    range: tuple[int, int]
    dialect: Literal["default", "roll20", "foundry", "avrae"]
    language: Literal["dice", "anydice"]
    unbounded: bool
    limits: Limits
    threads: int


class ReportOptions(Options, total=False):
    format: str  # Any name that the command's --format takes.
    counts: bool
    digits: int
    truncate: bool
    title: str
    names: Sequence[str]  # For each roll, question or column of a grid in turn.
    chart: Chart
    summary: bool | Summary  # One row for each roll.
