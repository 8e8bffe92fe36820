"""Random programs with tables of results, lists, loops, conditions, several pools and records that add."""

import functools
import itertools
import math
import operator
from collections import Counter

from oracle import naive
from oracle.naive import apply, bind, certain, dice_of, pool, total
from oracle.programs import Generator, Program, constant, lifted, named, on_numbers, on_pools

LOOPS = {
    "sum": lambda keys, values: sum(values),
    "max": lambda keys, values: max(values),
    "min": lambda keys, values: min(values),
    "argmax": lambda keys, values: keys[values.index(max(values))],
    "argmin": lambda keys, values: keys[values.index(min(values))],
}
SYMBOLS = [{"a": 1}, {"b": 1}, {"a": 2, "b": -1}, {"a": 0}, {"a": -1, "c": 1}]


def subsets(dice):
    return {pool(some) for size in range(len(dice) + 1) for some in itertools.combinations(dice, size)}


def label(numbers):
    return ", ".join(map(str, sorted(numbers, reverse=True)))


class RuleGenerator(Generator):
    def number(self, scope, depth):
        if depth <= 0 or self.maybe(0.4):
            return super().number(scope, depth)
        makers = [self.match, self.item, self.loop, self.over_a_pool, self.folded, self.pattern, self.symbols]
        return self.choice([*makers, self.rerolled, self.mathematics])(scope, depth)

    def pool(self, scope, depth):
        if depth <= 0 or self.maybe(0.6):
            return super().pool(scope, depth)
        a, k = self.pool(scope, depth - 1), self.integer(1, 3)
        match self.integer(0, 2):
            case 0:
                return on_pools(f"matching({{}}, {k})", lambda x: pool(f for f in x if x.count(f) >= k), a)
            case 1:
                b = self.pool(scope, depth - 1)
                return on_pools("common({}, {})", lambda x, y: pool((Counter(x) & Counter(y)).elements()), a, b)
        deck = Program("cards(d3, copies: 2)", lambda _: certain(pool([1, 2, 3] * 2)))
        return on_pools("without({}, {})", lambda x, y: pool((Counter(x) - Counter(y)).elements()), deck, a)

    def match(self, scope, depth):
        roll = on_numbers("{}", lambda x: x, self.number(scope, depth - 1))
        tests = [self.test([0, 1, 2, 3, 5]), ("2..4", lambda x: 2 <= x <= 4), ("else", lambda _: True)]
        arms = [(written, test, self.number(scope, depth - 2)) for written, test in tests]

        def run(names):
            return bind(roll.run(names), lambda x: next(arm for _, test, arm in arms if test(x)).run(names))

        return Program(f"match({roll.text}, {', '.join(f'{written}: {arm.text}' for written, _, arm in arms)})", run)

    def item(self, scope, depth):
        items = [self.integer(-3, 9) for _ in range(3)]
        return on_numbers(f"({items}[1 + {{}} % 3])", lambda x: items[x % 3], self.number(scope, depth - 1))

    def looped(self, word, name, keys, body, names):
        rolls = [apply(total, body.run(names | {name: key})) for key in keys]
        return apply(lambda *values: LOOPS[word](keys, values), *rolls)

    def loop(self, scope, depth):
        word, name = self.choice(list(LOOPS)), self.new_name()
        written, keys = self.choice([("1..3", [1, 2, 3]), ("[4, 0]", [4, 0])])
        body = self.arithmetic([name, *scope], depth - 1)
        return Program(
            f"{word}({name} in {written}, {body.text})", lambda names: self.looped(word, name, keys, body, names)
        )

    def over_a_pool(self, scope, _depth):
        dice, name, word = self.new_name(), self.new_name(), self.choice(["sum", "max", "min"])
        body = on_numbers("({} * 2 % 5)", lambda x: x * 2 % 5, self.name([name]))
        written, keys = self.choice([(f"subsets({dice})", subsets), (dice, set)])
        loop = Program(
            f"{word}({name} in {written}, {body.text})",
            lambda names: self.looped(word, name, list(keys(names[dice].dice)), body, names),
        )
        return named(dice, on_pools("pool({}, 2)", lambda x: pool([*x, 2]), self.pool(scope, 0)), loop)

    def folded(self, scope, depth):
        end = self.choice(["lowest", "highest"])

        def fold(a, b):
            faces = sorted({*a, *b}, reverse=end == "highest")
            return functools.reduce(lambda s, f: (2 * s + f * a.count(f) - b.count(f)) % 5, faces, 1)

        rule = "(s, f, m, n) -> if m + n == 0 then s else (2 * s + f * m - n) % 5"
        return on_pools(
            f'fold({{}}, {{}}, 1, {rule}, from: "{end}")', fold, self.pool(scope, depth - 1), self.pool(scope, 0)
        )

    def pattern(self, scope, _depth):
        word, read = self.choice([("faces", label), ("set_sizes", lambda dice: label(Counter(dice).values()))])
        wanted = self.choice(["2, 1", "1, 1", "2"])
        return on_pools(f'({word}({{}}) == "{wanted}")', lambda dice: int(read(dice) == wanted), self.pool(scope, 0))

    def symbols(self, _scope, _depth):
        def die():
            faces = [SYMBOLS[0], *self.random.sample(SYMBOLS[1:], 2)]
            written = ", ".join("(" + ", ".join(f"{key}: {n}" for key, n in face.items()) + ")" for face in faces)
            return f"d{{{written}}}", naive.die([(face.get("a", 0), face.get("b", 0)) for face in faces])

        (first, ours), (second, theirs), count = die(), die(), self.integer(1, 3)
        name, sign = self.new_name(), self.choice([1, -1])

        def score(other, *faces):
            a, b = (sum(face[field] for face in faces) + sign * other[field] for field in (0, 1))
            return a * 3 + (b > 0)

        text = f"repeat({count}, {first}) {'+' if sign > 0 else '-'} {second} + (b: 0)"
        return Program(
            f"(let {name} = {text} in {name}.a * 3 + ({name}.b > 0))", lambda _: apply(score, theirs, *[ours] * count)
        )

    def rerolled(self, _scope, _depth):
        order, again, once = self.random.sample("xyz", 3), self.choice("xyz"), self.maybe(0.5)
        die = naive.die("xxyz")
        roll = naive.reroll_once(die, again.__eq__, die) if once else naive.given(die, again.__ne__)
        text = f'reroll(d{{"x": 2, "y", "z"}}, "{again}"{", once: true" * once})'
        listed = ", ".join(f'"{each}"' for each in order)
        return Program(f"rank({text}, [{listed}])", lambda _: apply(lambda x: order.index(x) + 1, roll))

    def mathematics(self, scope, depth):
        a = self.number(scope, depth - 1)
        return self.choice(
            [
                on_numbers("floor(sqrt({} % 11))", lambda x: math.isqrt(x % 11), a),
                on_numbers("binomial({} % 7, 2)", lambda x: math.comb(x % 7, 2), a),
            ]
        )

    def conditioned(self):
        """A reading of some rolls, among the cases in which another reading of them holds."""
        first, second = self.new_name(), self.new_name()
        shown = on_numbers("({} + {})", operator.add, self.name([first]), self.number([first, second], 1))
        written, test = self.test([1, 2, 3])
        holds = lifted(
            f"(count({{}}, {written}) + {{}}) % 2 == 0",
            lambda x, y: (sum(map(test, dice_of(x))) + y) % 2 == 0,
            self.name([first]),
            self.name([second]),
        )
        both = lifted("{} given {}", lambda x, kept: (x, kept), shown, holds)
        again = Program(
            f"d4 until {second} > {first} % 3",
            lambda names: naive.die(range(total(names[first]) % 3 + 1, 5)),
        )
        inner = named(second, self.choice([again, constant(2)]), both)
        both = named(first, self.term(), Program(inner.text[1:-1], inner.run))

        def run(names):
            joint = both.run(names)
            lost, kept = 1 - sum(joint.values()), {x: p for (x, passes), p in joint.items() if passes}
            if lost > 0 and sum(kept.values()) < 0.05:
                raise naive.TooBig
            if not kept:
                raise naive.Mistake
            return {x: p / (sum(kept.values()) + lost) for x, p in kept.items()}

        return Program(both.text[1:-1], run)
