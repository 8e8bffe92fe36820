"""Times the npm package under Node beside the command, and checks that the answers agree."""

import json
import statistics
from collections.abc import Iterator

from measure import BUILD, COMMAND, duration, header, row, run

from questions import QUESTIONS

MOST_RATIO = 5
RUNS = 15
SCRIPT = f"""
const {{ load }} = await import({json.dumps((BUILD.parent / "web/engine/dist/node.js").as_uri())});
const engine = await load();
const times = [];
let results;
for (let i = 0; i < {RUNS}; i++) {{
  const start = performance.now();
  results = engine.evaluate(process.argv[1], {{ exact: true }});
  times.push((performance.now() - start) / 1000);
}}
console.log(JSON.stringify([times, results[0].fraction]));
"""


def native(program: str) -> tuple[float, str]:
    """The seconds that it takes beyond starting up, and its answer. Timing them in turn evens out drift."""
    options = ["--exact", "--format", "json", "--threads", "1"]
    pairs = [(run([COMMAND, *options, program]), run([COMMAND, *options, "1"])) for _ in range(4 * RUNS)]
    seconds = statistics.median(whole.seconds - empty.seconds for whole, empty in pairs)
    return max(seconds, 1e-4), json.loads(pairs[0][0].output)["results"][0]["fraction"]


def wasm() -> Iterator[str]:
    title = f"WebAssembly, under Node {run(['node', '--version']).output.strip()}"
    header(title, "Question", "Native", "WebAssembly", "Ratio", "First call")
    ratios = []
    for question in QUESTIONS:
        work, answer = native(question.program)
        times, fraction = json.loads(run(["node", "--input-type=module", "-e", SCRIPT, question.program]).output)
        ours = statistics.median(times)
        ratios.append(ours / work)
        row(question.name, duration(work), duration(ours), f"{ratios[-1]:.1f}", duration(times[0]))
        if fraction != answer:
            yield f"{question.name}: WebAssembly gives another answer"
    row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}", "")
    if statistics.geometric_mean(ratios) > MOST_RATIO:
        yield f"WebAssembly is more than {MOST_RATIO} times as slow"
