"""The table of one roll."""

from __future__ import annotations

import math
import operator
import warnings
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from ._errors import OddsmithError
from ._text import parse_fraction

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

Number = Fraction | float
"""A Fraction, unless `exact=False` was asked for or the figure has no such form."""

Outcome = int | str | tuple[int | str, ...]
"""A number, a label, or the fields of a record in order."""


class Tail(NamedTuple):
    """All the outcomes from `edge` outwards."""

    edge: int
    chance: Number


def figure(entry: dict[str, Any], key: str = "p") -> Number:
    return parse_fraction(entry["fraction"]) if "fraction" in entry else float(entry[key])


def _tail_label(tail: dict[str, Any]) -> str:
    return f"{tail['from']}+" if "from" in tail else f"<={tail['to']}"


def _outcome(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    return tuple(_tail_label(field) if isinstance(field, dict) else field for field in given.values())


class Distribution:
    """The chances of a roll. An unbounded one lists the likely outcomes, and works out any other when asked.

    The constructor is private.
    """

    def __init__(self, table: dict[str, Any], relist: Callable[[int], dict[str, Any]]) -> None:
        self._table = table
        self._relist = relist

    @property
    def exact(self) -> bool:
        return bool(self._table["exact"])

    @property
    def error_bound(self) -> float | None:
        """The most that a value or a chance is off by, besides its rounding to a float; None if that is not known."""
        bound: float | None = self._table.get("error_bound", 0.0)
        return bound

    @cached_property
    def chances(self) -> dict[Outcome, Number]:
        """Of each listed outcome, in order. The tails hold the rest."""
        if "rows" not in self._table:
            raise OddsmithError("this is the answer to a question, not a roll: read its `value`")
        return {_outcome(row["outcome"]): figure(row) for row in self._table["rows"]}

    @property
    def lower_tail(self) -> Tail | None:
        tail = self._table.get("lower_tail")
        return Tail(tail["to"], figure(tail)) if tail else None

    @property
    def upper_tail(self) -> Tail | None:
        tail = self._table.get("upper_tail")
        return Tail(tail["from"], figure(tail)) if tail else None

    @cached_property
    def fields(self) -> dict[str, Distribution]:
        """Each field of a record, by itself."""

        def field(name: str) -> Distribution:
            return Distribution(self._table["fields"][name], lambda at: dict(self._relist(at)["fields"][name]))

        return {name: field(name) for name in self._table.get("fields", {})}

    def probability(self, outcome: Outcome | None = None) -> Number:
        """The chance of exactly that outcome. By default, the chance that a condition holds."""
        if outcome is None:
            if self.chances.keys() - {0, 1} or self.lower_tail or self.upper_tail:
                raise OddsmithError("this is not a condition, so say which outcome is meant")
            outcome = 1
        if self.fields:
            if not isinstance(outcome, tuple) or len(outcome) != len(self.fields):
                raise OddsmithError(f"give a tuple of the fields {', '.join(self.fields)}, or read one of `fields`")
            if any(field._is_in_tail(part) for field, part in zip(self.fields.values(), outcome, strict=True)):
                raise OddsmithError(f"{outcome} is past the listed outcomes: evaluate with a wider `range`")
        if isinstance(outcome, str) and outcome not in self.chances:
            labels = [each for each in self.chances if isinstance(each, str)]
            warnings.warn(f"this never gives {outcome!r}; its labels are {labels}", stacklevel=2)
        listing = self if isinstance(outcome, str | tuple) else self._listing(outcome)
        return listing.chances.get(outcome, self._zero)

    def at_least(self, outcome: int) -> Number:
        listing = self._listing(outcome)
        return listing._sum(lambda each: each >= outcome, listing.upper_tail)

    def at_most(self, outcome: int) -> Number:
        listing = self._listing(outcome)
        return listing._sum(lambda each: each <= outcome, listing.lower_tail)

    def mean(self) -> Number:
        return self._moment("mean")

    def variance(self) -> Number:
        return self._moment("variance")

    def sd(self) -> float:
        return float(self._moment("sd"))

    def median(self) -> int:
        return int(self._summary("median"))

    def to_numpy(self) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """The listed outcomes and their chances. The tails are not in them."""
        import numpy as np

        is_plain = all(isinstance(outcome, int) for outcome in self.chances)
        outcomes = np.array(list(self.chances), dtype=np.int64 if is_plain else object)
        return outcomes, np.array([row["p"] for row in self._table["rows"]], dtype=np.float64)

    def to_pandas(self, *, fractions: bool = False) -> pd.DataFrame:
        """A row for each listed outcome, and one such as "41+" for each tail. The cells are floats by default."""
        import pandas as pd

        chances: dict[Outcome, Number] = {}
        if self.lower_tail:
            chances[_tail_label(self._table["lower_tail"])] = self.lower_tail.chance
        chances |= self.chances
        if self.upper_tail:
            chances[_tail_label(self._table["upper_tail"])] = self.upper_tail.chance
        columns: dict[str, list[Number | None]] = {"exactly": list(chances.values())}
        if chances and all(isinstance(outcome, int) for outcome in self.chances):
            columns["at_least"] = [*reversed(list(accumulate(reversed(chances.values()))))]
            columns["at_most"] = [*accumulate(chances.values())]
            if self.lower_tail:
                columns["at_least"][0] = None
            if self.upper_tail:
                columns["at_most"][-1] = None
        index: pd.Index[Any] = pd.Index(list(chances), name="outcome", tupleize_cols=False)
        if self.fields:
            index = pd.MultiIndex.from_tuples(list(index), names=list(self.fields))
        frame = pd.DataFrame(columns, index=index, dtype=object if fractions else float)
        return frame if fractions else frame.clip(upper=1)

    @property
    def _zero(self) -> Number:
        return type(next(iter(self.chances.values()), (self.upper_tail or self.lower_tail or (0, Fraction()))[1]))(0)

    def _is_in_tail(self, outcome: int | str) -> bool:
        lower, upper = self.lower_tail, self.upper_tail
        return not isinstance(outcome, str) and bool(lower and outcome <= lower.edge or upper and outcome >= upper.edge)

    def _listing(self, outcome: int) -> Distribution:
        """The same roll, with that outcome outside its tails."""
        outcome = operator.index(outcome)
        return Distribution(self._relist(outcome), self._relist) if self._is_in_tail(outcome) else self

    def _sum(self, passes: Callable[[int], bool], tail: Tail | None) -> Number:
        parts = [tail.chance if tail else self._zero]
        for outcome, chance in self.chances.items():
            if not isinstance(outcome, int):
                raise OddsmithError("labels and records have no order")
            if passes(outcome):
                parts.append(chance)
        return sum(parts) if isinstance(parts[0], Fraction) else min(math.fsum(parts), 1.0)

    def _summary(self, name: str) -> Any:
        found = self._table.get("summary", {}).get(name)
        if found is None:
            raise OddsmithError(f"this has no {name}, or none that is known")
        return found

    def _moment(self, name: str) -> Number:
        return figure(self._summary(name), "value")
