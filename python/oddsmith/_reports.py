"""What the jobs of the command give."""

import json
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal

from ._errors import OddsmithError


@dataclass(frozen=True)
class Report:
    """What the command would print."""

    text: str
    warnings: list[str]
    """What is not exact, or might be read another way, for a format that has no room to say so itself."""
    ok: bool
    """False if `check` found a fault or left a figure unread, `solve` found no values, or `formula` no formula."""
    data: bytes = field(default=b"", repr=False)
    """The file, in place of the text, for PNG and XLSX."""

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return self.text if self.text.startswith(("<svg", "<?xml")) else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self.data.startswith(b"\x89PNG") else None


@dataclass(frozen=True)
class Expression:
    """A formula in some parameters."""

    sympy: Any
    """Its symbols are plain ones, as `sympy.Symbol("n")` makes them."""
    status: Literal["proved", "checked"]
    standing: str
    """A sentence that says over what range."""


def expression_in(text: str) -> Expression:
    results = json.loads(text)["results"]
    if len(results) != 1 or "expression" not in results[0]:
        raise OddsmithError("give one question and its parameters, as in `expression('mean(n d6)', 'n')`")
    result = results[0]
    if result["expression"] is None:
        raise OddsmithError(result["standing"])
    return Expression(import_module("sympy").sympify(result["expression"]), result["status"], result["standing"])
