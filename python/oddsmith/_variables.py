"""The option `variables`, as the engine takes it."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

from ._errors import OddsmithError
from ._steps import Expression
from ._text import require_label, whole_text

MOST_VALUES = 1_000_000


def _name_text(name: str) -> str:
    if not (isinstance(name, str) and name.isidentifier() and name.isascii()):
        raise OddsmithError(f"{name!r} is not a name: use letters, digits and underscores")
    return name


def _value_text(value: object) -> str:
    if isinstance(value, str):
        return f'"{require_label(value)}"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{Decimal(str(value)):f}"
    return str(value) if isinstance(value, Fraction | Expression) else whole_text(value)


def variable_text(name: str | tuple[str, ...], values: Iterable[Any]) -> str:
    """Such as `n=1..15`. Names in a tuple vary together, and take tuples of values."""
    if isinstance(name, str) and isinstance(values, range) and values.step == 1 and values:
        return f"{_name_text(name)}={values[0]}..{values[-1]}"
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"the values of {name} must be a list or a range, not {values!r}")
    listed = list(islice(values, MOST_VALUES + 1))
    if len(listed) > MOST_VALUES:
        raise OddsmithError(f"{name} has more than {MOST_VALUES} values")
    names, rows = (name, listed) if isinstance(name, tuple) else ((name,), [(value,) for value in listed])
    if not names or not all(isinstance(row, tuple | list) and len(row) == len(names) for row in rows):
        raise TypeError(f"each value of {name} must be a tuple with one item for each name")
    columns = [[_value_text(row[place]) for row in rows] for place in range(len(names))]
    if len(set(columns[0])) < len(rows):
        raise OddsmithError(f"{names[0]} is given the same value twice")
    return " with ".join(f"{_name_text(each)}={','.join(texts)}" for each, texts in zip(names, columns, strict=True))
