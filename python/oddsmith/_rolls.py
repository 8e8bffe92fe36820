"""Rolls as Python objects. Each records how it was made, and the engine does all the work."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NoReturn, Self, TypeAlias, Unpack

from ._call import ask, for_evaluating
from ._distribution import Outcome
from ._errors import OddsmithError
from ._numbers import Number, Row, exactly, number_from, outcome_from
from ._options import Options
from ._results import Evaluation, Result
from ._steps import Expression, Step, fraction, operand, optional, whole

Value: TypeAlias = "Roll | int | Number | str | Mapping[str, Value]"
"""A roll, a number, a label, or a record."""


def _operator(sign: str, *, reflected: bool = False) -> Callable[[Roll, Value], Roll]:
    def apply(self: Roll, other: Value) -> Roll:
        return Roll._of(Step(sign, (operand(other), self._step) if reflected else (self._step, operand(other))))

    return apply


def _is_exact(options: Options) -> bool:
    return options.get("exact", not options.get("floating"))


class Roll(Expression):
    """A roll, such as `Roll("4d6kh3")` or `d(6) + 2`. Each use is rolled afresh, so `x + x` is two rolls.

    The notation is one expression in the dice language. For a program, or for AnyDice's language, use `evaluate`.

    Operators are those of Python's integers. A comparison is a roll of 1 or 0, and `&`, `|` and `~` combine those.
    """

    __slots__ = ()
    __array_ufunc__ = None

    def __init__(self, notation: str) -> None:
        if not isinstance(notation, str):
            raise TypeError(f"a roll's notation must be text, not {type(notation).__name__}")
        self._step = Step("parse", (), notation)

    @classmethod
    def _of(cls, step: Step) -> Self:
        roll = object.__new__(cls)
        roll._step = step
        return roll

    @classmethod
    def _call(cls, name: str, /, *values: Value, **named: Value | None) -> Self:
        given = {key: value for key, value in named.items() if value is not None}
        return cls._of(Step("call", map(operand, (*values, *given.values())), [name, list(given)]))

    @staticmethod
    def _checked(step: Step) -> Roll:
        """For a step that may be refused as unclear, so that the error is raised where it is written."""
        ask("ask", question="check", roll=step.listed(), options={})
        return Roll._of(step)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._step,)

    def __copy__(self) -> Self:
        # A copy is another roll.
        make, arguments = self._step.__reduce__()
        return self._of(make(*arguments))

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __floordiv__, __rfloordiv__ = _operator("/"), _operator("/", reflected=True)
    __mod__, __rmod__ = _operator("%"), _operator("%", reflected=True)
    __lt__, __le__ = _operator("<"), _operator("<=")
    __gt__, __ge__ = _operator(">"), _operator(">=")
    __eq__ = _operator("==")  # type: ignore[assignment]
    __ne__ = _operator("!=")  # type: ignore[assignment]

    def __and__(self, other: Value) -> Roll:
        return self._checked(Step("and", (self._step, operand(other))))

    def __or__(self, other: Value) -> Roll:
        return self._checked(Step("or", (self._step, operand(other))))

    def __invert__(self) -> Roll:
        return Roll._of(Step("not", (self._step,)))

    def __neg__(self) -> Roll:
        return Roll._of(Step("negate", (self._step,)))

    def __abs__(self) -> Roll:
        return Roll._call("abs", self)

    def __bool__(self) -> NoReturn:
        raise TypeError("a roll is neither true nor false: use &, | and ~, `map`, or `probability()`")

    def __str__(self) -> str:
        program = self._program()
        return program if isinstance(program, str) else str(ask("ask", question="text", roll=program, options={}))

    def __repr__(self) -> str:
        try:
            return f"{type(self).__name__}({str(self)!r})"
        except OddsmithError as error:
            return f"<{type(self).__name__}: {error.cause}>"

    def _repr_svg_(self) -> str | None:
        return self.evaluate(exact=False)._repr_svg_()

    def explode(self, at_least: int | None = None, *, depth: int | None = None) -> Roll:
        """Rolls again and adds, on the top value or from `at_least` up. Without a `depth`, it has no end."""
        return self._changed(Step("explode", (self._step, optional(at_least), optional(depth))))

    def reroll(self, *outcomes: int | str, once: bool = False) -> Roll:
        """Rolls again while it shows one of the outcomes, or just once."""
        if not outcomes or len({isinstance(outcome, bool) for outcome in outcomes}) > 1:
            raise TypeError("give the outcomes to roll again, as in `reroll(1, 2)` or `reroll(1, once=True)`")
        return self._changed(Step("reroll", (self._step, *map(operand, outcomes)), bool(once)))

    def clamp(self, low: int | None = None, high: int | None = None) -> Roll:
        """Keeps the total within the bounds."""
        return self._changed(Step("clamp", (self._step, optional(low), optional(high))))

    def field(self, name: str) -> Roll:
        return Roll._of(Step("field", (self._step,), name))

    def map(self, function: Callable[[Any], Value], **options: Unpack[Options]) -> Roll:
        """Calls the function now, for each outcome; a record comes as a dict. It may return another roll."""
        outcomes = self._ask("outcomes", options)
        results = [operand(function(outcome_from(outcome))) for outcome in outcomes]
        return Roll._of(Step("cases", (self._step, *results), outcomes))

    def given(
        self,
        test: Callable[[Any], object] | None = None,
        *,
        at_least: int | None = None,
        at_most: int | None = None,
        **options: Unpack[Options],
    ) -> Roll:
        """Only the outcomes that pass the test, which is called now for each, or that lie within the bounds."""
        if (test is None) == (at_least is None and at_most is None):
            raise OddsmithError("give either a function, or `at_least`, `at_most` or both")
        if test is None:
            return Roll._of(Step("given_between", (self._step, optional(at_least), optional(at_most))))
        outcomes = self._ask("outcomes", options)
        passes = [int(bool(test(outcome_from(outcome)))) for outcome in outcomes]
        return Roll._of(Step("given", (self._step, *passes), outcomes))

    def rank(self, *order: int | str) -> Roll:
        """The place of the outcome among those, from 1."""
        return Roll._of(Step("rank", (self._step, *map(operand, order))))

    def evaluate(self, **options: Unpack[Options]) -> Result:
        return only_result(Evaluation([self._program()], options))

    def probability(self, outcome: Outcome | None = None, **options: Unpack[Options]) -> Number:
        """The chance of exactly that outcome. By default, the chance that a condition holds."""
        if isinstance(outcome, tuple):
            return self.evaluate(**options).probability(outcome)
        if outcome is None:
            return Roll._call("P", self)._number("value", options)
        return self._chance("exactly", "==", outcome, options)

    def at_least(self, outcome: int | Number, **options: Unpack[Options]) -> Number:
        return self._chance("at_least", ">=", outcome, options)

    def at_most(self, outcome: int | Number, **options: Unpack[Options]) -> Number:
        return self._chance("at_most", "<=", outcome, options)

    def mean(self, **options: Unpack[Options]) -> Number:
        return Roll._call("mean", self)._number("value", options)

    def variance(self, **options: Unpack[Options]) -> Number:
        return Roll._call("variance", self)._number("value", options)

    def sd(self, **options: Unpack[Options]) -> float:
        number = Roll._call("sd", self)._number("value", {**options, "exact": False})
        return number if isinstance(number, float) else float(number)

    def median(self, **options: Unpack[Options]) -> int | Number:
        return self.quantile(Fraction(1, 2), **options)

    def quantile(self, level: float | Fraction, **options: Unpack[Options]) -> int | Number:
        """The lowest outcome with that much chance at or below it, for a level from 0 to 1."""
        question = Roll._of(Step("call", (self._step, fraction(level)), ["quantile", []]))
        answer = question._ask("value", options)
        found = number_from(answer, exact=True)
        return exactly(found) if answer["exact"] else found

    def rows(self, **options: Unpack[Options]) -> list[Row]:
        """Every outcome with its chance. Those outside `range`, or too rare to list, are in a `Beyond`."""
        exact, rows = _is_exact(options), self._ask("rows", options)
        return [Row(outcome_from(outcome), number_from(chance, exact=exact)) for outcome, chance in rows]

    def _program(self) -> str | list[list[Any]]:
        return str(self._step.detail) if self._step.operation == "parse" else self._step.listed()

    def _changed(self, step: Step) -> Roll:
        return self._checked(step)

    def _ask(self, question: str, options: Options, **more: object) -> Any:
        return ask("ask", question=question, roll=self._step.listed(), options=for_evaluating(options), **more)

    def _number(self, question: str, options: Options, **more: object) -> Number:
        return number_from(self._ask(question, options, **more), exact=_is_exact(options))

    def _chance(self, question: str, sign: str, outcome: Value, options: Options) -> Number:
        if isinstance(outcome, Roll | Mapping | Fraction | float):
            return _operator(sign)(self, outcome).probability(**options)
        return self._number(question, options, outcome=operand(outcome))


def only_result(evaluation: Evaluation) -> Result:
    if len(evaluation.tables) != 1:
        raise OddsmithError(f"this has {len(evaluation.tables)} results, not one: use `evaluate_all`")
    return Result(evaluation, 0)


def d(faces: int | Roll | Iterable[Value] | Mapping[Any, float | Fraction]) -> Roll:
    """A die: `d(6)`, `d([2, 3, 3, 4])`, or with weights, `d({"land": 24, "spell": 36})`."""
    if isinstance(faces, str):
        raise TypeError(f'for notation, write Roll("{faces}")')
    if isinstance(faces, int | Roll) or not isinstance(faces, Iterable):
        return Roll._of(Step("d", (faces._step if isinstance(faces, Roll) else whole(faces),)))
    listed = [operand(face) for face in faces]
    weights = map(fraction, faces.values()) if isinstance(faces, Mapping) else ()
    return Roll._of(Step("die", (*listed, *weights), len(listed)))


def maximum(*rolls: Value) -> Roll:
    return Roll._call("max", *rolls)


def minimum(*rolls: Value) -> Roll:
    return Roll._call("min", *rolls)


def game(name: str, /, *values: Value, **named: Value) -> Roll:
    """A game's roll, such as `game("cofd", 7, again=9)`."""
    return Roll._call(name, *values, **named)
