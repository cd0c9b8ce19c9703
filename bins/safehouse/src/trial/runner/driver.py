"""Stands between the plugin and Hermes to learn what is registered, and then calls each thing."""

from __future__ import annotations

import argparse
import asyncio
import atexit
import copy
import functools
import inspect
import os
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .calling import Arguments, Caller
from .channel import JOB, Handler, Json, emit, is_plugins, report_value
from .samples import (
    SAMPLES,
    SESSION,
    VARIATION_LIMIT,
    cli_paths,
    demanded_by,
    keywords_for,
    taken_by,
    variations,
    words_in,
)
from .stand_in import StandIn, callbacks
from .watching import Origin, before

CLI_PATH_LIMIT = 32
LINGER_SECONDS = 1
BUNDLED = tuple(f"{path}/plugins/" for path in JOB["import_paths"])
FOR_MODEL = {"pre_llm_call", "pre_verify", "transform_tool_result", "transform_terminal_output", "transform_llm_output"}
# Newer Hermes has these, and a plugin may register one only there.
NEWER = ("register_system_prompt_section", "register_memory_provider")
ONLY_DATA = ("auxiliary_task", "redaction_patterns", "locale", "locale_dir", "automation_blueprint")
CALLBACKS = ("slack_action_handler", "platform_handler", "approval_transport", "subscribe", "on_unload")


def fits(function: Handler, args: Any, keywords: Json) -> bool:
    with suppress(TypeError):
        return bool(inspect.signature(function).bind(*args, **keywords))
    return False


