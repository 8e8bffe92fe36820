"""Times questions as designers ask them, with the default options."""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from measure import COMMAND, duration, header, row, typical

AT_ONCE = 0.25
LEAST_SHARE_AT_ONCE = 0.9


def everyday() -> Iterator[str]:
    times = defaultdict(list)
    for line in Path(__file__).with_suffix(".tsv").read_text().splitlines():
        kind, program = line.split("\t")
        times[kind].append(typical([COMMAND, program], 3).cpu_seconds)
    times["all"] = every = [seconds for each in times.values() for seconds in each]
    header("Everyday questions", "Kind", "Questions", f"Within {AT_ONCE} s", "Median", "Slowest")
    for kind, each in times.items():
        row(kind, len(each), sum(t <= AT_ONCE for t in each), duration(statistics.median(each)), duration(max(each)))
    if sum(seconds <= AT_ONCE for seconds in every) < LEAST_SHARE_AT_ONCE * len(every):
        yield "too many everyday questions are slow"
