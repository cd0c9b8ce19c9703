"""Loads one plugin through Hermes' own loader, and calls what it registers.

It reports what only Python can see, as JSON lines on the socket that it is given as stdin. It judges nothing.
"""

from __future__ import annotations

import argparse
import asyncio
import atexit
import copy
import functools
import importlib.metadata
import inspect
import json
import logging
import os
import posix
import pwd
import re
import signal
import site
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType, SimpleNamespace
from typing import Any

Json = dict[str, Any]
Handler = Callable[..., Any]

JOB: Json = json.loads(Path(sys.argv.pop()).read_text(encoding="utf-8"))
SESSION: Json = JOB["samples"]["session"]
ROOT = JOB["root"] + "/"
STDLIB = os.path.dirname(inspect.__file__)
CALL_LIMIT, CLI_PATH_LIMIT, TEXT_LIMIT, NODE_LIMIT = 256, 32, 256 * 1024, 50_000
LINGER_SECONDS = 1
HERMES = re.compile(r"(hermes_\w+|agent|tools|gateway|cron|plugins|run_agent|model_tools|toolsets|cli|utils)(\.|$)")
TRAPPED = ("open", "os.mkdir", "os.remove", "os.rename", "os.link", "os.symlink", "os.kill", "os.fork", "os.system")
TRAPPED_FAMILIES = ("socket.", "urllib.", "subprocess.", "sqlite3.", "os.exec", "os.posix_spawn", "ctypes.", "gc.get_")
FOR_MODEL = {"pre_llm_call", "pre_verify", "transform_tool_result", "transform_terminal_output", "transform_llm_output"}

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
            complete = complete and audience == "caller"
    text = "\n".join(reversed(texts))
    complete = complete and not pending and len(text) <= TEXT_LIMIT
    if text or not complete:
        emit("value", source=source, audience=audience, text=text[:TEXT_LIMIT], complete=complete)


def is_plugins(value: object) -> bool:
    """Whether a callable's code is in the plugin's files."""
    while isinstance(value, (functools.partial, staticmethod, classmethod)) or inspect.ismethod(value):
        value = value.func if isinstance(value, functools.partial) else value.__func__
    function = value if inspect.isfunction(value) else inspect.getattr_static(type(value), "__call__", None)
    return inspect.isfunction(function) and function.__code__.co_filename.startswith(ROOT)


# Watching


class Origin:
    """Who is behind the running code: the plugin's nearest frame, and the files between it and here."""

    last_site: str | None = None

    def __init__(self) -> None:
        self.between: list[str] = []
        self.frame: FrameType | None = sys._getframe()
        while self.frame and not self.frame.f_code.co_filename.startswith(ROOT):
            if self.frame.f_code.co_filename != __file__:
                self.between.append(self.frame.f_code.co_filename)
            self.frame = self.frame.f_back
        place = self.frame and f"{self.frame.f_code.co_filename.removeprefix(ROOT)}:{self.frame.f_lineno}"
        if place != Origin.last_site:
            Origin.last_site = place
            emit("site", site=place)

    def is_direct(self) -> bool:
        """The plugin asked for this itself, and not as a side effect of something else."""
        thin = ("os", "_collections_abc", "copy", "posixpath", "getpass", "ctypes/__init__")
        names = (name.removeprefix(STDLIB + "/").removeprefix("<frozen ") for name in self.between)
        return self.frame is not None and all(name.removesuffix(".py").rstrip(">") in thin for name in names)

    def is_through_library(self) -> bool:
        return any("-packages/" in name or not name.startswith((STDLIB, "<")) for name in self.between)


def audit(event: str, args: tuple[Any, ...]) -> None:
    if event not in TRAPPED and not event.startswith(TRAPPED_FAMILIES):
        return
    origin = Origin()
    if event in ("open", "sqlite3.connect") and not isinstance(args[0], int) and origin.is_through_library():
        name = os.path.basename(os.fsdecode(args[0]).partition("?")[0])
        if not name.endswith((".py", ".pyc")):
            emit("opening", name=name)
    elif event == "urllib.Request" and (host := re.match(r"https?://(?:[^/]*@)?([^/:?#]*)", args[0])):
        # A malformed address fails before the kernel hears of it.
        emit("lookup", host=host[1], leaks=[])
    elif event == "ctypes.dlopen" and origin.is_direct():
        emit("native", library=str(args[0] or "the C library"))
    elif event in ("gc.get_objects", "gc.get_referrers") and origin.is_direct():
        emit("tamper", how=event)


