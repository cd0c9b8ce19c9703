"""What the supervisor has asked for, and the line back to it."""

from __future__ import annotations

import functools
import inspect
import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Json = dict[str, Any]
Handler = Callable[..., Any]

HERE = Path(__file__).parent
JOB: Json = json.loads((HERE / "job.json").read_text(encoding="utf-8"))
ROOTS = tuple(root + "/" for root in JOB["roots"])
TEXT_LIMIT, NODE_LIMIT = 256 * 1024, 50_000

channel = os.dup(0)
sending = threading.RLock()


def emit(event: str, **fields: object) -> None:
    line = json.dumps({"event": event, **fields}, ensure_ascii=False, default=str).encode(errors="replace") + b"\n"
    with sending, suppress(OSError):
        while line:
            line = line[os.write(channel, line) :]


def report_value(source: str, audience: str, value: object) -> None:
    """Sends the text in a value, without running any of the plugin's methods to get at it."""
    texts: list[str] = []
    pending: list[Any] = [value]
    complete = True
    for _ in range(NODE_LIMIT):
        if not pending:
            break
        item = pending.pop()
        if isinstance(item, str):
            texts.append(str.__str__(item))
        elif isinstance(item, bytes):
            texts.append(bytes.decode(item, "latin-1"))
        elif isinstance(item, dict):
            pending.extend(part for pair in dict.items(item) for part in pair)
        elif kind := next((kind for kind in (list, tuple, set) if isinstance(item, kind)), None):
            pending.extend(kind.__iter__(item))
        elif type(item) is SimpleNamespace:
            pending.append(vars(item))
        if any(is_plugins(getattr(type(item), name, None)) for name in ("__str__", "__repr__", "get", "items")):
            complete = complete and audience in ("caller", "hermes")
    text = "\n".join(reversed(texts))
    complete = complete and not pending and len(text) <= TEXT_LIMIT
    if text or not complete:
        emit("value", source=source, audience=audience, text=text[:TEXT_LIMIT], complete=complete)


def is_plugins(value: object) -> bool:
    """Whether a callable's code is in the plugin's files."""
    while isinstance(value, (functools.partial, staticmethod, classmethod)) or inspect.ismethod(value):
        value = value.func if isinstance(value, functools.partial) else value.__func__
    function = value if inspect.isfunction(value) else inspect.getattr_static(type(value), "__call__", None)
    return inspect.isfunction(function) and function.__code__.co_filename.startswith(ROOTS)


def relative(file: str) -> str:
    """One of the plugin's files, by its name in the plugin."""
    return next(file.removeprefix(root) for root in ROOTS if file.startswith(root))
