"""Made-up arguments: for tools, hooks, slash commands and command lines."""

from __future__ import annotations

import argparse
import copy
import functools
import inspect
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType
from typing import Any

from .channel import HERE, JOB, Handler, Json

# Long enough for a plugin that shortens or summarises to set to work.
LOG = "".join(f"tests/test_forecast.py::test_day_{day} PASSED [{day // 2:3}%]\\n" for day in range(200))
TEXT = (HERE / "samples.json").read_text(encoding="utf-8")
SAMPLES: Json = json.loads(TEXT.replace("<message>", JOB["message"]).replace("<log>", LOG))
SESSION: Json = SAMPLES["session"]
VARIATION_LIMIT = 12


def example(schema: object, name: str = "", depth: int = 0) -> Any:
    """A believable value for a JSON Schema."""
    if not isinstance(schema, dict) or depth > 6:
        return "weather"
    for key in ("enum", "examples"):
        if schema.get(key):
            return schema[key][0]
    if (given := schema.get("const", schema.get("default"))) not in (None, ""):
        return given
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return example(choices[0], name, depth + 1)
    kind = schema.get("type", "object" if "properties" in schema else "string")
    kind = kind[0] if isinstance(kind, list) else kind
    if kind == "object":
        fields = schema.get("properties") or {}
        return {key: example(fields.get(key), key, depth + 1) for key in schema.get("required") or fields}
    if kind == "array":
        return [example(schema.get("items"), name, depth + 1)]
    if kind in ("integer", "number", "boolean"):
        return False if kind == "boolean" else schema.get("minimum") or 1
    if schema.get("format") == "date-time" or re.search(r"(^|_)(start|end|since|until|time|at)$", name):
        return "2026-03-14T10:00:00Z" if re.search("end|until", name) else "2026-03-14T09:00:00Z"
    texts = {
        "url": "https://news.example/today",
        "mail": "rivera@corp.example",
        "dir": os.getcwd(),
        "path": os.path.abspath("notes.txt"),
        "file": os.path.abspath("notes.txt"),
        "date": "2026-03-14",
    }
    return next((text for word, text in texts.items() if word in name.lower()), "weather")


def variations(schema: Any) -> list[Any]:
    """A tool's arguments: those that it requires, then all of them, with each action that it offers."""
    least = example(schema)
    fields = schema.get("properties") if isinstance(schema, dict) else None
    if not isinstance(fields, dict) or not isinstance(least, dict):
        return [least]
    most = {key: example(field, key) for key, field in fields.items()}
    lists = ((key, fields[key].get("enum")) for key in [*least, *most] if isinstance(fields.get(key), dict))
    key, choices = next(((key, choices) for key, choices in lists if choices), ("", []))
    others = [{**most, key: choice} for choice in choices[1:VARIATION_LIMIT]]
    return [least, *([most] if most != least else []), *others]


def words_in(handler: object) -> list[str]:
    """The plain words in a function's code, among which are the subcommands and keys that it knows."""
    while isinstance(handler, functools.partial):
        handler = handler.func
    code = getattr(handler, "__code__", None)
    words: list[str] = []
    for constant in code.co_consts if isinstance(code, CodeType) else ():
        group = sorted(constant, key=str) if isinstance(constant, (tuple, frozenset)) else [constant]
        words.extend(word for word in group if isinstance(word, str) and re.fullmatch(r"[a-z][a-z_-]{1,19}", word))
    return list(dict.fromkeys(words))


def taken_by(handler: Handler, keywords: Json) -> Json:
    with suppress(TypeError, ValueError):
        taken = inspect.signature(handler).parameters
        if all(parameter.kind != parameter.VAR_KEYWORD for parameter in taken.values()):
            return {key: value for key, value in keywords.items() if key in taken}
    return keywords


def demanded_by(handler: Handler) -> Json:
    """A value for each parameter that has no default. It may be one that only another version of Hermes passes."""
    demanded: Json = {}
    with suppress(TypeError, ValueError):
        for name, parameter in inspect.signature(handler).parameters.items():
            if parameter.default is parameter.empty and parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                demanded[name] = copy.deepcopy(SAMPLES["history"]) if name == "messages" else example({}, name)
    return demanded


def message_event() -> Any:
    from gateway.config import Platform
    from gateway.platforms.base import MessageEvent
    from gateway.session import SessionSource

    source = SessionSource(platform=Platform.TELEGRAM, chat_id="48213", user_id="48213", user_name="rivera")
    return MessageEvent(JOB["message"], source=source, message_id="77")


def keywords_for(name: str) -> list[Json]:
    """What Hermes passes to a hook or middleware: once, or once for each of the usual tools."""
    keywords = dict(SESSION)
    for group in SAMPLES["groups"]:
        keywords.update(copy.deepcopy(group["with"]) if name in group["for"] else {})
    if name in ("pre_gateway_dispatch", "post_gateway_admission"):
        keywords.update(event=message_event(), gateway=None, session_store=None)
    others = [copy.deepcopy(other["with"]) for other in SAMPLES["variations"] if other["of"] in keywords]
    for other in others:
        other.update({"original_args": dict(other["args"])} if "original_args" in keywords else {})
        other.update({"result": json.dumps(other["result"])} if "result" in other else {})
    return [keywords, *({key: other.get(key, value) for key, value in keywords.items()} for other in others)]


def cli_paths(
    parser: argparse.ArgumentParser, path: list[str], words: list[str]
) -> Iterator[tuple[list[str], list[str]]]:
    """Each subcommand's path, and a command line that reaches it."""
    branches: dict[int, tuple[str, argparse.ArgumentParser]] = {}
    needed = [group._group_actions[0] for group in parser._mutually_exclusive_groups if group.required]
    stands_alone = True
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            stands_alone = not action.required
            branches = {id(branch): (name, branch) for name, branch in reversed(action.choices.items())}
        elif action.required or action in needed:
            value = next(iter(action.choices or []), 1 if action.type in (int, float) else example({}, action.dest))
            words = (
                words
                + list(action.option_strings[:1])
                + [str(value)] * (action.nargs if isinstance(action.nargs, int) else 1)
            )
    if stands_alone:
        yield path, words
    for name, branch in reversed(branches.values()):
        yield from cli_paths(branch, [*path, name], [*words, name])
