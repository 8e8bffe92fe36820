"""A naive interpreter for AnyDice programs that are given as trees. It lists every roll, and remembers nothing.

A number is an int, a sequence a tuple, and dice are a Pool. A node is a tuple that starts with its kind.
"""

import itertools
import math
import operator
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from oracle.naive import Effort, Mistake, TooBig

COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: math.trunc(Fraction(a, b)) if b else 0,
    "&": lambda a, b: bool(a and b),
    "|": lambda a, b: bool(a or b),
}


def spend(steps):
    Effort.left -= steps
    if Effort.left < 0:
        raise TooBig


class Pool:
    def __init__(self, faces, count=1):
        self.faces, self.count = faces, count if faces else 0

    def rolls(self, highest_first):
        spend(len(self.faces) ** self.count)
        chances = Counter()
        for roll in itertools.product(self.faces, repeat=self.count):
            chances[tuple(sorted(roll, reverse=highest_first))] += math.prod(self.faces[face] for face in roll)
        return sorted(chances.items(), reverse=highest_first and self.count > 1)

    def total(self):
        sums = {0: Fraction(1)} if self.faces else {}
        for _ in range(self.count):
            sums = paired(operator.add, sums, self.faces)
        return sums


def paired(function, first, second):
    spend(len(first) * len(second))
    chances = Counter()
    for (a, p), (b, q) in itertools.product(first.items(), second.items()):
        chances[int(function(a, b))] += p * q
    return chances


def summed(value):
    return sum(value) if isinstance(value, tuple) else value


def chances_of(value):
    return value.total() if isinstance(value, Pool) else {summed(value): Fraction(1)}


def mixed(cases):
    chances = Counter()
    for chance, value in cases:
        for outcome, p in chances_of(value).items():
            chances[outcome] += chance * p
    kept = sum(chances.values())
    return Pool({outcome: p / kept for outcome, p in chances.items()})


def die(faces):
    if isinstance(faces, int):
        spend(abs(faces))
        faces = tuple(range(1, faces + 1) if faces > 0 else range(faces, 0)) or (0,)
    return faces if isinstance(faces, Pool) else Pool({x: Fraction(n, len(faces)) for x, n in Counter(faces).items()})


def roll(count, faces):
    if isinstance(count, Pool):
        return mixed((p, roll(n, faces)) for n, p in count.total().items())
    if count == 1:
        return faces
    signed = {x * (-1 if count < 0 else 1): p for x, p in faces.total().items()}
    return Pool(signed, abs(count)) if count or not signed else die(0)


def apply(sign, a, b):
    function = COMPARISONS.get(sign) or ARITHMETIC[sign]
    if isinstance(a, Pool) or isinstance(b, Pool):
        sides = [chances_of(a), chances_of(b)]
        if sign in "+-" and not sides[1] and isinstance(a, Pool):
            return a
        if sign == "+" and not sides[0] and isinstance(b, Pool):
            return b
        if sign in "+-|" and any(sides):
            sides = [side or {0: 1} for side in sides]
        return Pool(paired(function, *sides))
    if sign in COMPARISONS and type(a) is not type(b):
        return sum(function(x, b) for x in a) if isinstance(a, tuple) else sum(function(a, x) for x in b)
    return int(function(a, b) if sign in COMPARISONS else function(summed(a), summed(b)))


class Function(NamedTuple):
    parameters: list  # Of names and types.
    body: list


