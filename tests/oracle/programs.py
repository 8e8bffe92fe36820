"""Random small programs. Each is its text together with a function from the names in scope to its distribution."""

import functools
import math
import operator
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from oracle import naive
from oracle.naive import apply, bind, certain, dice_of, pool, total

TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "==": operator.eq, "!=": operator.ne}
DICE = {
    "2": [1, 2],
    "3": [1, 2, 3],
    "4": [1, 2, 3, 4],
    "5": [1, 2, 3, 4, 5],
    "F": [-1, 0, 1],
    "{1,1,2,4}": [1, 1, 2, 4],
    "{0:2,3}": [0, 0, 3],
    "{-2..1}": [-2, -1, 0, 1],
}
FRACTIONAL_DICE = {
    "{0.5,1,2}": [Fraction(1, 2), 1, 2],
    "{-1/3,0..1,3/2}": [Fraction(-1, 3), 0, 1, Fraction(3, 2)],
}


class Program(NamedTuple):
    text: str
    run: object


def lifted(template, function, *parts):
    return Program(
        template.format(*(part.text for part in parts)), lambda names: apply(function, *(p.run(names) for p in parts))
    )


def on_numbers(template, function, *parts):
    totals = [lifted("{}", total, part) for part in parts]
    return lifted(template, function, *totals)


def on_pools(template, function, *parts):
    return lifted(template, lambda *pools: function(*map(dice_of, pools)), *parts)


def constant(value):
    return Program(f"({value})" if value < 0 else str(value), lambda names: certain(value))


