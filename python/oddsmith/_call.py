"""Asks the engine. bindings/bridge.h is the other side."""

import atexit
import json
import operator
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ._engine import Worker
from ._errors import LimitError, OddsmithError, Place
from ._options import Options
from ._variables import variable_text

_idle: list[Worker] = []
_running: set[Worker] = set()
"""Those that are waited for, and those that were interrupted and may not have stopped yet."""
_encode = json.JSONEncoder(default=operator.index, separators=(",", ":")).encode


def _stop(workers: list[Worker] | set[Worker]) -> None:
    with suppress(LookupError):
        while True:
            worker = workers.pop()
            worker.retire()
            worker.join()


def _forget_all() -> None:
    _idle.clear()
    _running.clear()


# Python warns of a fork while other threads are alive, and no call may outlive the library.
os.register_at_fork(before=lambda: _stop(_idle), after_in_child=_forget_all)
atexit.register(_stop, _idle)
atexit.register(_stop, _running)


def _answer(request: bytes) -> bytes:
    try:
        worker = _idle.pop()
    except IndexError:
        worker = Worker(*os.pipe())
    if _running:
        _running.difference_update([each for each in list(_running) if each.has_ended()])
    try:
        _running.add(worker)
        if not worker.ask(request):
            os.read(worker.pipe(), 1)
        reply = worker.reply()
    except BaseException:
        worker.retire()
        raise
    if not reply:
        # The interpreter is exiting, and this ends the caller's thread quietly.
        raise SystemExit
    _running.discard(worker)
    _idle.append(worker)
    return reply


def ask(command: str, **request: object) -> Any:
    reply = json.loads(_answer(_encode({"command": command, **request}).encode()).decode())
    if error := reply.get("error"):
        if error["kind"] == "internal":
            raise RuntimeError(error["cause"])
        start, end = (error[key] and Place(**error[key]) for key in ("start", "end"))
        kind = LimitError if error["kind"] == "limit" else OddsmithError
        raise kind(error["message"].rstrip(), error["cause"], error["fix"], start, end, file=error["file"])
    return reply["value"]


def settled(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as the engine takes them, with any iterators used up."""
    variables = options.get("variables", {})
    if not isinstance(variables, Mapping):
        raise TypeError('variables must be a mapping, such as {"n": range(1, 16)}')
    if isinstance(options.get("range"), range):
        raise TypeError("range must be the first and last outcome, such as (0, 40)")
    if isinstance(options.get("imports"), Mapping):
        options = {**options, "imports": dict(options["imports"])}
    return {**options, "variables": [variable_text(*each) for each in variables.items()]}


def for_evaluating(options: Mapping[str, Any]) -> dict[str, Any]:
    """The same, where the answer is a value rather than a report. It is exact unless that is turned off."""
    if not options:
        return {"exact": True}
    if unknown := options.keys() - Options.__optional_keys__:
        raise OddsmithError(f'there is no option "{min(unknown)}" for evaluating')
    return {"exact": not options.get("floating"), **settled(options)}
