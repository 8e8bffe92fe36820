"""Numbers and labels as the engine takes and gives them."""

import operator
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ._errors import OddsmithError

SHORT = 640
"""However its limit is set, int reads this many digits."""


def whole_text(number: Any) -> str:
    # Decimal has no limit on digits, which int has.
    return f"{Decimal(operator.index(number)):f}"


def parse_fraction(text: str) -> Fraction:
    top, _, bottom = text.partition("/")
    if len(text) < SHORT:
        return Fraction(int(top), int(bottom or 1))
    return Fraction(int(Decimal(top)), int(Decimal(bottom or "1")))


def require_label(label: str) -> str:
    if re.search('["“”„]', label) or not label.isprintable():
        raise OddsmithError(f"a label cannot hold a double quote or a control character, as {label!r} does")
    return label
