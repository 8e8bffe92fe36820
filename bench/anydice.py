"""Times AnyDice programs beside the Rust crate eurydice_engine, and checks that the means agree."""

import json
import math
import os
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from anydice_programs import PROGRAMS
from measure import BUILD, COMMAND, duration, header, row, run, typical

LEAST_MEAN = 5


def build_peer() -> Path | None:
    target = Path(os.environ.get("ODDSMITH_CACHE", BUILD)) / "eurydice"
    if shutil.which("cargo") is None:
        return None
    command = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", str(target)]
    built = subprocess.run(command, cwd=Path(__file__).with_name("eurydice"), check=False)
    return target / "release/eurydice_peer" if built.returncode == 0 else None


def anydice() -> Iterator[str]:
    peer = build_peer()
    if peer is None:
        print("\nThe AnyDice programs were not timed: their peer needs cargo and Rust 1.90 or later.")
        return
    header("AnyDice programs, beside eurydice_engine 0.1.0", "Program", "Eurydice", "Oddsmith", "Ratio")
    ratios = []
    for name, program in PROGRAMS.items():
        theirs, *means = map(float, run([peer], program).output.split())
        ours = typical([COMMAND, "run", "-", "--exact", "--format", "json"], 5, program)
        ratios.append(theirs / ours.seconds)
        row(name, duration(theirs), duration(ours.seconds), f"{ratios[-1]:.1f}")
        found = [result["summary"]["mean"]["value"] for result in json.loads(ours.output)["results"]]
        if len(found) != len(means) or not all(
            math.isclose(a, b, abs_tol=1e-9) for a, b in zip(found, means, strict=True)
        ):
            yield f"{name}: the means {found} against Eurydice's {means}"
    row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}")
    if statistics.geometric_mean(ratios) < LEAST_MEAN:
        yield f"the geometric mean for AnyDice programs is below {LEAST_MEAN}"