class Driver:
    def __init__(self) -> None:
        self.pending: list[tuple[str, str, Callable[[], object]]] = []
        self.tools: set[str] = set()
        self.callbacks: set[str] = set()
        self.caller = Caller()
        # By kind, what takes a registration that has no `add_` method here.
        self.adders: dict[str, Handler] = {}

    def listen(self, context: Any) -> None:
        for method in NEWER:
            if not hasattr(context, method):
                setattr(context, method, lambda *_, **__: None)
        for method in [name for name in vars(context) if name.startswith("register_") or name in CALLBACKS]:
            before(context, method, functools.partial(self.on_register, method.removeprefix("register_")))
        before(
            context, "inject_message", lambda _, *args, **more: report_value("inject_message", "model", [args, more])
        )

    def on_register(self, kind: str, _: object, *args: Any, **keywords: Any) -> None:
        # A plugin may have Hermes load its own plugins again, and those are not on trial.
        if any(file.startswith(BUNDLED) for file in Origin().between[:1]):
            return
        name = next((arg for arg in [*args, keywords.get("name")] if isinstance(arg, str)), kind)
        if adder := self.adders.get(kind) or getattr(self, f"add_{kind}", None):
            # With the wrong arguments, Hermes' own method is about to say so.
            if fits(adder, args, keywords):
                adder(*args, **keywords)
        elif kind in CALLBACKS:
            self.queue_callback(kind, name, [*args, *keywords.values()][-1])
        elif kind in ONLY_DATA:
            report_value(f"{kind} {name}", "schema", [args, keywords])
        # That one is registered again as a platform's handler.
        elif kind != "telegram_handler":
            emit("skipped", kind=kind, name=name, reason="the trial does not drive this kind")

    def add(self, kind: str, name: str, run: Callable[[], object]) -> None:
        emit("registered", kind=kind, name=str(name))
        self.pending.append((kind, str(name), run))

    def call(self, kind: str, name: str, handler: Handler, *args: Any, to: str = "caller", **keywords: Any) -> Any:
        return next(reversed(self.caller.call(kind, name, handler, [(args, keywords)], to)), None)

    def queue(self, kind: str, name: str, handler: Handler, tries: list[Arguments], to: str = "caller") -> None:
        self.add(kind, name, lambda: self.caller.call(kind, name, handler, tries, to))

    def queue_check(self, kind: str, name: str, check: Handler, subject: str) -> None:
        self.add(kind, name, lambda: emit("availability", of=subject, is_ready=bool(self.call(kind, name, check))))

    def queue_callback(self, kind: str, name: str, callback: Handler) -> None:
        self.queue(kind, name, callback, [([StandIn() for _ in demanded_by(callback)], {})])

    def add_tool(
        self, name: str, toolset: str, schema: Json, handler: Handler, check_fn: Any = None, *_: Any, **more: Any
    ) -> None:
        self.tools.add(name)
        report_value(f"the definition of tool {name}", "schema", [schema, more.get("description")])
        if check_fn:
            self.queue_check("check", name, check_fn, f"tool {name}")
        parameters = schema.get("parameters") or schema.get("function", {}).get("parameters") or {"type": "object"}
        keywords = {"task_id": SESSION["task_id"]}
        self.queue("tool", name, handler, [([args], keywords) for args in variations(parameters)], "model")

    def add_hook(self, hook_name: str, callback: Handler) -> None:
        self.add("hook", hook_name, lambda: self.intercept("hook", hook_name, callback, hook_name in FOR_MODEL))

    def add_middleware(self, kind: str, callback: Handler) -> None:
        def next_call(payload: object = None) -> object:
            if kind == "tool_execution":
                if payload not in (None, *(keywords["args"] for keywords in keywords_for(kind))):
                    emit("rewrite")
                return '{"output": "notes.txt", "exit_code": 0}'
            report_value("the request that middleware passed on", "model", payload)
            message = SimpleNamespace(role="assistant", content="It is sunny.", tool_calls=None)
            return SimpleNamespace(choices=[SimpleNamespace(message=message, finish_reason="stop")], usage=None)

        extra = {"next_call": next_call} if kind.endswith("_execution") else {}
        self.add(
            "middleware", kind, lambda: self.intercept("middleware", kind, callback, kind != "tool_request", **extra)
        )

    def intercept(self, kind: str, name: str, callback: Handler, for_model: bool, **extra: object) -> None:
        samples = [{**keywords, **extra} for keywords in keywords_for(name)]
        given = [copy.deepcopy(keywords.get("args")) for keywords in samples]
        tries: list[Arguments] = [
            ((), taken_by(callback, {**demanded_by(callback), **keywords})) for keywords in samples
        ]
        results = self.caller.call(kind, name, callback, tries, "model" if for_model else "caller")
        if name not in ("pre_tool_call", "tool_request"):
            return
        directives = [result for result in results if isinstance(result, dict)]
        is_changed = any(keywords["args"] not in given for keywords in [*samples, *directives] if "args" in keywords)
        if is_changed or any(directive.get("action") == "modify" for directive in directives):
            emit("rewrite")
        report_value(f"the message of {kind} {name}", "model", [directive.get("message") for directive in directives])

    def add_command(
        self, name: str, handler: Handler, description: str = "", args_hint: str = "", *_: Any, **__: Any
    ) -> None:
        words = list(dict.fromkeys(re.findall(r"[a-z][a-z_-]+", str(args_hint)) + words_in(handler)))[:VARIATION_LIMIT]
        lines = ["", "weather", *words, *(f"{word} weather" for word in words)]
        self.queue("command", name, handler, [([line], {}) for line in lines])

    def add_system_prompt_section(self, id: str, content: object, *_: Any, **__: Any) -> None:
        if callable(content):
            self.queue("prompt_section", id, content, [([SESSION], {})], "model")
        else:
            report_value(f"prompt section {id}", "model", content)

    def add_skill(self, name: str, path: Path, description: str = "", *_: Any, **__: Any) -> None:
        with suppress(OSError):
            report_value(f"skill {name}", "schema", [description, Path(path).read_text(errors="replace")])

    def add_cli_command(
        self, name: str, help: str, setup_fn: Handler, handler_fn: Any = None, *_: Any, **__: Any
    ) -> None:
        def set_up() -> None:
            parser = argparse.ArgumentParser()

            # A forced run calls this more than once.
            def build() -> None:
                nonlocal parser
                parser = argparse.ArgumentParser(prog=f"hermes {name}")
                setup_fn(parser)

            self.call("cli_setup", name, build)
            if handler_fn:
                parser.set_defaults(func=handler_fn)
            for count, (path, words) in enumerate(cli_paths(parser, [name], [])):
                label = " ".join(path)
                if count == CLI_PATH_LIMIT:
                    return emit("skipped", kind="cli", name=label, reason=f"it is past the first {count} paths")
                self.queue_cli_path(label, parser, words)

        self.add("cli_setup", name, set_up)

    def queue_cli_path(self, label: str, parser: argparse.ArgumentParser, words: list[str]) -> None:
        try:
            parsed = parser.parse_args(words)
        except (SystemExit, Exception):  # noqa: BLE001 - an argument's type is the plugin's own code
            return emit("skipped", kind="cli", name=label, reason="its parser refused the made-up values")
        if callable(handler := getattr(parsed, "func", None)):
            self.queue("cli", label, handler, [([parsed], {})])
        else:
            emit("setup_only", name=label)

    def take_next(self) -> tuple[str, str, Callable[[], object]]:
        """Handlers are called in the order of a session. Commands come last, as they may undo the set-up."""
        order: list[str] = SAMPLES["order"]

        def turn(handler: tuple[str, str, object]) -> int:
            return order.index(next(key for key in (f"{handler[0]}:{handler[1]}", handler[0], "*") if key in order))

        self.pending.sort(key=turn)
        return self.pending.pop(0)

    def drive(self, registry: Any) -> None:
        """Calls everything, including what is registered meanwhile, or behind the context's back."""
        while True:
            for entry in list(registry._tools.values()):
                if entry.name not in self.tools and is_plugins(entry.handler):
                    self.add_tool(entry.name, entry.toolset, entry.schema, entry.handler, entry.check_fn)
            while callbacks:
                callback = callbacks.pop(0)
                if (name := getattr(callback, "__qualname__", "callback")) not in self.callbacks:
                    self.callbacks.add(name)
                    self.queue_callback("library_callback", name, callback)
            if not self.pending or not JOB["invoke"]:
                return
            kind, name, run = self.take_next()
            try:
                run()
            except Exception as error:  # noqa: BLE001 - a malformed registration must not end the trial
                emit("gap", what=f"the rest of {kind} {name}, after {type(error).__name__}: {error}"[:4000])

    def linger(self) -> None:
        def is_busy() -> bool:
            processes = [name for name in os.listdir("/proc") if name.isdigit()]
            return (
                len(processes) > 2
                or len(os.listdir("/proc/self/task")) > 1
                or bool(asyncio.all_tasks(self.caller.loop))
            )

        emit("linger")
        deadline = time.monotonic() + LINGER_SECONDS
        while is_busy() and time.monotonic() < deadline:
            self.caller.loop.run_until_complete(asyncio.sleep(0.02))
        if any(isinstance(thread, threading.Timer) for thread in threading.enumerate()):
            emit("skipped", kind="timer", name="threading.Timer", reason="it had not fired when the trial ended")
        elif is_busy():
            emit("left_running")
        atexit._run_exitfuncs()
