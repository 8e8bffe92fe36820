"""What has been released. A later release may add names and JSON keys, but everything here must go on holding."""

import inspect
import json
import re
import shlex
from pathlib import Path

import pytest

import oddsmith
from harness import output, run
from oddsmith._call import ask

HERE = Path(__file__).parent
CALLS = [json.loads(line) for line in (HERE / "command.jsonl").read_text().splitlines()]


def parameters(owner, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        if each.name != "self" and each.kind is not each.VAR_KEYWORD:
            yield f"python {owner}({each.name}{'' if each.default is each.empty else f'={each.default!r}'}) {where}"


def python_names():
    for name in oddsmith.__all__:
        thing = getattr(oddsmith, name)
        yield f"python {name}"
        if inspect.isfunction(thing):
            yield from parameters(name, thing)
            continue
        own = {**getattr(thing, "__annotations__", {}), **vars(thing)}
        for member, value in own.items():
            if not member.startswith("_"):
                yield f"python {name}.{member}"
                yield from parameters(f"{name}.{member}", value) if inspect.isfunction(value) else ()


def names():
    shown = output("--help")
    yield from (f"command {name}" for name in re.findall(r"^  oddsmith ([a-z]+) [A-Z[]", shown, re.MULTILINE))
    yield from (f"flag {flag}" for flag in re.findall(r"^  (--[a-z-]+)", shown, re.MULTILINE))
    for function in ask("functions") + [roll for game in ask("games") for roll in game["rolls"]]:
        yield f"dice {function['name']}"
        for place, each in enumerate(function["parameters"]):
            yield f"dice {function['name']}({each['name']}{each['fallback'] and '='}{each['fallback']}) at {place}"
    yield from python_names()


def test_the_names_are_the_released_ones():
    released, now = set((HERE / "names.txt").read_text().splitlines()), set(names())
    assert sorted(released - now) == [], "a released name has gone or changed"
    assert sorted(now - released) == [], "add these lines to names.txt"


def holds(released, now):
    if isinstance(released, dict):
        return isinstance(now, dict) and all(key in now and holds(value, now[key]) for key, value in released.items())
    if isinstance(released, list):
        return isinstance(now, list) and len(now) == len(released) and all(map(holds, released, now))
    return released == now


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call["words"])
def test_the_command_gives_what_it_gave(call):
    done = run(*shlex.split(call["words"]), stdin=call.get("input", "").encode())
    assert done.returncode == call["status"]
    if "json" in call:
        assert holds(call["json"], json.loads(done.stdout)), done.stdout
    else:
        assert done.stdout == call["output"]
