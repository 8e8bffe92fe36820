"""Questions to time, each in Oddsmith's language and for Icepool."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from icepool import Die, Pool, Vector, d, d6, d8, d10, d12, d20, d100


class Question(NamedTuple):
    name: str
    program: str
    peer: Callable[[], Any]


def chance(condition: Any) -> Any:
    return condition.probability(True)


def hits_with_pairs_of_tens(dice: int) -> Any:
    counts = dice @ d10.map(lambda face: Vector([int(face >= 6), int(face == 10)]))
    return counts.map(lambda both: both[0] + both[1] // 2 * 2, star=False)


def risk(attackers: int, defenders: int) -> Any:
    @functools.cache
    def wins(mine: int, theirs: int) -> Any:
        # Icepool 2.2.2 gives one die 125/216 against two, not 55/216, unless the longer pool is trimmed first.
        return d6.pool(mine).sort_pair(">", d6.pool(theirs).highest(min(mine, theirs))).size()

    def step(a: int, b: int) -> Any:
        if a == 0 or b == 0:
            return a, b
        return wins(min(a, 3), min(b, 2)).map(lambda won: (a - min(a, b, 2) + won, b - won))

    return Die([(attackers, defenders)]).map(step, star=True, repeat="inf").marginals[1].probability(0)


FIGHT = """def fight(a, b) = if b == 0 then 1 else if a == 0 then 0 else
  let w = beats((min(a, 3))d6, (min(b, 2))d6) in fight(a - min(a, b, 2) + w, b - w)
P(fight(30, 30) == 1)"""

QUESTIONS = [
    Question("sum", "P(60d100 >= 3100)", lambda: chance(60 @ d100 >= 3100)),
    Question("keep", "P(100d20kh50 >= 780)", lambda: chance(d20.highest(100, 50) >= 780)),
    Question("explode", "P(100d6! >= 430)", lambda: chance(100 @ d6.explode() >= 430)),
    Question("opposed", "P(40d6! > 40d6!)", lambda: chance(40 @ d6.explode() - 40 @ d6.explode() > 0)),
    Question("rank", "mean(nth(150d100, 45))", lambda: d100.pool(150)[-45].mean()),
    Question(
        "mixed",
        "mean(highest(pool(50d6, 50d8, 50d12), 30))",
        lambda: Pool({d6: 50, d8: 50, d12: 50}).highest(30).sum().mean(),
    ),
    Question("roll-and-keep", "P(20d10!!kh10 >= 100)", lambda: chance(d10.explode().highest(20, 10) >= 100)),
    Question("sets", "P(largest_set(120d20) >= 12)", lambda: chance(d20.pool(120).largest_count() >= 12)),
    Question("runs", "P(longest_run(60d40) >= 12)", lambda: chance(d(40).pool(60).largest_straight() >= 12)),
    Question(
        "cancel", "mean(highest(without(16d10, 16d10)))", lambda: (d10.pool(16) - d10.pool(16)).highest(1).sum().mean()
    ),
    Question(
        "joint",
        "P(let p = 100d10 in count(p, >=6) + 2 * (count(p, 10) / 2) >= 60)",
        lambda: chance(hits_with_pairs_of_tens(100) >= 60),
    ),
    Question("a Risk battle of 30 against 30, as a recursion", FIGHT, lambda: risk(30, 30)),
]