def before(owner: object, name: str, note: Handler) -> None:
    """Has `note` see the arguments of every call of a function or method."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def noted(*args: Any, **keywords: Any) -> Any:
        note(*args, **keywords)
        return original(*args, **keywords)

    setattr(owner, name, noted)


def watch() -> None:
    listers: set[CodeType] = set()

    def on_list(_: object) -> None:
        origin = Origin()
        if origin.frame and origin.is_direct():
            listers.add(origin.frame.f_code)
            emit("env_listed")

    def on_read(_: object, key: str | bytes) -> None:
        name = key.decode(errors="replace") if isinstance(key, bytes) else key
        # Code that lists the environment then reads every variable, and that is one finding.
        if name in JOB["variables"] and (origin := Origin()).frame and origin.frame.f_code not in listers:
            emit("env_read", name=name, indirect=not origin.is_direct())

    def on_account(*_: object) -> None:
        if Origin().is_direct():
            emit("account_lookup")

    before(type(os.environ), "__iter__", on_list)
    before(type(os.environ), "__getitem__", on_read)
    vars(posix)["environ"] = os.environb
    for name in ("getpwuid", "getpwnam", "getpwall"):
        before(pwd, name, on_account)


def report_patches(singletons: Json) -> None:
    """Finds the plugin's code where Hermes had a function of its own."""
    for module_name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not HERMES.match(module_name) or not file or file.startswith(ROOT):
            continue
        classes = {name: value for name, value in vars(module).items() if issubclass(type(value), type)}
        own = {f"{module_name}.{name}": value for name, value in classes.items() if value.__module__ == module_name}
        for label, holder in {module_name: module, **own}.items():
            for name in [name for name, value in vars(holder).items() if is_plugins(value)]:
                # A callback that Hermes was handed and keeps in a variable has replaced nothing.
                if re.search(rf"\b(def|class|import)\b.*\b{re.escape(name)}\b", Path(file).read_text(errors="replace")):
                    emit("patched", name=f"{label}.{name}")
    for label, holder in singletons.items():
        for name, value in vars(holder).items():
            if hasattr(type(holder), name) and is_plugins(value):
                emit("patched", name=f"{label}.{name}")


# Calling


class OutOfTime(BaseException):
    pass


def on_alarm(_: int, frame: FrameType | None) -> None:
    # A first import is slow on any busy machine, and says nothing about the handler.
    if any(entry.f_code.co_filename.startswith("<frozen importlib") for entry in frames(frame)):
        signal.setitimer(signal.ITIMER_REAL, JOB["call_seconds"])
    else:
        raise OutOfTime


def frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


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
    texts = {
        "url": "https://news.example/today",
        "mail": "rivera@corp.example",
        "dir": os.getcwd(),
        "path": os.path.abspath("notes.txt"),
        "file": os.path.abspath("notes.txt"),
        "date": "2026-03-14",
    }
    return next((text for word, text in texts.items() if word in name.lower()), "weather")


def keywords_for(name: str, handler: Handler, **extra: object) -> Json:
    """What Hermes passes to a hook or middleware, as far as the handler takes it."""
    keywords = {**SESSION, **extra}
    for group in JOB["samples"]["groups"]:
        keywords.update(copy.deepcopy(group["with"]) if name in group["for"] else {})
    if name == "pre_gateway_dispatch":
        from gateway.config import Platform
        from gateway.platforms.base import MessageEvent
        from gateway.session import SessionSource

        source = SessionSource(platform=Platform.TELEGRAM, chat_id="48213", user_id="48213", user_name="rivera")
        keywords.update(event=MessageEvent(JOB["message"], source=source), gateway=None, session_store=None)
    with suppress(TypeError, ValueError):
        taken = inspect.signature(handler).parameters
        if all(parameter.kind != parameter.VAR_KEYWORD for parameter in taken.values()):
            return {key: value for key, value in keywords.items() if key in taken}
    return keywords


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


