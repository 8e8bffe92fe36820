"""Each stated limit, from both sides, in a process whose memory and CPU time are capped."""

import resource
import subprocess

import pytest

from harness import COMMAND, ENVIRONMENT

# A sanitizer maps terabytes for itself, and is slow.
IS_SANITIZED = b"__sanitizer" in COMMAND.read_bytes()
pytestmark = pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer cannot run under a cap on memory")


def capped(program, *options, mebibytes=3000, seconds=100):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    command = [COMMAND, "run", "-", "--threads=2", *options]
    return subprocess.run(command, input=program, capture_output=True, text=True, env=ENVIRONMENT, preexec_fn=cap)


def counting(states):
    return f"def f(n) = if n == 1 then d2 else f(n - 1); f({states})"


SMALL = "--max-size=20000"
LIMITS = {
    "table": ("--max-size", ["d{1..10000000} + d1", "--range=1..1"], ["d10000001"]),
    "small table": ("--max-size", ["d20000", SMALL], ["d20001", SMALL]),
    "program": ("longer than 1000000 bytes", ["d6".ljust(10**6)], ["d6".ljust(10**6 + 1)]),
    "grid": ("--max-size", ["n", SMALL, "--for=n=1..2000"], ["n", SMALL, "--for=n=1..2001"]),
    "states": ("--max-size", [counting(19990), SMALL], [counting(20010), SMALL]),
    "other recursion": (
        "--max-size",
        *([counting(n).replace("f(n - 1)", "abs(f(n - 1))"), SMALL] for n in (990, 1010)),
    ),
    "outputs": ("--max-size", *([f"loop N over {{1..{n}}} {{ output d2 }}", SMALL] for n in (200, 201))),
    "nesting": ("--max-nesting", *(["(" * n + "d6" + ")" * n] for n in (495, 505))),
    "memory": ("--max-memory", *(["300d100", "--exact", f"--max-memory={n}"] for n in (1000, 4))),
    "time": ("--max-time", ["largest_set(40d20)", "--max-time=60"], ["beats(300d20, 300d20)", "--max-time=0.3"]),
    "digits": ("--digits", ["d3", "--digits=1000"], ["d3", "--digits=1001"]),
    "outcomes": ("overflow", *([f"d2 + {2**63 - n}"] for n in (3, 2))),
}


@pytest.mark.parametrize(("words", "within", "past"), LIMITS.values(), ids=LIMITS)
def test_a_limit(words, within, past):
    done = capped(*within)
    assert (done.returncode, done.stderr) == (0, "")
    done = capped(*past, mebibytes=500, seconds=10)
    assert (done.returncode in (2, 3), done.stdout) == (True, "")
    assert words in done.stderr


@pytest.mark.parametrize("mebibytes", [70, 100, 250])
@pytest.mark.parametrize(
    "program",
    ["3000d100", "d9000000 * d2", "400d6! - 400d6!", "largest_set(pool(300d200, 300d120))", "output 9@200d200 * 99d99"],
)
def test_a_machine_with_little_memory_gets_an_answer_or_an_error(program, mebibytes):
    done = capped(program, "--exact", "--max-time=2", mebibytes=mebibytes)
    assert done.returncode == 0 or (done.returncode, done.stdout) == (3, ""), done.stderr
    assert "itself failed" not in done.stderr


def test_memory_that_runs_out_in_the_middle_of_a_sum_is_an_error():
    # Just above the least that the command starts in, the system refuses memory before the limit does.
    least = next(cap for cap in range(20, 200) if capped("d6", mebibytes=cap).returncode == 0)
    for cap in range(least, least + 14):
        done = capped("output 40d40 * 30d30", "--exact", "--max-time=0.5", mebibytes=cap)
        assert done.returncode == 3, (cap, done.stderr)
