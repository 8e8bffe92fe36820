"""Times the command beside Icepool on the same questions, and checks that the answers agree."""

import json
import math
import multiprocessing
import platform
import statistics
import sys
import time
from collections.abc import Iterator
from importlib.metadata import version

from measure import COMMAND, duration, header, row, typical

from questions import QUESTIONS

LEAST_RATIO = 150
LEAST_MEAN = 1000


def answer_by_peer(index: int) -> tuple[float, float]:
    sys.setrecursionlimit(100_000)
    start = time.process_time()
    answer = QUESTIONS[index].peer()
    return time.process_time() - start, float(answer)


def time_peer(index: int) -> tuple[float, float]:
    """Icepool's CPU seconds inside a fresh process, and its answer."""
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        return fresh.apply(answer_by_peer, (index,))


def race() -> Iterator[str]:
    title = f"Exact answers, beside Icepool {version('icepool')} on Python {platform.python_version()}"
    header(title, "Question", "Icepool", "Oddsmith", "Ratio")
    ratios = []
    for index, question in enumerate(QUESTIONS):
        theirs, expected = time_peer(index)
        ours = typical([COMMAND, "--exact", "--format", "json", question.program], 9)
        ratios.append(theirs / ours.cpu_seconds)
        name = question.name if "\n" in question.program else f"`{question.program}`"
        row(name, duration(theirs), duration(ours.cpu_seconds), f"{ratios[-1]:.0f}")
        value = json.loads(ours.output)["results"][0]["value"]
        if not math.isclose(value, expected, rel_tol=1e-4):
            yield f"{question.name}: {value} against Icepool's {expected}"
        if ratios[-1] < LEAST_RATIO:
            yield f"{question.name}: too slow beside Icepool"
    row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.0f}")
    if statistics.geometric_mean(ratios) < LEAST_MEAN:
        yield f"the geometric mean is below {LEAST_MEAN}"