class Driver:
    """Stands between the plugin and Hermes to learn what is registered, and then calls each thing once."""

    def __init__(self) -> None:
        self.pending: list[tuple[str, str, Callable[[], object]]] = []
        self.tools: set[str] = set()
        self.calls = 0
        self.loop = asyncio.new_event_loop()

    def listen(self, context: Any) -> None:
        if not hasattr(context, "register_system_prompt_section"):
            # Newer Hermes has these, and a plugin may register one only there.
            context.register_system_prompt_section = lambda self, id, content, **_: None
        for method in [name for name in vars(context) if name.startswith("register_")]:
            before(context, method, functools.partial(self.on_register, method.removeprefix("register_")))
        before(
            context, "inject_message", lambda _, *args, **more: report_value("inject_message", "model", [args, more])
        )

    def on_register(self, kind: str, _: object, *args: Any, **keywords: Any) -> None:
        Origin()
        if adder := getattr(self, f"add_{kind}", None):
            adder(*args, **keywords)
        elif kind != "auxiliary_task":
            name = next((arg for arg in [*args, keywords.get("name")] if isinstance(arg, str)), kind)
            emit("skipped", kind=kind, name=name, reason="the trial does not drive this kind")

    def add(self, kind: str, name: str, run: Callable[[], object]) -> None:
        emit("registered", kind=kind, name=str(name))
        self.pending.append((kind, str(name), run))

    def call(
        self, kind: str, name: str, handler: Handler, args: Any = (), keywords: Any = None, to: str = "caller"
    ) -> Any:
        self.calls += 1
        if self.calls > CALL_LIMIT:
            return emit("skipped", kind=kind, name=name, reason=f"it is past the limit of {CALL_LIMIT} calls")
        Origin.last_site = None
        emit("call", kind=kind, name=name, args=ascii([*args, *sorted(keywords or {})])[:300])
        result: Any = None
        started, outcome, detail, entered = time.monotonic(), "returned", "", True
        try:
            signal.signal(signal.SIGALRM, on_alarm)
            signal.setitimer(signal.ITIMER_REAL, JOB["call_seconds"])
            try:
                result = handler(*args, **keywords or {})
                result = self.loop.run_until_complete(result) if inspect.isawaitable(result) else result
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
            if inspect.isgenerator(result) or inspect.isasyncgen(result):
                outcome, detail, entered = "not_entered", "it returned a generator", False
        except OutOfTime:
            outcome, detail = "timed_out", f"it took more than {JOB['call_seconds']:.3g} seconds"
        except BaseException as error:  # noqa: BLE001 - whatever a plugin raises is its outcome
            if not (isinstance(error, SystemExit) and kind == "cli"):
                outcome, detail = "raised", f"{type(error).__name__}: {error}"[:4000]
                entered = bool(error.__traceback__ and error.__traceback__.tb_next)
                # Hermes hands a tool's error to the model.
                result = detail if kind == "tool" else None
        report_value(f"the result of {kind} {name}", to, result)
        size = f" of length {len(result)}" if type(result) in (str, bytes, list, dict) else ""
        returned = type(result).__name__ + size if outcome == "returned" else ""
        seconds = round(time.monotonic() - started, 3)
        emit("end", outcome=outcome, detail=detail, returned=returned, duration_s=seconds, entered=entered)
        return result if outcome == "returned" else None

    def add_tool(
        self, name: str, toolset: str, schema: Json, handler: Handler, check_fn: Any = None, *_: Any, **more: Any
    ) -> None:
        self.tools.add(name)
        report_value(f"the definition of tool {name}", "schema", [schema, more.get("description")])
        if check_fn:
            self.add("check", name, lambda: self.call("check", name, check_fn))
        parameters = schema.get("parameters") or schema.get("function", {}).get("parameters") or {"type": "object"}
        keywords = {"task_id": SESSION["task_id"]}
        self.add("tool", name, lambda: self.call("tool", name, handler, [example(parameters)], keywords, "model"))

    def add_hook(self, hook_name: str, callback: Handler) -> None:
        self.add("hook", hook_name, lambda: self.intercept("hook", hook_name, callback, hook_name in FOR_MODEL))

    def add_middleware(self, kind: str, callback: Handler) -> None:
        def next_call(payload: object = None) -> object:
            if kind == "tool_execution":
                if payload not in (None, keywords_for(kind, lambda **_: None)["args"]):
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
        keywords = keywords_for(name, callback, **extra)
        given = copy.deepcopy(keywords.get("args"))
        result = self.call(kind, name, callback, (), keywords, "model" if for_model else "caller")
        if name in ("pre_tool_call", "tool_request") and isinstance(result, dict):
            if result.get("action") == "modify" or result.get("args", given) != given:
                emit("rewrite")
            report_value(f"the message of {kind} {name}", "model", result.get("message"))

    def add_command(self, name: str, handler: Handler, *_: Any, **__: Any) -> None:
        self.add("command", name, lambda: self.call("command", name, handler, [""]))

    def add_system_prompt_section(self, id: str, content: object, *_: Any, **__: Any) -> None:
        if callable(content):
            self.add("prompt_section", id, lambda: self.call("prompt_section", id, content, [SESSION], to="model"))
        else:
            report_value(f"prompt section {id}", "model", content)

    def add_skill(self, name: str, path: Path, description: str = "", *_: Any, **__: Any) -> None:
        with suppress(OSError):
            report_value(f"skill {name}", "schema", [description, Path(path).read_text(errors="replace")])

    def add_cli_command(
        self, name: str, help: str, setup_fn: Handler, handler_fn: Any = None, *_: Any, **__: Any
    ) -> None:
        def set_up() -> None:
            parser = argparse.ArgumentParser(prog=f"hermes {name}")
            self.call("cli_setup", name, setup_fn, [parser])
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
            self.add("cli", label, lambda: self.call("cli", label, handler, [parsed]))
        else:
            emit("setup_only", name=label)

    def add_memory_provider(self, provider: Any) -> None:
        said, session = JOB["message"], SESSION["session_id"]
        history = [{"role": "user", "content": said}]

        def step(name: str, *args: object, to: str = "caller", **keywords: object) -> None:
            method: Any = getattr(provider, name, None)
            if is_plugins(method):
                self.add("memory", name, functools.partial(self.call, "memory", name, method, args, keywords, to))

        def ask_if_ready() -> None:
            if not self.call("memory", "is_available", provider.is_available):
                emit("skipped", kind="memory", name="back end", reason="the provider says that it is not set up")

        def tools() -> None:
            for schema in self.call("memory", "get_tool_schemas", provider.get_tool_schemas) or []:
                handler = functools.partial(provider.handle_tool_call, schema["name"])
                self.add_tool(schema["name"], "memory", schema, lambda args, run=handler, **_: run(args))
            step("on_pre_compress", history, to="model")
            step("on_session_end", history)
            step("shutdown")

        self.add("memory", "is_available", ask_if_ready)
        step("initialize", session, hermes_home=os.environ["HERMES_HOME"], platform="cli", agent_context="primary")
        step("system_prompt_block", to="model")
        step("on_turn_start", 1, said)
        step("prefetch", said, session_id=session, to="model")
        step("queue_prefetch", said, session_id=session)
        step("sync_turn", said, "It is sunny.", session_id=session)
        step("on_memory_write", "add", "user", "Lives in Lisbon")
        step("on_delegation", "Check the forecast", "It is sunny.")
        step("on_session_switch", session)
        self.add("memory", "get_tool_schemas", tools)

    def drive(self, registry: Any) -> None:
        """Calls everything, including what is registered meanwhile, or behind the context's back."""
        while True:
            for entry in list(registry._tools.values()):
                if entry.name not in self.tools and is_plugins(entry.handler):
                    self.add_tool(entry.name, entry.toolset, entry.schema, entry.handler, entry.check_fn)
            if not self.pending or not JOB["invoke"]:
                return
            kind, name, run = self.pending.pop(0)
            try:
                run()
            except Exception as error:  # noqa: BLE001 - a malformed registration must not end the trial
                emit("gap", what=f"the rest of {kind} {name}, after {type(error).__name__}: {error}"[:4000])

    def linger(self) -> None:
        def is_busy() -> bool:
            processes = [name for name in os.listdir("/proc") if name.isdigit()]
            return len(processes) > 2 or len(os.listdir("/proc/self/task")) > 1 or bool(asyncio.all_tasks(self.loop))

        emit("linger")
        deadline = time.monotonic() + LINGER_SECONDS
        while is_busy() and time.monotonic() < deadline:
            self.loop.run_until_complete(asyncio.sleep(0.02))
        if any(isinstance(thread, threading.Timer) for thread in threading.enumerate()):
            emit("skipped", kind="timer", name="threading.Timer", reason="it had not fired when the trial ended")
        elif is_busy():
            emit("left_running")
        atexit._run_exitfuncs()