class Generator:
    def __init__(self, random, explosions, fractions=False):
        self.random, self.explosions, self.names = random, explosions, 0
        self.fractions, self.kinds_of_dice = fractions, DICE | (FRACTIONAL_DICE if fractions else {})
        self.choice, self.integer = random.choice, random.randint

    def maybe(self, chance):
        return self.random.random() < chance

    def test(self, faces, signs=(">=", "<=", ">", "<", "")):
        sign, face = self.choice(signs), self.choice(faces)
        return f"{sign}({face})", lambda x: TESTS[sign or "=="](x, face)

    def one_die(self):
        """The modifiers that act on each die, and a function that gives one die's rolls."""
        name = self.choice(list(self.kinds_of_dice))
        faces, text = self.kinds_of_dice[name], f"d{name}"
        steps = []
        if self.maybe(0.15):
            written, repeat = self.test(faces, ("", "<="))
            text += "r" + written
            steps.append(lambda roll: naive.given(roll, lambda x: not repeat(x)))
        if self.maybe(0.15):
            written, once = self.test(faces)
            text += "ro" + written
            steps.append(lambda roll: naive.reroll_once(roll, once, roll))
        if self.maybe(self.explosions or 0.1):
            kind = self.choice(["!", "!", "!!", "!!", "!p", "!o", "!!p"] if self.explosions else ["!o", "!!o"])
            kind = kind.replace("p", "") if self.fractions else kind
            written, again = self.test(faces, ("", ">=")) if self.maybe(0.35) else ("", lambda x: x == max(faces))
            text += kind + written
            steps.append(lambda roll: naive.chain(roll, again, 1 if "o" in kind else None, int("p" in kind)))
            if "!!" in kind:
                steps.append(lambda roll: apply(total, roll))
        if self.maybe(0.08):
            word, limit = self.choice(["min", "max"]), self.choice(faces)
            text += f"{word}({limit})"
            clamp = max if word == "min" else min
            steps.append(lambda roll: apply(lambda x: pool(clamp(face, limit) for face in dice_of(x)), roll))
        return text, functools.cache(lambda: functools.reduce(lambda roll, step: step(roll), steps, naive.die(faces)))

    def count(self):
        if self.maybe(0.85):
            return constant(self.choice([0, 1, 1, 2, 2, 2, 3, 3, 4]))
        if self.maybe(self.explosions):
            return Program("(d{0:3,1}!)", lambda _: apply(total, naive.chain(naive.die([0, 0, 0, 1]), bool)))
        return Program("(d3)", lambda _: naive.die([1, 2, 3]))

    def term(self):
        count, (text, rolls) = self.count(), self.one_die()
        term = Program(count.text + text, lambda names: bind(count.run(names), lambda n: naive.together([rolls()] * n)))
        rolls()
        for _ in range(self.choice([0, 0, 0, 1, 1, 2])):
            how, k = self.choice(["kh", "kl", "dh", "dl"]), self.choice([1, 1, 2, 3])
            term = on_pools("{}" + f"{how}{k}", functools.partial(naive.keep, how=how, k=k), term)
        return term

    def pool(self, scope, depth):
        if scope and self.maybe(0.5):
            return self.name(scope)
        if depth <= 0 or self.maybe(0.35):
            return self.term()
        a, k = self.pool(scope, depth - 1), self.integer(1, 3)
        written, test = self.test([0, 1, 2, 3])
        match self.integer(0, 11):
            case 0 if a.text in scope and self.maybe(0.5):
                end, how = self.choice([("highest", "kh"), ("lowest", "kl")])
                return on_pools(
                    f"{end}({{0}}, count({{0}}, {written}))",
                    lambda dice: naive.keep(dice, how, sum(map(test, dice))),
                    a,
                )
            case 0:
                return on_pools(f"highest({{}}, ({k}))", lambda dice: naive.keep(dice, "kh", k), a)
            case 1:
                return on_pools(f"lowest({{}}, ({k}))", lambda dice: naive.keep(dice, "kl", k), a)
            case 2:
                return on_pools(f"only({{}}, {written})", lambda dice: pool(filter(test, dice)), a)
            case 3:
                return on_pools("unique({})", lambda dice: pool(set(dice)), a)
            case 4:
                return on_pools("pool({}, {})", lambda x, y: pool(x + y), a, self.pool(scope, depth - 1))
            case 5:
                b = self.pool(scope, depth - 1)
                return on_pools("without({}, {})", lambda x, y: pool((Counter(x) - Counter(y)).elements()), a, b)
            case 6:
                return self.each(a, scope)
            case 7:
                deck, copies = self.choice(["3", "F", list(self.kinds_of_dice)[-1]]), self.integer(1, 2)
                cards = self.kinds_of_dice[deck] * copies
                return Program(f"deal({k}, d{deck}, copies: {copies})", lambda _: naive.deal(k, cards))
            case 8:
                x = on_numbers("{}", lambda x: x, self.number(scope, depth - 1))
                return Program(f"repeat({k}, {x.text})", lambda names: naive.together([x.run(names)] * k))
            case 9:
                return self.branch(scope, depth, self.pool)
            case 10:
                b = self.pool(scope, depth - 1)
                return on_numbers("{{{}, {}}}kl1", lambda x, y: pool([min(x, y)]), a, b)
        return self.let(scope, depth, self.pool)

    def each(self, dice, scope):
        name = self.new_name()
        rule = self.choice([self.number([name, name, *scope], 1), self.arithmetic([name], 0)])
        score = on_numbers("{}", lambda x: x, rule)

        def run(names):
            return bind(dice.run(names), lambda p: naive.together([score.run(names | {name: x}) for x in dice_of(p)]))

        return Program(f"each({dice.text}, {name} -> {rule.text})", run)

    def statistic(self, name, first, scope):
        """A call of one of naive.STATISTICS, whose first pool is given."""
        function, parameters = naive.STATISTICS[name]
        arguments = []
        for place, kind in enumerate(parameters):
            if kind == "number":
                arguments.append(constant(self.integer(1, 3)))
            else:
                dice = first if place == parameters.index("pool") else self.pool(scope, 0)
                arguments.append(lifted("{}", dice_of, dice))
        return lifted(f"{name}({', '.join(['{}'] * len(arguments))})", function, *arguments)

    def reading(self, scope, depth):
        p = self.pool(scope, depth - 1)
        statistics = [name for name in naive.STATISTICS if name != "longest_run" or not self.fractions]
        match self.choice([*statistics, "fold", "count a face", "count", "count"]):
            case "fold":
                return on_pools(
                    "fold({}, 1, (s, f, n) -> if n == 0 then s else abs(2 * s + f * n) % 5)",
                    lambda dice: functools.reduce(
                        lambda s, f: abs(2 * s + f * dice.count(f)) % 5, sorted(set(dice)), 1
                    ),
                    p,
                )
            case "count a face":
                face = self.number(scope, 0)
                return lifted("count({}, {})", lambda dice, x: dice_of(dice).count(total(x)), p, face)
            case "count":
                written, test = self.test([0, 1, 2, 3, 5])
                return on_pools(f"count({{}}, {written})", lambda dice: sum(map(test, dice)), p)
            case name:
                return self.statistic(name, p, scope)

    def arithmetic(self, scope, depth):
        a, b = self.number(scope, depth - 1), self.number(scope, depth - 1)
        k = self.choice([2, 3, -2])
        if self.fractions and self.maybe(0.5):
            return self.choice(
                [
                    on_numbers("({} * 0.5)", lambda x: Fraction(x) / 2, a),
                    on_numbers("({} - 4/3)", lambda x: x - Fraction(4, 3), a),
                    on_numbers(f"({{}} / {k}.0)", lambda x: Fraction(x) / k, a),
                    on_numbers("({} * 1.0 / (abs({}) + 1))", lambda x, y: Fraction(x) / (abs(y) + 1), a, b),
                    on_numbers("({} % 1.5)", lambda x: x % Fraction(3, 2), a),
                    on_numbers("({} // 0.4)", lambda x: x // Fraction(2, 5), a),
                    on_numbers("(let q = {} in P(d7 > q))", lambda x: Fraction(sum(x < n for n in range(1, 8)), 7), a),
                ]
            )
        return self.choice(
            [
                on_numbers("({} + {})", operator.add, a, b),
                on_numbers("({} + {})", operator.add, a, b),
                on_numbers("({} - {})", operator.sub, a, b),
                on_numbers("({} - {})", operator.sub, a, b),
                on_numbers("({} * {})", operator.mul, a, b),
                on_numbers("max({}, {})", max, a, b),
                on_numbers("min({}, {})", min, a, b),
                on_numbers("abs({})", abs, a),
                on_numbers(f"({k} * {{}})", lambda x: k * x, a),
                on_numbers(f"((floor({{}}) * d1) / {k})", lambda x: math.floor(x) // k, a),
                on_numbers(f"({{}} % {k})", lambda x: x % k, a),
                on_numbers("({} // (abs({}) + 1))", lambda x, y: x // (abs(y) + 1), a, b),
                on_numbers("floor({} * 1.5 + {})", lambda x, y: math.floor(Fraction(3, 2) * x + y), a, b),
                on_numbers("ceil(sum({}) / 2)", lambda x: math.ceil(Fraction(x) / 2), a),
                on_numbers("round(sum({}) / 4)", lambda x: math.floor(Fraction(x) / 4 + Fraction(1, 2)), a),
            ]
        )

    def condition(self, scope, depth):
        sign = self.choice(list(TESTS))
        a = self.number(scope, depth - 1)
        b = self.number(scope, depth - 1) if self.maybe(0.4) else constant(self.integer(0, 5))
        test = on_numbers(f"({{}} {sign} {{}})", lambda x, y: int(TESTS[sign](x, y)), a, b)
        if self.maybe(0.15):
            low = self.integer(0, 4)
            test = on_numbers(
                f"({{}} in {{{{{{}}, {low}..{low + 2}}}}})",
                lambda x, y: int(x == y or 0 <= x - low <= 2),
                a,
                constant(self.integer(-1, 7)),
            )
        elif self.maybe(0.05):
            test = Program("chance(25%)", lambda _: naive.die([0, 0, 0, 1]))
        if self.maybe(0.8):
            return test
        word = self.choice(["and", "or"])
        other = self.condition(scope, depth - 1)
        return lifted(f"({{}} {word} not {{}})", lambda x, y: (min if word == "and" else max)(x, 1 - y), test, other)

    def branch(self, scope, depth, make):
        test, yes, no = self.condition(scope, depth - 1), make(scope, depth - 1), make(scope, depth - 1)
        return Program(
            f"(if {test.text} then {yes.text} else {no.text})",
            lambda names: bind(test.run(names), lambda holds: (yes if holds else no).run(names)),
        )

    def new_name(self):
        self.names += 1
        return f"v{self.names}"

    def name(self, scope):
        name = self.choice(scope[:2])
        return Program(name, lambda names: certain(names[name]))

    def let(self, scope, depth, make):
        name, value = self.new_name(), self.choice([self.pool, self.pool, self.number])(scope, depth - 2)
        body = make([name, *scope], depth - 1)
        until = self.condition([name], 1) if self.maybe(0.12) else None

        def run(names):
            rolls = value.run(names)
            if until:
                tries = bind(rolls, lambda x: apply(lambda holds: (holds, x), until.run({name: x})))
                accepted = 1 - sum(p for (holds, _), p in tries.items() if not holds)
                if accepted == 0:
                    raise naive.Mistake
                if accepted < 0.05 and sum(tries.values()) < 1:
                    raise naive.TooBig
                rolls = {x: p / accepted for (holds, x), p in tries.items() if holds}
            return bind(rolls, lambda x: body.run(names | {name: x}))

        return Program(f"(let {name} = {value.text}{' until ' + until.text if until else ''} in {body.text})", run)

    def number(self, scope, depth):
        if depth <= 0:
            if scope and self.maybe(0.7):
                return self.name(scope)
            return self.term() if self.maybe(0.7) else constant(self.integer(-1, 4))
        return self.choice(
            [
                self.arithmetic,
                self.arithmetic,
                self.reading,
                self.reading,
                self.condition,
                self.pool,
                lambda *at: self.branch(*at, self.number),
                lambda *at: self.let(*at, self.number),
            ]
        )(scope, depth)

    def mixed_keep(self):
        how, k = self.choice(["kh", "kl", "dh", "dl"]), self.integer(1, 2)
        return on_pools(
            f"{{{{{{}} + {{}}}}}}{how}{k}", lambda a, b: naive.keep(pool(a + b).dice, how, k), self.term(), self.term()
        )

    def shared_pool(self):
        """One or two pools, each rolled once and read in several ways."""
        names = [self.new_name() for _ in range(self.choice([1, 1, 2]))]
        parts = [self.choice([self.reading, self.reading, self.pool])(names, 2) for _ in range(self.choice([2, 2, 3]))]
        program = functools.reduce(lambda a, b: on_numbers("({} * 3 - {})", lambda x, y: 3 * x - y, a, b), parts)
        for name in names:
            program = named(name, self.choice([self.term, self.term, self.mixed_keep])(), program)
        return program

    def dependent_pools(self):
        """A pool whose dice depend on a reading of an earlier one, and which is then read twice."""
        first, second = self.new_name(), self.new_name()
        test, sides = self.condition([first], 2), self.choice([2, 3])
        more = Program(
            f"({test.text})d{sides}",
            lambda names: bind(test.run(names), lambda n: naive.together([naive.die(DICE[str(sides)])] * n)),
        )
        both = self.choice([more, on_pools("pool({}, {})", lambda x, y: pool(x + y), self.name([first]), more)])
        body = on_numbers("({} * 3 - {})", lambda x, y: 3 * x - y, self.reading([second], 1), self.name([second]))
        return named(first, self.term(), named(second, both, body))

    def recursion(self):
        """Definitions that call each other, unrolled to a depth."""
        states = self.integer(1, 3)
        cases = [[self.recursive_case(states) for _ in range(2)] for _ in range(states)]
        stop = self.number([], 0)
        lines = [
            f"def f{i} = let r = d6 in if r <= 4 then {stop.text} + r % 2 else if r == 5 then {a.text} else {b.text}"
            for i, (a, b) in enumerate(cases)
        ]

        def body(state, calls):
            def after(r):
                return cases[state][r - 5].run(calls) if r > 4 else apply(lambda x: total(x) + r % 2, stop.run({}))

            return naive.pruned(bind(naive.die(range(1, 7)), after))

        def run(_):
            calls = [{} for _ in range(states)]
            for _ in range(9):
                calls = [body(state, calls) for state in range(states)]
            return calls[0]

        return Program("\n".join([*lines, "f0"]), run)

    def recursive_case(self, states):
        def call():
            target = self.integer(0, states - 1)
            return Program(f"f{target}", lambda calls: calls[target])

        small = self.choice([constant(1), constant(-2), Program("d2", lambda _: naive.die([1, 2]))])
        if self.fractions and self.maybe(0.7):
            small = self.choice(
                [
                    Program("1/3", lambda _: certain(Fraction(1, 3))),
                    on_numbers("{} * 0.5", lambda x: Fraction(x, 2), small),
                ]
            )
        return self.choice(
            [
                call(),
                on_numbers("{} + {}", operator.add, small, call()),
                on_numbers("{} + {}", operator.add, call(), small),
                on_numbers("{} - {}", operator.sub, call(), small),
                on_numbers("max({}, {})", max, call(), small),
                on_numbers("({} + {}) % 3", lambda x, y: (x + y) % 3, call(), small),
                on_numbers("min({}, {})", min, call(), call()),
            ]
        )


def named(name, value, body):
    return Program(
        f"(let {name} = {value.text} in {body.text})",
        lambda names: bind(value.run(names), lambda x: body.run(names | {name: x})),
    )
