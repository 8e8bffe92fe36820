"""Random programs with state: fights of a few rounds, several named rolls, and hands read by rank and suit."""

import functools
import operator

from oracle import naive
from oracle.naive import apply, bind, pool, total
from oracle.programs import Generator, Program, constant, lifted, named, on_numbers, on_pools

PARAMETERS = ("a", "b", "n")
HAND_READINGS = {
    "largest_set({})": naive.largest_set,
    "longest_run({})": naive.longest_run,
    "sets({}, 2)": lambda dice: naive.sets(dice, 2),
    "sum({})": sum,
    "count({}, >=2)": lambda dice: sum(face >= 2 for face in dice),
    "sum(highest({}, 2))": lambda dice: sum(dice[:2]),
    "sum(lowest({}))": lambda dice: dice[-1],
    "size(unique({}))": lambda dice: len(set(dice)),
}
CARD_READINGS = {
    "c.rank": lambda rank, suit: rank,
    "c.suit": lambda rank, suit: suit,
    "max(0, c.rank - 2)": lambda rank, suit: max(0, rank - 2),
    "(c.rank + c.suit) % 3": lambda rank, suit: (rank + suit) % 3,
    "if c.suit == 1 then c.rank else 0": lambda rank, suit: rank if suit == 1 else 0,
}


class StateGenerator(Generator):
    def small(self, scope):
        """A number with few outcomes."""
        faces = self.choice(list(self.kinds_of_dice))
        die = Program(f"d{faces}", lambda _: naive.die(self.kinds_of_dice[faces]))
        name = on_numbers("sum({})", lambda x: x, self.name(self.random.sample(scope, 1)))
        return self.choice(
            [
                die,
                name,
                constant(self.integer(0, 2)),
                on_numbers("min({}, {})", min, name, die),
                on_numbers("(if {} > 1 then {} else 0)", lambda x, y: y if x > 1 else 0, die, name),
                on_numbers("min(2, {})", lambda x: min(2, x), self.number(scope, 1)),
            ]
        )

    def call(self, scope, definitions):
        target = self.integer(0, definitions - 1)
        a, b = (self.name([name]) for name in self.random.sample(["a", "b"], 2))
        a = self.choice([a, on_numbers("{} - {}", operator.sub, a, self.small(scope))])
        b = self.choice([b, b, on_numbers("{} + {}", operator.add, b, self.small(scope))])
        arguments = on_numbers("{}, {}", lambda x, y: (x, y), a, b)
        return Program(
            f"f{target}({arguments.text}, n - 1)",
            lambda names: bind(arguments.run(names), lambda both: names["call"](target, *both, names["n"] - 1)),
        )

    def turn(self, scope, depth, definitions):
        def rest(inner, deeper=depth - 1):
            return self.turn(inner, deeper, definitions)

        match self.integer(0, 8) if depth > 0 else 0:
            case 1 | 2:
                name = self.new_name()
                return named(name, self.choice([self.small(scope), self.term()]), rest([name, *scope]))
            case 3:
                return self.branch(scope, depth, rest)
            case 4:
                stop = self.small(scope)
                test, otherwise = self.condition(scope, 1), rest(scope)
                return Program(
                    f"(if {test.text} then {stop.text} else {otherwise.text})",
                    lambda names: bind(test.run(names), lambda holds: (stop if holds else otherwise).run(names)),
                )
            case 5:
                return on_numbers("({} + {})", operator.add, self.small(scope), rest(scope))
            case 6:
                return on_numbers("({} - {})", operator.sub, self.choice([constant(1), self.small(scope)]), rest(scope))
            case 7:
                return on_numbers("({} - {})", operator.sub, rest(scope), self.small(scope))
        return self.call(scope, definitions)

    def fight(self):
        definitions = self.integer(1, 2)
        stops = [self.choice([self.small, lambda at: self.condition(at, 1)])(["b", "a"]) for _ in range(definitions)]
        turns = [self.turn(list(PARAMETERS), 3, definitions) for _ in range(definitions)]
        start = (self.integer(1, 5), self.integer(0, 4), self.integer(1, 3))

        @functools.cache
        def call(target, a, b, n):
            body = stops[target] if n == 0 or a <= 0 else turns[target]
            return apply(total, body.run({"a": a, "b": b, "n": n, "call": call}))

        lines = [
            f"def f{i}(a, b, n) = if n == 0 or a <= 0 then {stop.text} else {turn.text}"
            for i, (stop, turn) in enumerate(zip(stops, turns, strict=True))
        ]
        return Program("\n".join([*lines, f"f0{start}"]), lambda _: call(0, *start))

    def named_rolls(self):
        names = [self.new_name() for _ in range(self.integer(2, 4))]

        def joined():
            each = self.choice([self.small, lambda at: self.condition(at, 1), self.name])
            parts = [each([name]) for name in self.random.sample(names, len(names))]
            slots = ["{}"] * len(parts)
            return self.choice(
                [
                    on_numbers(f"({' + '.join(slots)})", lambda *xs: sum(xs), *parts),
                    on_numbers(f"({' - '.join(slots)})", lambda x, *xs: x - sum(xs), *parts),
                    on_numbers(f"max({', '.join(slots)})", max, *parts),
                    on_numbers(f"min({', '.join(slots)})", min, *parts),
                    on_numbers(
                        f"({' > 1 and '.join(slots)} > 0)", lambda *xs: int(min(xs[:-1]) > 1 and xs[-1] > 0), *parts
                    ),
                ]
            )

        program = self.choice(
            [
                on_numbers("(3 * {} - {})", lambda x, y: 3 * x - y, joined(), joined()),
                on_numbers(
                    "(if {} > 2 then {} else {})", lambda x, y, z: y if x > 2 else z, joined(), joined(), joined()
                ),
            ]
        )
        while names:
            name = names.pop()
            program = named(name, self.small(names or ["one"]), program)
        return named("one", constant(1), program)

    def hand(self):
        ranks, suits, count = self.integer(2, 4), self.integer(2, 3), self.integer(1, 3)
        cards = [(rank, suit) for rank in range(1, ranks + 1) for suit in range(1, suits + 1)]
        card = f"(rank: d{ranks}, suit: d{suits})"
        hand = self.choice(
            [
                Program(f"deal({count}, {card})", lambda _: naive.deal(count, cards)),
                Program(f"repeat({count}, {card})", lambda _: naive.together([naive.die(cards)] * count)),
            ]
        )

        def reading():
            field, statistic = self.choice(list(CARD_READINGS)), self.choice(list(HAND_READINGS))
            seen = on_pools(
                f"each({{}}, c -> {field})", lambda dice: pool(CARD_READINGS[field](*c) for c in dice), self.name(["h"])
            )
            return on_pools(statistic, HAND_READINGS[statistic], seen)

        body = lifted("({} * 5 - {})", lambda x, y: 5 * x - y, reading(), reading())
        return named("h", hand, self.choice([body, lifted("({} > {})", lambda x, y: int(x > y), body, reading())]))