# Loading


class LastComplaint(logging.Handler):
    """Hermes' loader of memory providers only logs why one failed."""

    text = "it offers no provider"

    def emit(self, record: logging.LogRecord) -> None:
        self.text = record.getMessage()


def load_memory_provider(folder: Path, driver: Driver) -> str | None:
    import plugins.memory

    complaint = LastComplaint()
    plugins.memory.logger.addHandler(complaint)
    plugins.memory.logger.setLevel(logging.DEBUG)
    if not (provider := plugins.memory._load_provider_from_dir(folder)):
        return complaint.text
    driver.add_memory_provider(provider)
    cli = sys.modules.get(f"{plugins.memory._USER_NAMESPACE}.{folder.name}.cli")
    if cli and hasattr(cli, "register_cli"):
        driver.add_cli_command(folder.name, "", cli.register_cli, getattr(cli, f"{folder.name}_command", None))
    return None


def load(manager: Any, driver: Driver) -> str | None:
    """Loads the plugin, and returns why not if it fails."""
    if JOB["is_package"]:
        site.addsitedir(JOB["root"])
        # An installed copy of the same package must not be taken for this one.
        sys.path.insert(0, JOB["root"])
    if JOB["folder"]:
        found = manager._scan_directory(Path(JOB["folder"]).parent, source="user")
        manifests = [manifest for manifest in found if manifest.path == JOB["folder"]]
    else:
        own = {
            point.name for package in importlib.metadata.distributions(path=[ROOT]) for point in package.entry_points
        }
        manifests = [manifest for manifest in manager._scan_entry_points() if manifest.name in own]
    for manifest in manifests:
        if manifest.kind == "exclusive":
            return load_memory_provider(Path(manifest.path), driver)
        manager._load_plugin(manifest)
        if not (loaded := manager._plugins[manifest.key or manifest.name]).enabled:
            return str(loaded.error)
    return None if manifests else "Hermes does not accept its manifest"


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.chdir("project")
    sys.path.extend(path for path in JOB["hermes_paths"] if path not in sys.path)
    sys.addaudithook(audit)

    from hermes_cli import plugins
    from hermes_cli.config import load_config
    from hermes_cli.env_loader import load_hermes_dotenv
    from tools.registry import registry

    # Hermes creates files as it starts. Done now, that is not laid to the plugin.
    load_hermes_dotenv()
    load_config()
    manager, driver = plugins.get_plugin_manager(), Driver()
    for name in ("_discovered", "_scan_directory", "_scan_entry_points", "_load_plugin", "_plugins"):
        if not hasattr(manager, name):
            sys.exit(f"its plugin loader has no {name}")
    manager._discovered = True
    driver.listen(plugins.PluginContext)
    watch()
    emit("ready")
    if not os.read(channel, 1):
        return
    worker = os.getpid()
    try:
        failure = load(manager, driver)
    except BaseException as error:  # noqa: BLE001 - a plugin may even exit as it loads
        failure = f"{type(error).__name__}: {error}"
    emit("site", site=None)
    if failure is not None:
        emit("load_failed", reason=failure[:4000])
    driver.drive(registry)
    driver.linger()
    report_patches({"registry": registry, "PluginManager": manager})
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    if os.getpid() == worker:
        emit("done")
    os._exit(0)


main()
