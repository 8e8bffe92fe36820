"""Times `--estimate` on one thread beside vectorised NumPy."""

import json
import time
from collections.abc import Iterator

import numpy
from measure import COMMAND, header, row, typical

ROLLS = 30_000_000
BATCH = 100_000
LEAST_SHARE = 0.25


def by_numpy() -> tuple[float, float]:
    """CPU seconds, and the mean."""
    generator = numpy.random.default_rng(1)
    tally = numpy.zeros(19, dtype=numpy.int64)
    start = time.process_time()
    for _ in range(ROLLS // BATCH):
        dice = generator.integers(1, 7, size=(4, BATCH), dtype=numpy.int8)
        tally += numpy.bincount(dice.sum(axis=0, dtype=numpy.int8) - dice.min(axis=0), minlength=19)
    return time.process_time() - start, float(tally @ numpy.arange(19)) / ROLLS


def sampling() -> Iterator[str]:
    header("Estimates", "Roll", "NumPy", "Oddsmith", "Share")
    theirs, mean = by_numpy()
    ours = typical([COMMAND, "--estimate", "4d6kh3", f"--samples={ROLLS}", "--threads=1", "--format=json"], 3)
    rates = [f"{ROLLS / seconds / 1e6:.0f} million a second" for seconds in (theirs, ours.cpu_seconds)]
    row("`4d6kh3`", *rates, f"{theirs / ours.cpu_seconds:.0%}")
    if abs(json.loads(ours.output)["results"][0]["summary"]["mean"]["value"] - mean) > 0.01:
        yield "NumPy gives another mean"
    if theirs < LEAST_SHARE * ours.cpu_seconds:
        yield "estimates are too slow beside NumPy"
