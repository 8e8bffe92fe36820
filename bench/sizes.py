"""Huge rolls, and how time and memory grow. Each prints its default table or answer."""

from collections.abc import Iterator
from typing import NamedTuple

from measure import COMMAND, duration, header, mebibytes, row, typical
from race import time_peer

HUGE = [
    ["1000000d6"],
    ["10000d100"],
    ["1000d100kh500"],
    ["1000d6! - 1000d6!"],
    ["cofd(10000, again: 8)"],
    ["risk_battle(300, 300)"],
    ["P(cofd(n) >= s)", "--for", "n=1..200", "--for", "s=1..100"],
]


class Kind(NamedTuple):
    program: str
    usual: int
    growth: str  # Of time and then memory, for large n.


KINDS = [
    Kind("n d100", 100, "n; √n"),
    Kind("n d100kh(n/2)", 20, "n; √n"),
    Kind("nth(n d100, n/3)", 100, "n; √n"),
    Kind("highest(pool(n d6, n d8, n d12), n)", 10, "n^1.5; n"),
    Kind("n d6!", 100, "n; √n"),
    Kind("n d6! - n d6!", 20, "n; √n"),
    Kind("n d10!!kh(n/2)", 10, "n; √n"),
    Kind("n d10!kh3", 5, "n²; n"),
    Kind("(n d6)d6", 10, "n; √n"),
    Kind("cofd(n, again: 8)", 100, "n; √n"),
    Kind("largest_set(n d10)", 6, "n³; n²"),
    Kind("longest_run(n d20)", 10, "n²; n²"),
    Kind("let p = n d10 in count(p, >=6) + 2 * (count(p, 10) / 2)", 5, "n²; n²"),
    Kind("count(deal(n, d13, copies: n), >=10)", 7, "n²; n²"),
    Kind("risk_battle(n, n).won", 5, "n²; n²"),
]


def huge() -> Iterator[str]:
    allowed, _ = time_peer(0)
    header(
        f"Huge rolls, beside the {duration(allowed)} that Icepool takes for `P(60d100 >= 3100)`",
        "Roll",
        "CPU time",
        "Share",
        "Memory",
    )
    for arguments in HUGE:
        seconds = typical([COMMAND, *arguments], 3).cpu_seconds
        memory = mebibytes([COMMAND, *arguments])
        row(
            f"`{' '.join(arguments)}`",
            duration(seconds),
            f"{seconds / allowed:.1%}",
            f"{memory:.0f} MiB",
        )
        if seconds > allowed or memory >= 1024:
            yield f"{arguments[0]} takes too long or too much memory"


def growth() -> Iterator[str]:
    header("Growth", "Roll", "Usual n", "At n", "At 10 n", "At 100 n", "Time; memory should grow as")
    for kind in KINDS:
        cells = []
        for factor in (1, 10, 100):
            command = [str(COMMAND), kind.program, "--for", f"n={kind.usual * factor}"]
            done = typical(command, 3)
            mark = "*" if "Not exact" in done.output else ""
            cells.append(f"{duration(done.cpu_seconds)}, {mebibytes(command):.0f} MiB{mark}")
        row(f"`{kind.program}`", kind.usual, *cells, kind.growth)
    yield from ()
