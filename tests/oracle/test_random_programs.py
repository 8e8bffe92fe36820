"""Seeded random programs, each checked against the naive enumerator."""

import random

import pytest

from harness import ROUNDS
from oracle import naive
from oracle.checks import OutOfWork, check, check_all, check_estimate, check_sampler, check_table, results
from oracle.dialects import DIALECTS, DialectGenerator
from oracle.programs import Generator, on_numbers
from oracle.rules import RuleGenerator
from oracle.states import StateGenerator

PROGRAMS_PER_SEED = 15
KINDS = {
    "finite terms": (0, Generator.term),
    "exploding terms": (0.9, Generator.term),
    "finite arithmetic": (0, lambda g: g.arithmetic([], 2)),
    "exploding arithmetic": (0.6, lambda g: g.arithmetic([], 1)),
    "finite programs": (0, lambda g: g.number([], 3)),
    "exploding programs": (0.3, lambda g: g.number([], 2)),
    "exploding readings": (0.8, lambda g: g.reading([], 2)),
    "exploding names": (0.7, lambda g: g.let([], 2, lambda scope, _: g.number(scope, 2))),
    "finite shared pools": (0, Generator.shared_pool),
    "exploding shared pools": (0.5, Generator.shared_pool),
    "dependent pools": (0.9, Generator.dependent_pools),
    "recursion": (0.1, Generator.recursion),
}
RULE_KINDS = {
    "finite rules": (0, lambda g: g.number([], 2)),
    "exploding rules": (0.4, lambda g: g.number([], 1)),
    "rules on shared pools": (0, Generator.shared_pool),
    "pools by rules": (0.1, lambda g: g.reading([], 2)),
}
STATE_KINDS = {"fights": StateGenerator.fight, "named rolls": StateGenerator.named_rolls, "hands": StateGenerator.hand}
DIALECT_KINDS = {
    "finite notation": (0, DialectGenerator.notation),
    "exploding notation": (0.9, DialectGenerator.notation),
    "programs": (0.1, lambda g: g.number([], 2)),
}


def programs(generator, make):
    """Yields each program with its naive distribution, or None if it must be refused."""
    for _ in range(PROGRAMS_PER_SEED):
        naive.Effort.left = 40_000
        try:
            program = on_numbers("{}", lambda x: x, make(generator))
        except (naive.TooBig, naive.Mistake):
            continue
        try:
            yield program.text, program.run({})
        except naive.Mistake:
            yield program.text, None
        except naive.TooBig:
            continue


@pytest.mark.parametrize("seed", range(3 * ROUNDS))
@pytest.mark.parametrize("kind", KINDS)
def test_engine_agrees_with_listing_every_roll(kind, seed):
    explosions, make = KINDS[kind]
    check_all(programs(Generator(random.Random(f"{kind} {seed}"), explosions), make), [check])


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.parametrize("kind", KINDS)
def test_engine_and_sampler_agree_with_listing_every_roll_of_fractions(kind, seed):
    explosions, make = KINDS[kind]
    generator = Generator(random.Random(f"fractions {kind} {seed}"), explosions, fractions=True)
    # A fraction with no dice in it would be a figure, which has no table.
    check_all(programs(generator, lambda g: on_numbers("{} * d1", lambda x: x, make(g))), [check, check_sampler])


@pytest.mark.parametrize("seed", range(3 * ROUNDS))
@pytest.mark.parametrize("kind", RULE_KINDS)
def test_engine_and_sampler_agree_with_listing_every_roll_of_a_rule(kind, seed):
    explosions, make = RULE_KINDS[kind]
    check_all(programs(RuleGenerator(random.Random(f"{kind} {seed}"), explosions), make), [check, check_sampler])


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
@pytest.mark.parametrize("kind", STATE_KINDS)
def test_rolls_with_state_agree_with_listing_every_roll(kind, seed):
    generator = StateGenerator(random.Random(f"{kind} {seed}"), 0.2 if seed % 4 == 3 else 0, fractions=seed % 4 == 2)
    check_all(
        programs(generator, lambda g: on_numbers("{} * d1", lambda x: x, STATE_KINDS[kind](g))), [check, check_estimate]
    )


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("kind", KINDS | RULE_KINDS)
def test_estimates_agree_with_listing_every_roll(kind, seed):
    explosions, make = (KINDS | RULE_KINDS)[kind]
    generator = (Generator if kind in KINDS else RuleGenerator)(random.Random(f"estimate {kind} {seed}"), explosions)
    check_all(programs(generator, lambda g: on_numbers("{} * d1", lambda x: x, make(g))), [check_estimate])


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.parametrize("explosions", [0, 0.6])
def test_given_keeps_the_cases_that_hold(explosions, seed):
    generator = RuleGenerator(random.Random(f"given {seed}"), explosions)
    check_all(programs(generator, RuleGenerator.conditioned), [check_table, check_sampler])


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
@pytest.mark.parametrize("kind", DIALECT_KINDS)
@pytest.mark.parametrize("dialect", DIALECTS)
def test_engine_and_sampler_agree_with_listing_every_roll_in_a_dialect(dialect, kind, seed):
    explosions, make = DIALECT_KINDS[kind]
    generator = DialectGenerator(random.Random(f"{dialect} {kind} {seed}"), explosions, dialect)
    check_all(programs(generator, make), [check, check_sampler], "--dialect", dialect)


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("name", naive.STATISTICS)
def test_engine_and_sampler_agree_with_the_plain_statistic(name, seed):
    generator = Generator(random.Random(f"{name} {seed}"), 0)
    check_all(programs(generator, lambda g: g.statistic(name, g.pool([], 1), [])), [check, check_sampler])


def readings_of_one_pool(seed):
    """Yields a `let` and two readings of its pool. Nothing is listed, so explosions are no obstacle."""
    generator = Generator(random.Random(f"readings {seed}"), 0.4)
    for _ in range(PROGRAMS_PER_SEED):
        naive.Effort.left = 40_000
        try:
            value = generator.choice([generator.term, generator.mixed_keep])().text
        except (naive.TooBig, naive.Mistake):
            continue
        readings = ["p", "count(p, 1)", "count(p, >=3)", "highest(p)", "lowest(p, 2)", "size(p)", "size(unique(p))"]
        yield f"let p = {value} in", *generator.random.sample(readings, 2)


def check_marginals(let, a, b):
    together = f"({let} (a: {a}, b: {b}))"
    alone, joint = [f"({let} {a})", f"({let} {b})"], [f"{together}.a", f"{together}.b"]
    values = [result["value"] for result in results("; ".join(f"P({roll} <= 3)" for roll in alone + joint))]
    assert values[2:] == pytest.approx(values[:2], abs=1e-11)


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_reading_a_pool_two_ways_changes_neither_reading(seed):
    checked = refused = 0
    for case in readings_of_one_pool(seed):
        try:
            check_marginals(*case)
            checked += 1
        except OutOfWork:
            refused += 1
    assert checked > refused
