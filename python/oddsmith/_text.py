"""Python values as the dice language writes them, and back."""

import operator
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from ._errors import OddsmithError

MOST_VALUES = 1_000_000


def whole_text(number: int) -> str:
    # Decimal has no limit on digits, which int has.
    return f"{Decimal(operator.index(number)):f}"


def fraction_text(number: Fraction) -> str:
    top = whole_text(number.numerator)
    return top if number.denominator == 1 else f"{top}/{whole_text(number.denominator)}"


def parse_fraction(text: str) -> Fraction:
    top, _, bottom = text.partition("/")
    return Fraction(int(Decimal(top)), int(Decimal(bottom or "1")))


def label_text(label: str) -> str:
    if re.search('["“”„]', label) or not label.isprintable():
        raise OddsmithError(f"a label cannot hold a double quote or a control character, as {label!r} does")
    return f'"{label}"'


def name_text(name: str) -> str:
    if not (isinstance(name, str) and name.isidentifier() and name.isascii()):
        raise OddsmithError(f"{name!r} is not a name: use letters, digits and underscores")
    return name


def variable_text(name: str, values: Iterable[int | str]) -> str:
    """Such as `n=1..15`."""
    if isinstance(values, range) and values.step == 1 and values:
        return f"{name_text(name)}={values[0]}..{values[-1]}"
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"the values of {name} must be a list or a range, not {values!r}")
    texts: list[str] = []
    for value in values:
        if len(texts) == MOST_VALUES:
            raise OddsmithError(f"{name} has more than {MOST_VALUES} values")
        is_word = isinstance(value, bool)
        texts.append(
            label_text(value) if isinstance(value, str) else str(value).lower() if is_word else whole_text(value)
        )
    if len(set(texts)) < len(texts):
        raise OddsmithError(f"{name} is given the same value twice")
    return f"{name_text(name)}={','.join(texts)}"


def lookup_text(names: list[str], cases: dict[tuple[int | str, ...], str]) -> str:
    """An expression that gives the case for the values of the names. Numbers are found by halving."""
    if not names:
        return cases[()]
    groups: dict[int | str, dict[tuple[int | str, ...], str]] = {}
    for values, text in cases.items():
        groups.setdefault(values[0], {})[values[1:]] = text
    texts = {value: lookup_text(names[1:], group) for value, group in groups.items()}
    numbers = sorted(value for value in texts if isinstance(value, int))
    starts = [next(run) for _, run in groupby(numbers, texts.get)]

    def halved(part: list[int]) -> str:
        half = len(part) // 2
        if half == 0:
            return texts[part[0]]
        return f"(if {names[0]} < {part[half]} then {halved(part[:half])} else {halved(part[half:])})"

    labels = [value for value in texts if isinstance(value, str)]
    last = halved(starts) if starts else texts[labels.pop()]
    tests = "".join(f"if {names[0]} == {label_text(label)} then {texts[label]} else " for label in labels)
    return f"({tests}{last})" if tests else last
