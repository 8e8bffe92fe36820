"""What each system's own code must get right. These also run on the builds for Windows and for Node."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from contextlib import contextmanager
from fractions import Fraction

import pytest

from harness import COMMAND, ENVIRONMENT, exact, output, refusal, results, work_limit

ENDLESS = "def f(a, b, c) = if a + b + c <= 0 then 0 else 1 + f(a - d9, b - d9, c - d9); mean(f(9000, 9000, 9000))"
WITHOUT_LIMITS = "--max-time 1000 --max-size 2000000000 --max-memory 4000"
ESCAPES = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")


class Screen:
    """The command on a terminal of its own."""

    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.unread = descriptor, process, b""

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def wait_for(self, text):
        """Gives what was written up to the text. Consoles draw spaces in their own ways, so those are not compared."""
        while text.replace(" ", "") not in re.sub(r"\s", "", ESCAPES.sub("", self.unread.decode(errors="replace"))):
            assert select.select([self.descriptor], [], [], 60)[0], self.unread
            self.unread += os.read(self.descriptor, 1)
        seen, self.unread = self.unread, b""
        return seen.decode()


@contextmanager
def terminal(folder, *arguments, columns=200, **variables):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
    process = subprocess.Popen(
        ["setsid", "--ctty", COMMAND, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        cwd=folder,
        env=ENVIRONMENT | {"XDG_STATE_HOME": str(folder), "TERM": "xterm"} | variables,
    )
    try:
        yield Screen(ours, process)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_a_roll_a_fight_a_decision_and_a_formula():
    assert exact("P(d6! - d6! == 0)") == Fraction(1, 7)
    assert exact("def w(a, b) = if b <= 0 then 1 else if a <= 0 then 0 else w(a - d2, b - d2); P(w(2, 2))") == 0.75
    assert re.search("from 4 +keep", output("strategy", "let r = d6 in best(keep: r, again: d6)"))
    assert "7n/2" in output("formula", "mean(n d6)", "--in", "n")


def test_a_seed_rolls_alike_everywhere_and_no_seed_does_not():
    assert output("roll", "d1000000000", "--times", "3") != output("roll", "d1000000000", "--times", "3")
    assert output("roll", "d1000000", "--seed", "7", "--format", "csv") == 'result,dice\n311016,"=""dice: 311016"""\n'


def test_floating_point_keeps_its_bound_on_every_thread():
    question = ["P(300d6! + n >= 1300)", "--for", "n=1..6", "--threads", "3"]
    for rounded, true in zip(results("--float", *question), results("--exact", *question), strict=True):
        assert abs(Fraction(rounded["value"]) - Fraction(true["fraction"])) <= rounded["error_bound"] < 1e-12


def test_unicode_in_arguments_paths_and_imports(tmp_path):
    folder = tmp_path / "règles 🎲"
    folder.mkdir()
    (folder / "骰子.dice").write_text('def face = d{"épée", "盾"}')
    (folder / "главный.dice").write_text('import "骰子.dice"\nface')
    assert "(1/6)" in output("P(d6 ≥ 6)")
    output("run", "règles 🎲/главный.dice", "--output", "règles 🎲/Ω.csv", cwd=tmp_path)
    assert (folder / "Ω.csv").read_bytes() == "outcome,exactly\népée,0.5\n盾,0.5\n".encode()
    assert re.search(r"cannot read 無\.dice: \w+", refusal("run", "無.dice", cwd=tmp_path))


@pytest.mark.parametrize(("encoding", "label"), [("windows-1252", "é€"), ("shift_jis", "盾"), ("utf-16", "🎲")])
def test_other_encodings_through_a_pipe(encoding, label):
    program = f'd{{"{label}"}}\r\n'.encode(encoding)
    assert results("run", "-", "--encoding", encoding, stdin=program)[0]["rows"][0]["outcome"] == label


