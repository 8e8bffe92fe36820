"""Times Python's rolls as objects, beside Icepool's."""

import os
import statistics
import sys
from collections.abc import Iterator

from measure import BUILD, header, row, run

TURNS = 5
MOST_FOR_A_HUNDRED = 3
MOST_GROWTH_MIB = 5
TIMER = """
import statistics, time
def seconds(job, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
"""
OURS = f"import sys; sys.path.insert(0, {str(BUILD / 'python')!r})\nfrom oddsmith import d, repeat" + TIMER
TIMES = """
def chances(outcomes):
    roll = repeat(100, d(20)).highest(50)
    return [roll.at_least(outcome) for outcome in outcomes]
def doubled():
    y = d(6)
    for _ in range(30): y = y + y
    assert y.mean() == 7 * 2**29
print(seconds(lambda: chances([750]), 9), seconds(lambda: chances(range(700, 800)), 9), seconds(doubled, 9),
      seconds(lambda: repeat(4, d(6)).highest(3).at_least(16), 999))
"""
# The die is made afresh each time, as ours is.
THEIRS = (
    "import icepool"
    + TIMER
    + "print(seconds(lambda: icepool.Die(range(1, 7)).pool(4).highest(3).sum().probability('>=', 16), 999))"
)
# The peak that getrusage gives would start from that of the parent process.
MEMORY = """
for i in range(100_000):
    (repeat(3, d(6)) + i).at_least(i + i % 16)
    if i in (9_999, 99_999): print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1024)
"""


def figures(python: str, script: str) -> list[float]:
    return [float(word) for word in run([python, "-c", script]).output.split()]


def rolls() -> Iterator[str]:
    python = os.environ["ODDSMITH_PYTHON"]
    turns = [figures(python, OURS + TIMES) + figures(sys.executable, THEIRS) for _ in range(TURNS)]
    one, hundred, doubled, small, theirs = (1000 * statistics.median(each) for each in zip(*turns, strict=True))
    early, late = figures(python, OURS + MEMORY)
    header("Rolls as objects", "Job", "Cost", "Yardstick", "Its cost", "Ratio")
    for job, cost, yardstick, its, unit in [
        ("100 chances of `repeat(100, d(20)).highest(50)`", hundred, "one chance", one, "ms"),
        ("`repeat(4, d(6)).highest(3).at_least(16)`", small, "Icepool", theirs, "ms"),
        ("`y = y + y` thirty times, and its mean", doubled, "the row above", small, "ms"),
        ("memory after 100,000 different questions", late, "after 10,000", early, "MiB"),
    ]:
        row(job, f"{cost:.3g} {unit}", yardstick, f"{its:.3g} {unit}", f"{cost / its:.2f}")
    if hundred > MOST_FOR_A_HUNDRED * one:
        yield f"a hundred chances take more than {MOST_FOR_A_HUNDRED} times as long as one"
    if small > theirs:
        yield "a small question is slower than Icepool's"
    if late > early + MOST_GROWTH_MIB:
        yield "memory grows with the number of questions"
