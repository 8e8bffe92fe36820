"""What a program gives."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn, overload

from ._call import ask, for_evaluating
from ._distribution import Distribution, figure
from ._errors import OddsmithError
from ._json import parse_results
from ._numbers import Number
from ._steps import Step

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    from ._rolls import Roll


class Evaluation:
    """Programs and their options, kept so that a result can be charted or listed further."""

    def __init__(self, programs: Sequence[object], options: Mapping[str, Any]) -> None:
        self.programs = programs
        self.options = for_evaluating(options)
        self.tables = self.listed()

    def text(self, **changes: object) -> str:
        reply = ask("report", programs=self.programs, options={**self.options, **changes})
        if not reply["ok"]:
            raise OddsmithError("\n".join(reply["warnings"]), "an assertion failed")
        return str(reply["text"])

    def listed(self, **changes: object) -> list[dict[str, Any]]:
        return parse_results(self.text(format="json", **changes))


class Result(Distribution):
    """What `evaluate` gives. A question has a `value`, and a roll has `chances`. The constructor is private."""

    def __init__(self, evaluation: Evaluation, index: int) -> None:
        super().__init__(evaluation.tables[index], self._list_again, self._mentions_label)
        self._evaluation = evaluation
        self._index = index
        self.name: str = self._table["name"]
        self.settings: dict[str, int | float | str] = self._table.get("for", {})
        self.readings: list[str] = self._table["readings"]
        self.notes: list[str] = self._table["notes"]

    @property
    def value(self) -> Number:
        if "answer" in self._table:
            raise OddsmithError(f"`{self.name}` does not give a number: read its `answer`")
        if "value" not in self._table:
            raise OddsmithError(f"`{self.name}` is a roll, not a question: read its `chances` or its `mean()`")
        return figure(self._table, "value")

    @property
    def answer(self) -> Any:
        """What a question gives: a number, a label, or a record as a dict."""
        if "answer" not in self._table:
            return self.value
        rows = self._table.get("rows", [])
        return rows[0]["outcome"] if len(rows) == 1 else self._table["answer"]

    @cached_property
    def roll(self) -> Roll:
        """What this is the result of, to build on or to ask more about."""
        from ._rolls import Roll

        given = self._evaluation
        return Roll._of(
            Step("result", (), {"programs": given.programs, "options": given.options, "index": self._index})
        )

    def __float__(self) -> float:
        return float(self.value)

    def __repr__(self) -> str:
        about = f"{self._table['value']:.6g}" if "value" in self._table else f"{len(self._table['rows'])} rows"
        return f"<Result {self._title}: {'about ' if 'value' in self._table else ''}{about}>"

    def __str__(self) -> str:
        return self._evaluation.text().rstrip() if len(self._evaluation.tables) == 1 else repr(self)

    def _repr_svg_(self) -> str | None:
        is_whole_chart = len(self._evaluation.tables) == 1 and "value" not in self._table
        return self._evaluation.text(format="svg") if is_whole_chart else None

    @property
    def _title(self) -> str:
        return ", ".join([self.name, *(f"{name}={value}" for name, value in self.settings.items())])

    def _mentions_label(self, label: str) -> bool:
        is_a_setting = any(label in table.get("for", {}).values() for table in self._evaluation.tables)
        return is_a_setting or label in self.roll._ask("labels", {})

    def _list_again(self, outcome: int | Fraction) -> dict[str, Any]:
        return self._evaluation.listed(range=(math.floor(outcome), math.ceil(outcome)))[self._index]


class Results(Sequence[Result]):
    """What `evaluate_all` gives, by place or by name. The last variable changes fastest. The constructor is private."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation
        self._all = [Result(evaluation, index) for index in range(len(evaluation.tables))]

    @overload
    def __getitem__(self, key: int | str) -> Result: ...
    @overload
    def __getitem__(self, key: slice) -> list[Result]: ...
    def __getitem__(self, key: int | str | slice) -> Result | list[Result]:
        if not isinstance(key, str):
            return self._all[key]
        found = [result for result in self._all if result.name == key]
        if len(found) != 1:
            raise KeyError(f"{len(found)} results are named {key!r}")
        return found[0]

    def __bool__(self) -> NoReturn:
        raise TypeError("several results are neither true nor false: use `all` or `any`, or pick one")

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Result]:
        return iter(self._all)

    def __repr__(self) -> str:
        return f"<Results: {len(self)} of {', '.join(dict.fromkeys(result.name for result in self))}>"

    def __str__(self) -> str:
        return self._evaluation.text().rstrip()

    def _repr_svg_(self) -> str:
        return self._evaluation.text(format="svg")

    def to_numpy(self) -> NDArray[np.float64]:
        """The values of questions. One question has an axis for each of its variables."""
        import numpy as np

        values = np.array([float(result.value) for result in self], dtype=np.float64)
        shape = [len({result.settings.get(name) for result in self}) for name in self._all[0].settings]
        is_one_grid = len({result.name for result in self}) == 1 and shape and np.prod(shape) == len(self)
        return values.reshape(shape) if is_one_grid else values

    def to_pandas(self, *, fractions: bool = False) -> pd.DataFrame:
        """A row for each question, and for each outcome or tail of each roll, indexed by name and variables."""
        import pandas as pd

        variables = list(dict.fromkeys(name for result in self for name in result.settings))
        has_rolls = any("value" not in result._table for result in self)
        keys: list[tuple[object, ...]] = []
        values: list[object] = []
        for result in self:
            key = (result.name, *map(result.settings.get, variables))
            if has_rolls and "rows" in result._table:
                column = result.to_pandas(fractions=True)["exactly"]
                keys += [(*key, outcome) for outcome in column.index]
                values += list(column)
            else:
                keys.append((*key, None) if has_rolls else key)
                values.append(result.value)
        index = pd.MultiIndex.from_tuples(keys, names=["name", *variables, *(["outcome"] if has_rolls else [])])
        return pd.DataFrame({"value": values}, index=index, dtype=object if fractions else float)
