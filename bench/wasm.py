"""Times the npm package under Node beside the command, and checks that the answers agree."""

import json
import statistics
from collections.abc import Iterator

from measure import BUILD, COMMAND, duration, header, row, run, typical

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


def wasm() -> Iterator[str]:
    title = f"WebAssembly, under Node {run(['node', '--version']).output.strip()}"
    header(title, "Question", "Native", "WebAssembly", "Ratio", "First call")
    start_up = typical([COMMAND, "--exact", "--format", "json", "1"], 3 * RUNS).seconds
    ratios = []
    for question in QUESTIONS:
        native = typical([COMMAND, "--exact", "--format", "json", "--threads", "1", question.program], RUNS)
        times, fraction = json.loads(run(["node", "--input-type=module", "-e", SCRIPT, question.program]).output)
        work, ours = max(native.seconds - start_up, 1e-4), statistics.median(times)
        ratios.append(ours / work)
        row(question.name, duration(work), duration(ours), f"{ratios[-1]:.1f}", duration(times[0]))
        if fraction != json.loads(native.output)["results"][0]["fraction"]:
            yield f"{question.name}: WebAssembly gives another answer"
    row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}", "")
    if statistics.geometric_mean(ratios) > MOST_RATIO:
        yield f"WebAssembly is more than {MOST_RATIO} times as slow"
