"""Times the npm package under Node beside the command, and checks that the answers agree."""

import json
import statistics
from collections.abc import Iterator
from itertools import chain

from measure import BUILD, COMMAND, duration, header, row, run

from questions import QUESTIONS

MOST_RATIO = 5
TURNS = 5
RUNS = 15
SCRIPT = f"""
const {{ load }} = await import({json.dumps((BUILD.parent / "web/engine/dist/node.js").as_uri())});
const engine = await load();
const times = [];
let results;
for (let i = 0; i < {RUNS}; i++) {{
  const start = performance.now();
  results = engine.evaluate(process.argv[1], {{ exact: process.argv[2] === "True" }});
  times.push((performance.now() - start) / 1000);
}}
console.log(JSON.stringify([times, results[0].fraction ?? results[0].value]));
"""


def native(program: str, exact: bool = True) -> tuple[list[float], str]:
    """The seconds that each run takes beyond starting up, and the answer."""
    options = ["--format", "json", "--threads", "1"] + ["--exact"] * exact
    pairs = [(run([COMMAND, *options, program]), run([COMMAND, *options, "1"])) for _ in range(RUNS)]
    seconds = [whole.seconds - empty.seconds for whole, empty in pairs]
    return seconds, json.loads(pairs[0][0].output)["results"][0]["fraction" if exact else "value"]


def packaged(program: str, exact: bool = True) -> tuple[list[float], str]:
    """The seconds that each call takes in one fresh process, and the answer."""
    seconds, fraction = json.loads(run(["node", "--input-type=module", "-e", SCRIPT, program, str(exact)]).output)
    return seconds, fraction


def wasm() -> Iterator[str]:
    title = f"WebAssembly, under Node {run(['node', '--version']).output.strip()}"
    header(title, "Question", "Native", "WebAssembly", "Ratio", "First call")
    ratios = []
    for question in QUESTIONS:
        # The sides take turns, so that a slow spell of the machine cannot fall on one alone.
        turns = [(*native(question.program), *packaged(question.program)) for _ in range(TURNS)]
        runs, answers, calls, fractions = zip(*turns, strict=True)
        work = max(statistics.median(chain(*runs)), 1e-4)
        ours = statistics.median(chain(*calls))
        first = statistics.median(seconds[0] for seconds in calls)
        ratios.append(ours / work)
        row(question.name, duration(work), duration(ours), f"{ratios[-1]:.1f}", duration(first))
        if fractions != answers:
            yield f"{question.name}: WebAssembly gives another answer"
    row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}", "")
    if statistics.geometric_mean(ratios) > MOST_RATIO:
        yield f"WebAssembly is more than {MOST_RATIO} times as slow"
