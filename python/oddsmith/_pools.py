"""Dice that are rolled together, and read in other ways than by their total."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Unpack

from ._errors import OddsmithError
from ._options import Options
from ._rolls import Roll, Value
from ._steps import Step, optional


class Pool(Roll):
    """A pool, such as `Pool("4d6")` or `repeat(4, d(6))`. Used as a number, it is its total."""

    __slots__ = ()

    def _changed(self, step: Step) -> Roll:
        method = step.operation
        raise OddsmithError(
            f"`{method}` on a pool is unclear: write `repeat(n, die.{method}(...))` or `pool.sum().{method}(...)`"
        )

    def highest(self, count: Value = 1) -> Pool:
        return Pool._call("highest", self, count)

    def lowest(self, count: Value = 1) -> Pool:
        return Pool._call("lowest", self, count)

    def unique(self) -> Pool:
        """One die of each face."""
        return Pool._call("unique", self)

    def without(self, other: Roll) -> Pool:
        """Each die of the other pool cancels one equal die."""
        return Pool._call("without", self, other)

    def matching(self, size: Value) -> Pool:
        """The dice in sets of at least that many alike."""
        return Pool._call("matching", self, size)

    def common(self, other: Roll) -> Pool:
        """The dice that pair off with an equal one in the other pool."""
        return Pool._call("common", self, other)

    def faces(self) -> Roll:
        """A label such as "6, 5, 5"."""
        return Roll._call("faces", self)

    def set_sizes(self) -> Roll:
        """A label such as "3, 2", for a full house."""
        return Roll._call("set_sizes", self)

    def sum(self) -> Roll:
        return Roll._call("sum", self)

    def size(self) -> Roll:
        return Roll._call("size", self)

    def nth(self, rank: Value) -> Roll:
        """The highest die is the first, and a missing one is 0."""
        return Roll._call("nth", self, rank)

    def count(self, face: int | str | None = None, *, at_least: int | None = None, at_most: int | None = None) -> Roll:
        """How many dice show the face, or lie within the bounds."""
        if (face is None) == (at_least is None and at_most is None):
            raise OddsmithError("give either a face, or `at_least`, `at_most` or both")
        if face is not None:
            return Roll._call("count", self, face)
        return self._checked(Step("count_between", (self._step, optional(at_least), optional(at_most))))

    def largest_set(self) -> Roll:
        return Roll._call("largest_set", self)

    def sets(self, size: Value) -> Roll:
        """How many faces show at least that many times."""
        return Roll._call("sets", self, size)

    def longest_run(self) -> Roll:
        return Roll._call("longest_run", self)

    def beats(self, other: Roll) -> Roll:
        """Pairs both from the highest down, and counts the pairs that this one wins outright."""
        return Roll._call("beats", self, other)

    def map_faces(self, function: Callable[[tuple[int, ...]], Value], **options: Unpack[Options]) -> Roll:
        """Calls the function now, for each set of faces, highest first. That suits only small pools."""
        most = max(self.size()._ask("outcomes", options))

        def call(record: dict[str, Any]) -> Value:
            size, *faces = record.values()
            return function(tuple(faces[:size]))

        return Roll._of(Step("sorted_faces", (self._step,), most)).map(call, **options)


def repeat(count: Value, roll: Value) -> Pool:
    """That many separate rolls."""
    return Pool._call("repeat", count, roll)


def pool(*dice: Value) -> Pool:
    """All those dice and pools together."""
    return Pool._call("pool", *dice)


def deal(count: Value, deck: Roll, *, copies: int | None = None) -> Pool:
    """Cards drawn without replacement. The die's faces, each `copies` times, are the deck."""
    return Pool._call("deal", count, deck, copies=copies)


def cards(deck: Roll, *, copies: int | None = None) -> Pool:
    """The whole deck, as a known pool."""
    return Pool._call("cards", deck, copies=copies)