class Run:
    def __init__(self, statements):
        self.functions, self.outputs = {}, []
        self.settings = {"position order": "highest first", "maximum function depth": 10, "explode depth": 2}
        self.depth = 0
        self.execute(statements, {})

    @property
    def highest_first(self):
        return self.settings["position order"] == "highest first"

    def execute(self, statements, names):
        for kind, *parts in statements:
            spend(1)
            result = getattr(self, f"do_{kind}")(names, *parts)
            if result is not None:
                return result
        return None

    def do_set(self, names, setting, value):
        self.settings[setting] = value

    def do_function(self, names, word, parameters, body):
        self.functions[word] = Function(parameters, body)

    def do_assign(self, names, name, node):
        names[name] = self.value(node, names)

    def do_result(self, names, node):
        return self.value(node, names)

    def do_output(self, names, node):
        value = self.value(node, names)
        self.outputs.append(chances_of(die(value) if isinstance(value, tuple) else value))

    def do_if(self, names, condition, then, otherwise):
        holds = self.value(condition, names)
        if not isinstance(holds, int):
            raise Mistake
        return self.execute(then if holds else otherwise, names)

    def do_loop(self, names, name, over, body):
        items = self.value(over, names)
        if not isinstance(items, tuple):
            raise Mistake
        return self.execute([step for item in items for step in [("assign", name, item), *body]], names)

    def value(self, node, names):
        spend(1)
        if isinstance(node, int):
            return node
        if isinstance(node, str):
            if node not in names:
                raise Mistake
            return names[node]
        kind, *parts = node
        if kind == "call" and self.depth >= self.settings["maximum function depth"]:
            return Pool({})
        values = [self.value(part, names) for part in parts[kind == "call" :]]
        if kind == "call":
            return self.call(parts[0], values, names)
        if kind == "sequence":
            return tuple(x for v in values for x in (v if isinstance(v, tuple) else sorted(chances_of(v))))
        if kind == "d":
            return roll(summed(values[0]), die(values[1]))
        if kind == "#":
            return values[0].count if isinstance(values[0], Pool) else len(self.places(values[0]))
        return self.at(*values) if kind == "@" else apply(kind, *values)

    def places(self, value):
        if isinstance(value, tuple):
            return value
        digits = [int(digit) * (-1 if value < 0 else 1) for digit in str(abs(value))]
        return digits if self.highest_first else digits[::-1]

    def at(self, places, value):
        if isinstance(places, Pool):
            raise Mistake
        if isinstance(value, Pool):
            return (
                mixed((p, self.at(places, dice)) for dice, p in value.rolls(self.highest_first))
                if value.faces
                else value
            )
        items = self.places(value)
        return sum(
            items[place - 1]
            for place in (places if isinstance(places, tuple) else [places])
            if 1 <= place <= len(items)
        )

    def ways(self, kind, value):
        """The values that a parameter takes, with their chances, or with None if it is not rolled."""
        if isinstance(value, Pool) and kind in "ns":
            return sorted(value.total().items()) if kind == "n" or not value.faces else value.rolls(self.highest_first)
        converted = {"n": summed, "d": lambda v: v if isinstance(v, Pool) else Pool(chances_of(v))}.get(
            kind, lambda v: v
        )(value)
        return [((converted,) if kind == "s" and isinstance(value, int) else converted, None)]

    def call(self, word, values, names):
        function = self.functions.get(word)
        types = [kind for _, kind in function.parameters] if function else BUILTINS[word][0]
        ways = [self.ways(kind, value) for kind, value in zip(types, values, strict=True)]
        local, cases = dict(names), []
        self.depth += 1
        for last_first in itertools.product(*reversed(ways)):
            arguments = [value for value, _ in reversed(last_first)]
            if function:
                local.update(zip((name for name, _ in function.parameters), arguments, strict=True))
                result = self.execute(function.body, local)
            else:
                spend(1)
                result = BUILTINS[word][1](self, *arguments)
            cases.append((math.prod(p or 1 for _, p in last_first), Pool({}) if result is None else result))
        self.depth -= 1
        if any(isinstance(value, Pool) and kind in "ns" for kind, value in zip(types, values, strict=True)):
            return mixed(cases)
        was_summed = any(isinstance(v, tuple) and kind == "n" for kind, v in zip(types, values, strict=True))
        result = cases[0][1]
        return Pool(chances_of(result)) if was_summed and not isinstance(result, Pool) else result


def keeper(start):
    def keep(run, count, pool):
        if count <= 0:
            return die(0)
        count = max(0, min(count, pool.count))
        first = start(pool.count - count)
        return mixed((p, dice[first : first + count]) for dice, p in pool.rolls(True)) if pool.faces else pool

    return keep


def explode(run, pool):
    faces, result = pool.total(), pool
    for _ in range(run.settings["explode depth"] if faces else 0):
        result = mixed([(p, apply("+", x, result) if x == max(faces) else x) for x, p in faces.items()])
    return result


BUILTINS = {
    "absolute _": ("n", lambda run, x: abs(x)),
    "_ contains _": ("sn", lambda run, items, x: int(x in items)),
    "count _ in _": ("ss", lambda run, values, items: sum(items.count(x) for x in values)),
    "explode _": ("d", explode),
    "highest _ of _": ("nd", keeper(lambda spare: 0)),
    "lowest _ of _": ("nd", keeper(lambda spare: spare)),
    "middle _ of _": ("nd", keeper(lambda spare: spare // 2)),
    "highest of _ and _": ("nn", lambda run, a, b: max(a, b)),
    "lowest of _ and _": ("nn", lambda run, a, b: min(a, b)),
    "maximum of _": ("d", lambda run, pool: max(pool.total(), default=0)),
    "reverse _": ("s", lambda run, items: items[::-1] or 0),
    "sort _": ("s", lambda run, items: tuple(sorted(items, reverse=run.highest_first))),
}
