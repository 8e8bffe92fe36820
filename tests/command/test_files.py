"""`--output` never loses what was there."""

import os
import resource
import signal
import subprocess
import time

import pytest

from harness import COMMAND, ENVIRONMENT, output, run


def shell(line, folder):
    return subprocess.run(["bash", "-c", line], cwd=folder, env=ENVIRONMENT | {"O": str(COMMAND)}, capture_output=True)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "line",
    [
        "$O run --output *.dice",
        "$O run --output *.txt",
        "$O run - --output a.txt < a.txt",
        "$O check - d6 --output table < table",
        "$O check table d6 --output ./table",
        "$O d6 --output b.DICE",
        "$O d6 --output link",
        "$O --help --output a.dice",
    ],
)
def test_neither_an_input_nor_a_program_is_overwritten(line, tmp_path):
    for name, text in [
        ("a.dice", "oops"),
        ("c.dice", "d8"),
        ("a.txt", "output 2d6"),
        ("b.txt", "d4"),
        ("table", "1 17%"),
    ]:
        (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to("a.dice")
    before = contents(tmp_path)
    assert shell(line, tmp_path).returncode == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize("roll", ["d6", "mean(d6)", "1 + 1", "def f = d6; mean(f)", "output d6"])
def test_an_earlier_report_is_overwritten(roll, tmp_path):
    for each in [roll, "d4"]:
        output(each, "--output", tmp_path / "odds.txt")
    assert contents(tmp_path) == {"odds.txt": output("d4")}


@pytest.mark.parametrize(
    "line", ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "- >> log", "log >> log"]
)
def test_a_log_that_is_open_is_added_to(line, tmp_path):
    (tmp_path / "log").write_text("before\n")
    assert shell(f"$O d4 --output {line}", tmp_path).returncode == 0
    assert contents(tmp_path) == {"log": "before\n" + output("d4")}


def test_links_owner_and_permissions_stay(tmp_path):
    real, owned = tmp_path / "real", tmp_path / "owned"
    for path in [real, owned]:
        path.write_text("old " * 1000)
    (tmp_path / "hard").hardlink_to(real)
    (tmp_path / "soft").symlink_to("owned")
    (tmp_path / "ahead").symlink_to("new")
    owned.chmod(0o640)
    owner = (1234, 1234) if os.getuid() == 0 else (os.getuid(), os.getgid())
    os.chown(owned, *owner)
    for name in ["hard", "soft", "ahead"]:
        output("d4", "--output", tmp_path / name)
    assert contents(tmp_path) == dict.fromkeys(["real", "owned", "hard", "soft", "ahead", "new"], output("d4"))
    assert [(tmp_path / name).is_symlink() for name in ["soft", "ahead"]] == [True, True]
    assert (owned.stat().st_uid, owned.stat().st_gid, owned.stat().st_mode & 0o777) == (*owner, 0o640)


@pytest.mark.parametrize("links", [1, 2])
def test_a_write_that_fails_leaves_the_old_text(links, tmp_path):
    (tmp_path / "a.csv").write_text("old")
    if links == 2:
        (tmp_path / "b.csv").hardlink_to(tmp_path / "a.csv")
    before = contents(tmp_path)
    done = subprocess.run(
        [COMMAND, "d1000", "--output", tmp_path / "a.csv"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (done.returncode, contents(tmp_path)) == (2, before)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_write_leaves_no_spare_file(stop, tmp_path):
    whole = output("d20000", "--format", "csv")
    for delay in range(0, 80, 8):
        (tmp_path / "a.csv").write_text("old")
        with subprocess.Popen([COMMAND, "d20000", "--output", tmp_path / "a.csv"]) as process:
            time.sleep(delay / 1000)
            process.send_signal(stop)
        assert contents(tmp_path) in ({"a.csv": "old"}, {"a.csv": whole})


@pytest.mark.parametrize("words", ["x.pdf", "x.DOCX", "x.csv --format json", "x.md --format text", "x.json --help"])
def test_a_known_ending_never_gets_another_format(words, tmp_path):
    done = run("d6", "--output", *words.split(), cwd=tmp_path)
    assert (done.returncode, "." in done.stderr) == (2, True)
    assert contents(tmp_path) == {}


def test_a_game_may_be_saved_as_a_new_program(tmp_path):
    output("games", "fate", "--output", tmp_path / "fate.dice")
    assert contents(tmp_path) == {"fate.dice": output("games", "fate")}
