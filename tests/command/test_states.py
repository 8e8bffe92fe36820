"""The everyday questions of the benchmark: each is answered within counted work, and agrees with rolling."""

import json

import pytest

from harness import ROOT, output, results, work_limit

QUESTIONS = [line.split("\t")[1] for line in (ROOT / "bench/everyday.tsv").read_text().splitlines()]


@pytest.mark.parametrize("program", QUESTIONS, ids=range(1, len(QUESTIONS) + 1))
def test_an_everyday_question_agrees_with_rolling(program):
    (found,) = json.loads(output(program, "--format=json", *work_limit(3)))["results"]
    (rolled,) = results("--estimate", "--seed=1", "--samples=1000", program)
    if "interval" in rolled:
        assert rolled["interval"][0] <= found["value"] <= rolled["interval"][1]
    elif "summary" in rolled:
        low, high = rolled["summary"]["mean"]["interval"]
        assert low <= found["summary"]["mean"]["value"] <= high
    else:
        chances = {str(row["outcome"]): row["p"] for row in found["rows"]}
        commonest = max(rolled["rows"], key=lambda row: row["p"])
        assert commonest["interval"][0] <= chances[str(commonest["outcome"])] <= commonest["interval"][1]


@pytest.mark.parametrize("roll", ["beats(16d4, 18d3)", "beats(17d{1,1,2,5}, 16d5)", "largest_set(30d12)", "24d4!kh12"])
def test_floating_point_holds_the_exact_chance(roll):
    questions = "; ".join(f"P({roll} <= {most})" for most in (3, 6, 12, 40))
    for exact, rounded in zip(results(questions, "--exact"), results(questions, "--float"), strict=True):
        assert abs(exact["value"] - rounded["value"]) <= rounded.get("error_bound", 0) + 2e-16 < 1e-11
