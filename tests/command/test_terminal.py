"""The prompt, --watch, completions and the manual page."""

import os
import pty
import re
import select
import signal
import subprocess
from contextlib import contextmanager

import pytest

from harness import COMMAND, ENVIRONMENT, ROOT, output


def wait_for(descriptor, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([descriptor], [], [], 60)[0], seen
        more = os.read(descriptor, 65536)
        assert more, seen
        seen += more
    return seen.decode(errors="replace")


@contextmanager
def prompt(folder, **variables):
    """Gives a function that types a line, and waits for some text and then for the next prompt."""
    ours, theirs = pty.openpty()
    settings = ENVIRONMENT | {"XDG_STATE_HOME": str(folder), "TERM": "vt100"} | variables
    process = subprocess.Popen([COMMAND], stdin=theirs, stdout=theirs, stderr=theirs, env=settings, cwd=folder)
    os.close(theirs)

    def enter(keys, reply="oddsmith> "):
        os.write(ours, keys.encode(errors="surrogateescape") + b"\n")
        return wait_for(ours, "\n" + reply)

    try:
        wait_for(ours, "oddsmith> ")
        yield enter
        os.write(ours, b"quit\n")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)


def test_the_prompt_remembers_definitions_and_survives_mistakes(tmp_path):
    with prompt(tmp_path) as enter:
        enter("def hit(ac) = d20 >= ac")
        assert "(1/2)" in enter("P(hit(11))")
        assert "error: " in enter("def hit(ac) = 2d)")
        assert "(1/4)" in enter("P(hit(16))")
        enter("def hit(ac) = (d4", "      ... ")
        enter(">= ac)")
        assert "75.0%" in enter("P(hit(n)) --for n=1..3 --digits 1")
        assert "first holds at n = 4" in enter("solve P(hit(n)) < 50% --for n=1..4")
        assert "variance = 266/25" in enter("formula d6!")


def test_the_prompt_completes_names_and_keeps_history(tmp_path):
    with prompt(tmp_path) as enter:
        assert "(1/7)" in enter("P(fengshui_gam\t() == 0)")
    with prompt(tmp_path) as enter:
        assert "(1/7)" in enter("\x1b[A\x1b[A")


def test_the_prompt_completes_a_games_parameters_and_remembers_declarations(tmp_path):
    with prompt(tmp_path) as enter:
        assert "(51/10)" in enter("mean(cofd(9, rot\ttrue))")
        enter('@input n "Dice", count, to: 5; @roll "Pool"; def hits(n) = n d6cs>=5 [pool]')
        assert "must be at most 5" in enter("hits(6)")
        assert "pool: " in enter("roll hits(2)")


@pytest.mark.parametrize("locale", ["C", "C.UTF-8", "xx_XX.UTF-8"])
def test_the_prompt_drops_no_character_in_any_locale(locale, tmp_path):
    with prompt(tmp_path, LC_ALL=locale) as enter:
        assert "(1/3)" in enter("P((d6\N{MINUS SIGN}1)\N{MULTIPLICATION SIGN}2 ≥ 8)")
        assert "error: " in enter("mean(d6\udcd72)")


def test_the_prompt_loses_no_ctrl_c(tmp_path):
    """Each comes as the prompt appears, and so often before the command waits for a key."""
    ours, theirs = pty.openpty()
    settings = ENVIRONMENT | {"XDG_STATE_HOME": str(tmp_path), "TERM": "vt100"}
    # libedit passes a signal on to its whole process group.
    process = subprocess.Popen(
        [COMMAND], stdin=theirs, stdout=theirs, stderr=theirs, env=settings, start_new_session=True
    )
    try:
        for _ in range(100):
            wait_for(ours, "oddsmith> ")
            process.send_signal(signal.SIGINT)
        wait_for(ours, "oddsmith> ")
        os.write(ours, b"quit\n")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_the_history_is_private_and_never_in_a_relative_folder(tmp_path):
    with prompt(tmp_path, XDG_STATE_HOME="here", HOME=str(tmp_path)) as enter:
        enter("d2")
    modes = {str(path.relative_to(tmp_path)): path.stat().st_mode & 0o777 for path in tmp_path.rglob("*")}
    folders = [".local", ".local/state", ".local/state/oddsmith"]
    assert modes == dict.fromkeys(folders, 0o700) | {".local/state/oddsmith/history": 0o600}


def test_two_prompts_keep_each_others_history(tmp_path):
    with prompt(tmp_path) as first, prompt(tmp_path) as second:
        first("d2")
        second("d3")
    assert {"d2", "d3"} <= set((tmp_path / "oddsmith/history").read_text().split())


def test_watch_runs_again_after_each_save(tmp_path):
    path = tmp_path / "a.dice"
    path.write_text("P(d4 == 1)")
    with subprocess.Popen(
        [COMMAND, "run", path, "--watch"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        try:
            assert "(1/4)" in wait_for(process.stdout.fileno(), "Watching")
            for text, reply in (("P(d4 ==", "error: "), ("P(d8 == 1)", "(1/8)")):
                (tmp_path / "new").write_text(text)
                (tmp_path / "new").replace(path)
                assert reply in wait_for(process.stdout.fileno(), "Watching")
        finally:
            process.kill()


def test_watch_follows_imports(tmp_path):
    (tmp_path / "a.dice").write_text('import "core.dice"\nP(die == 1)')
    (tmp_path / "core.dice").write_text("def die = d4")
    with subprocess.Popen(
        [COMMAND, "run", tmp_path / "a.dice", "--watch"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        try:
            assert "(1/4)" in wait_for(process.stdout.fileno(), "Watching")
            (tmp_path / "new").write_text("def die = d8")
            (tmp_path / "new").replace(tmp_path / "core.dice")
            assert "(1/8)" in wait_for(process.stdout.fileno(), "Watching")
        finally:
            process.kill()


def test_bash_completes_commands_options_and_values():
    def complete(*words):
        script = f'COMP_WORDS=("$@"); COMP_CWORD={len(words) - 1}; _oddsmith; echo "${{COMPREPLY[@]}}"'
        command = ["bash", "-c", output("completions", "bash") + script, "bash", *words]
        return subprocess.check_output(command, text=True).split()

    assert complete("oddsmith", "games", "co") == ["coc7", "cofd", "cortex"]
    assert complete("oddsmith", "so") == ["solve"]
    assert complete("oddsmith", "d6", "--dia") == ["--dialect"]
    assert complete("oddsmith", "--format", "s") == ["svg"]


def test_the_manual_page_and_completions_have_every_option():
    help_text = output("--help")
    options = set(re.findall(r"^  --([a-z-]+)", help_text, re.MULTILINE))
    page = (ROOT / "docs/oddsmith.1").read_text().replace("\\-", "-")
    assert set(re.findall(r"^\.BI? \"?--([a-z-]+)", page, re.MULTILINE)) == options
    assert all(f"oddsmith {name}" in page for name in re.findall(r"^  oddsmith ([a-z]+) ", help_text, re.MULTILINE))
    assert set(re.findall(r"'\*--([a-z-]+)", output("completions", "zsh"))) == options
    assert set(re.findall(r" -l ([a-z-]+)", output("completions", "fish"))) == options