def test_output_replaces_a_file_through_its_links_and_leaves_nothing_else(tmp_path):
    for name in ("plain.txt", "linked.txt"):
        (tmp_path / name).write_text("old " * 1000)
    (tmp_path / "hard.txt").hardlink_to(tmp_path / "linked.txt")
    for name in ("plain.txt", "hard.txt", "new.txt"):
        output("d2", "--output", name, cwd=tmp_path)
    texts = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert texts == dict.fromkeys(["plain.txt", "linked.txt", "hard.txt", "new.txt"], output("d2"))
    assert "cannot write" in refusal("d2", "--output", "no/such.txt", cwd=tmp_path)


def test_output_never_replaces_what_is_read(tmp_path):
    (tmp_path / "table.txt").write_text("1 50%\n2 50%\n")
    assert "being read" in refusal("check", "table.txt", "d2", "--output", "./table.txt", cwd=tmp_path)
    assert "imported" in refusal('import "table.txt"; d2', "--output", "./table.txt", cwd=tmp_path)
    assert (tmp_path / "table.txt").read_text() == "1 50%\n2 50%\n"


def test_a_long_output_arrives_whole():
    assert len(output("d100000", "--format", "csv").splitlines()) == 100_001


def test_the_limits():
    assert "--max-time" in refusal(ENDLESS, "--max-time", "0.3", "--max-size", "2000000000", status=3)
    assert "--max-memory" in refusal(ENDLESS, "--max-memory", "40", "--max-time", "250", status=3)
    assert "--max-work" in refusal(ENDLESS, *work_limit(0.05), status=3)
    assert "--max-nesting" in refusal("(" * 600 + "d6" + ")" * 600, status=3)
    for depth, options in ((490, []), (2500, ["--max-nesting", "3000"])):
        assert exact("(" * depth + "mean(d6)" + ")" * depth, *options) == 3.5


def test_a_terminal_gets_unicode_and_colour_within_its_width(tmp_path):
    with terminal(tmp_path, 'd{"épée", "Ω"}', "P(d2 == 1)", columns=50) as screen:
        seen = screen.wait_for("épée 50.0000%") + screen.wait_for("Ω 50.0000%") + screen.wait_for("(1/2)")
    assert re.search(r"\[\d+m", seen)
    with terminal(tmp_path, "d2", "P(d2 == 1)", columns=50, NO_COLOR="1") as screen:
        seen = screen.wait_for("(1/2)")
    assert not re.search(r"\[\d+m", seen)
    assert 40 < max(map(len, ESCAPES.sub("", seen).splitlines())) <= 50


def test_ctrl_c_ends_the_command_and_writes_nothing(tmp_path):
    (tmp_path / "a.dice").write_text("P(d2 == 1)")
    with terminal(tmp_path, "run", "a.dice", "--watch", "--output", "odds.txt", *WITHOUT_LIMITS.split()) as screen:
        screen.wait_for("Watching")
        (tmp_path / "a.dice").write_text(ENDLESS)
        screen.type("\x03")
        assert screen.process.wait(60) is not None
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.dice", "odds.txt"]
    assert "(1/2)" in (tmp_path / "odds.txt").read_text()


def test_the_prompt_outlives_ctrl_c(tmp_path):
    with terminal(tmp_path) as screen:

        def enter(keys, reply):
            screen.type(keys)
            screen.wait_for(reply)
            if reply != "oddsmith>":
                screen.wait_for("oddsmith>")

        screen.wait_for("oddsmith>")
        # Wine takes the terminal over only after that.
        while termios.tcgetattr(screen.descriptor)[3] & termios.ICANON:
            time.sleep(0.01)
        enter("def hit(ac) = d20 ≥ ac; P(hit(11))\r", "(1/2)")
        screen.type("d6 + nonsense")
        screen.wait_for("nonsense")
        enter("\x03", "oddsmith>")
        enter("P(hit(16))\r", "(1/4)")
        screen.type(f"{ENDLESS} {WITHOUT_LIMITS}\r")
        screen.wait_for("4000")
        with pytest.raises(subprocess.TimeoutExpired):
            screen.process.wait(1.5)
        enter("\x03", "cancelled")
        enter("P(hit(20))\r", "(1/20)")
        screen.type("quit\r")
        assert screen.process.wait(60) == 0
