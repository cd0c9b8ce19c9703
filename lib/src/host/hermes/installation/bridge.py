"""The Hermes Guards bridge. `setup` writes this file, and replaces any change to it.

It does what a shell hook cannot: slash and `hermes` commands, model tools, text under a reply, labels on
tool results, comments on cards, waking a chat after a yes, and prompts where Hermes drops a shell hook's.
It holds no policy. Each of those becomes a call of a guard's binary.
"""

from __future__ import annotations

import argparse
import asyncio
import inspect
import json
import logging
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HERE = Path(__file__).parent
QUICK_SECONDS = 15
SLOW_SECONDS = 600  # A proof or a plugin's trial.
FRESH_SECONDS = 20  # For so long a guard's word on which of its tools are of use holds.
RECENT_SECONDS = 30  # For so long a chat's command waits for its handler in the plugin host.
WORK_FOLLOWS = "\x1e"  # In a slash command's output, what the bridge is to do comes after this.
# Under `plugins.isolation: host` this runs in a process of its own, which sees no context and no live object.
IS_HOSTED = os.environ.get("HERMES_PLUGIN_HOST_PROCESS") == "1"
NOBODY: Json = {"platform": "unknown", "sender": "", "is_direct": False}

log = logging.getLogger(__name__)
# The gateway has not yet set its session context when it runs a slash command, so the sender is kept from dispatch.
chat_source: ContextVar[Json | None] = ContextVar("guards_chat_source", default=None)


@dataclass(frozen=True)
class Guard:
    name: str
    binary: str

    def environment(self) -> dict[str, str]:
        return {**os.environ, "HERMES_HOME": str(HERE.parent.parent)}

    def take_over(self, parsed: argparse.Namespace) -> None:
        """Becomes the binary. As a child of Hermes it would take the owner for the agent."""
        os.execve(self.binary, [self.binary, *parsed.words], self.environment())

    def run(self, words: list[str], stdin: Json, timeout: int) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.binary, *words],
            input=json.dumps(stdin, default=str),
            env={**self.environment(), "NO_COLOR": "1"},
            cwd=working_folder() if IS_HOSTED else None,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            check=False,
        )

    def ask(self, words: list[str], stdin: Json, timeout: int = QUICK_SECONDS) -> Json:
        """The binary's JSON answer. A failure is an answer too, since a hook that raises can block every call."""
        try:
            answer: Json = json.loads(self.run(words, stdin, timeout).stdout)
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            log.warning("%s %s failed: %s", self.name, words[0], type(error).__name__)
            return {"ok": False, "error": f"{self.name} did not answer. The owner can run `{self.name} doctor`."}
        return answer


def hermes_process() -> Any:
    """Hermes, as seen from its plugin host, which may have been started through a launcher."""
    import psutil

    return next(above for above in psutil.Process().parents() if "hermes_cli.plugin_host_child" not in above.cmdline())


def working_folder() -> str:
    """Hermes' own. Its plugin host starts in the profile's home."""
    if IS_HOSTED:
        with suppress(Exception):
            if os.path.isdir(folder := hermes_process().cwd()):
                return str(folder)
    return os.getcwd()


def may_serve_gateway() -> bool:
    """Whether the plugin host belongs to a gateway, or that cannot be told."""
    with suppress(Exception):
        return any(re.fullmatch(r"gateway|(.*/)?gateway[./]run(\.py)?", word) for word in hermes_process().cmdline())
    return True


class RecentCommands:
    """Who sent which slash command. In the plugin host a handler is given nothing but the command's text."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.heard: list[tuple[float, str, Json]] = []

    @staticmethod
    def key(name: str, text: str) -> str:
        """Hermes mends a phone's dashes on the way."""
        return name.lower() + " " + re.sub("[-\u2013\u2014]+", "-", text.strip())

    def fresh(self) -> list[tuple[float, str, Json]]:
        return [heard for heard in self.heard if time.monotonic() - heard[0] < RECENT_SECONDS]

    def add(self, message: str, source: Json) -> None:
        if command := re.match(r"\s*/([^\s@]+)\S*(.*)", message, re.DOTALL):
            with self.lock:
                self.heard = [*self.fresh(), (time.monotonic(), self.key(*command.groups()), source)]

    def take_sender(self, name: str, text: str) -> Json:
        """Nobody, unless all who have just sent these words are one and the same."""
        with self.lock:
            same = [heard for heard in self.fresh() if heard[1] == self.key(name, text)]
            if not same or any(source != same[0][2] for _, _, source in same):
                return NOBODY
            self.heard.remove(same[0])
            return same[0][2]


def event(name: str, details: Json, tool: str | None = None, args: object = None) -> Json:
    """An event in the shape that Hermes gives shell hooks."""
    return {
        "hook_event_name": name,
        "tool_name": tool,
        "tool_input": args if isinstance(args, dict) else None,
        "session_id": details.get("session_id") or "",
        "cwd": working_folder(),
        "extra": {key: value for key, value in details.items() if isinstance(value, (str, int, float))},
    }


def pass_words_on(parser: argparse.ArgumentParser) -> None:
    parser.prefix_chars = "\0"  # So that options are words like any other.
    parser.add_argument("words", nargs=argparse.REMAINDER)


def holds_anything(folder: Path) -> bool:
    try:
        return bool(os.listdir(folder))
    except OSError:
        return False


def session_value(name: str) -> str:
    if IS_HOSTED:  # Its environment holds whichever session happened to start it.
        return ""
    try:
        from gateway.session_context import get_session_env
    except ImportError:
        return ""
    return str(get_session_env(name, "") or "")


class Bridge:
    def __init__(self, ctx: Any) -> None:
        self.ctx = ctx
        self.footer_writers: list[Guard] = []
        self.watchers: list[tuple[re.Pattern[str], Guard]] = []
        self.trays: list[tuple[list[Path], Guard]] = []
        self.is_gateway = IS_HOSTED and may_serve_gateway()
        self.recent = RecentCommands()
        self.last_session = ""
        self.gateway: Any = None
        self.loop: asyncio.AbstractEventLoop | None = None
        self.descriptions: dict[Guard, tuple[float, Json]] = {}
        self.told_gone: set[Guard] = set()

    def describe(self, guard: Guard) -> Json:
        at, description = self.descriptions.get(guard, (0.0, {}))
        if not description or time.monotonic() - at > FRESH_SECONDS:
            description = guard.ask(["describe"], {})
            self.descriptions[guard] = time.monotonic(), description
        return description

    def add(self, guard: Guard, is_hook: bool) -> None:
        description = self.describe(guard)
        if is_hook:
            self.footer_writers.append(guard)
        if word := description.get("hermes_command"):
            self.ctx.register_cli_command(word, f"Run {guard.name}", pass_words_on, guard.take_over)
        for command in description.get("commands", []):
            handler = self.slash(guard, command["name"], command["prefix"])
            self.ctx.register_command(command["name"], handler, description=command["description"])
        for tool in description.get("tools", []):
            name = tool["name"]
            handler, is_of_use = self.tool(guard, name), self.usefulness(guard, name)
            self.ctx.register_tool(name=name, toolset=guard.name, schema=tool, handler=handler, check_fn=is_of_use)
        if description.get("results_of"):
            self.watchers.append((re.compile(description["results_of"]), guard))
        if is_hook and description.get("results_while"):
            self.trays.append(([HERE.parent.parent / folder for folder in description["results_while"]], guard))

    def usefulness(self, guard: Guard, name: str) -> Callable[[], bool]:
        return lambda: name not in self.describe(guard).get("useless_now", [])

    def on_dispatch(self, event: Any = None, gateway: Any = None, **_: Any) -> None:
        self.is_gateway, self.gateway = True, gateway
        with suppress(RuntimeError):  # Later versions call this off the loop, and wake a chat by themselves.
            self.loop = asyncio.get_running_loop()
        source = getattr(event, "source", None)
        platform = getattr(source, "platform", None)
        sender = {
            "platform": str(getattr(platform, "value", platform) or "unknown"),
            "sender": str(getattr(source, "user_id", None) or ""),
            "is_direct": getattr(source, "chat_type", None) == "dm",
        }
        if IS_HOSTED:
            self.recent.add(str(getattr(event, "text", None) or ""), sender)
        else:
            chat_source.set(sender)

    def caller(self, name: str, text: str) -> Json:
        """Who sent the slash command. In a gateway, a sender who cannot be told is nobody, and never the owner."""
        if IS_HOSTED and self.is_gateway:
            return self.recent.take_sender(name, text)
        if source := chat_source.get():
            return source
        platform = session_value("HERMES_SESSION_PLATFORM") or ("unknown" if self.is_gateway else "")
        is_direct = session_value("HERMES_SESSION_KEY").split(":")[3:4] == ["dm"]
        return {"platform": platform, "sender": session_value("HERMES_SESSION_USER_ID"), "is_direct": is_direct}

    def slash(self, guard: Guard, name: str, prefix: list[str]) -> Callable[..., str]:
        def handle(text: str = "") -> str:
            try:
                slash = {"prefix": prefix, "text": text, "can_wake": True, **self.caller(name, text)}
                done = guard.run(["slash"], slash, SLOW_SECONDS)
            except (OSError, subprocess.SubprocessError) as error:
                return f"{guard.name} did not answer ({type(error).__name__}). Run `{guard.name} doctor`."
            said, _, work = done.stdout.partition(WORK_FOLLOWS)
            lines = [(said + done.stderr).strip() or "Nothing to show.", *self.resume(json.loads(work or "{}"))]
            return "\n".join(lines)

        return handle

    def resume(self, work: Json) -> list[str]:
        """Gets going what the owner has said yes to, and says how that went."""
        told = [wake["done" if self.wake(wake) else "otherwise"] for wake in work.get("wakes", [])]
        return told + [self.save(call["tool"], call["args"]) for call in work.get("calls", [])]

    def command_line(self) -> Any:
        """Hermes' interactive command line, if this process is one."""
        return getattr(getattr(self.ctx, "_manager", None), "_cli_ref", None)

    def wake(self, wake: Json) -> bool:
        try:
            # Whatever is injected there goes to the session that is open.
            if cli := self.command_line():
                return bool(cli.session_id == wake["session"] and self.ctx.inject_message(wake["message"]))
            if IS_HOSTED and not self.is_gateway and self.last_session != wake["session"]:
                return False
            if IS_HOSTED or "session_key" in inspect.signature(self.ctx.inject_message).parameters:
                return bool(self.ctx.inject_message(wake["message"], session_key=wake["key"]))
            if not self.loop:
                return False
            from gateway.platforms.base import MessageEvent

            source = self.gateway.session_store.lookup_by_session_id(wake["session"]).origin
            message = MessageEvent(text=wake["message"], source=source, internal=True)
            asyncio.run_coroutine_threadsafe(
                self.gateway._adapter_for_source(source).handle_message(message), self.loop
            )
        except Exception as error:  # noqa: BLE001 - the yes stands, and the owner is told how to go on by hand
            log.warning("could not wake a chat: %s", type(error).__name__)
            return False
        return True

    def save(self, tool: str, args: Json) -> str:
        """Makes a held write to a skill or a memory through Hermes' own tool, with all of its checks."""
        try:
            from tools.memory_tool import load_on_disk_store
            from tools.registry import registry

            # The store of memories cannot be handed out of the plugin host.
            dispatch = registry.dispatch if IS_HOSTED and tool == "memory" else self.ctx.dispatch_tool
            result = json.loads(dispatch(tool, args, store=load_on_disk_store()))
        except Exception as error:  # noqa: BLE001 - whatever Hermes raises, the owner must hear of it
            log.warning("could not save a held write: %s", type(error).__name__)
            result = {}
        if result.get("success"):
            return "What you allowed has been saved."
        return "Hermes did not save what you allowed. `/guards why` with its request shows the text."

    def tool(self, guard: Guard, name: str) -> Callable[..., str]:
        def handle(args: object = None, **details: Any) -> str:
            details["session_id"] = details.get("session_id") or session_value("HERMES_SESSION_ID")
            return json.dumps(guard.ask(["tool", name], event("tool", details, name, args), SLOW_SECONDS))

        return handle

    def on_reply(self, response_text: str = "", **details: Any) -> str | None:
        reply = event("transform_llm_output", details)
        self.last_session = reply["session_id"]
        paragraphs = []
        for guard in self.footer_writers:
            extras = guard.ask(["bridge"], reply)
            paragraphs += [*extras.get("footer", []), *self.resume(extras), *self.outage(guard)]
        if not paragraphs:
            return None
        footer = "\n\n".join(["", *paragraphs])
        self.stream(footer, reply["session_id"])
        return response_text + footer

    def stream(self, footer: str, session: str) -> None:
        """Hermes 0.19's command line never shows what is added to a reply that it has streamed."""
        cli = self.command_line()
        with suppress(Exception):
            shows_it = hasattr(sys.modules[type(cli).__module__], "_post_stream_transform_output")
            if cli and not shows_it and cli.session_id == session and cli._stream_box_opened:
                cli._stream_delta(footer)

    def outage(self, guard: Guard) -> list[str]:
        """A binary that has gone cannot say so itself."""
        if os.access(guard.binary, os.X_OK):
            self.told_gone.discard(guard)
        elif guard not in self.told_gone:
            self.told_gone.add(guard)
            return [f"{guard.name} is not in force: its program is gone. Install it again, and run its `setup`."]
        return []

    def on_result(self, tool_name: str = "", args: object = None, **details: Any) -> str | None:
        replacement = None
        watching = [guard for pattern, guard in self.watchers if pattern.fullmatch(tool_name)]
        for guard in watching + [guard for folders, guard in self.trays if any(map(holds_anything, folders))]:
            extras = guard.ask(["bridge"], event("transform_tool_result", details, tool_name, args))
            if extras.get("result"):
                replacement = details["result"] = extras["result"]
            for comment in extras.get("comments", []):
                self.comment(comment)
        return replacement

    def comment(self, comment: Json) -> None:
        """One try only: after an error the comment may already be on the card."""
        try:
            self.ctx.dispatch_tool("kanban_comment", comment)
        except Exception as error:  # noqa: BLE001 - whatever Hermes raises, the call that it follows must stand
            log.warning("could not comment on a card: %s", type(error).__name__)


def load_shell_hooks(listed: list[Json]) -> None:
    """Hermes 0.19's TUI and Desktop load no shell hooks. Elsewhere Hermes sees that these are registered already."""
    from agent.shell_hooks import register_from_config
    from hermes_cli.config import load_config

    configured = load_config().get("hooks") or {}
    ours = {command for guard in listed for command in guard["commands"]}
    hooks = {
        name: [entry for entry in entries if isinstance(entry, dict) and entry.get("command") in ours]
        for name, entries in configured.items()
        if isinstance(entries, list)
    }
    register_from_config({"hooks": hooks})


def someone_sees_prompts() -> bool:
    """Whether Hermes' approval gate would show a prompt now, and not answer it by itself or wait for nobody."""
    from hermes_cli.plugins import get_plugin_manager
    from tools import approval

    if approval.is_approval_bypass_active() or threading.current_thread().name == "bg-review":
        return False
    return approval.get_current_session_key() in approval._gateway_notify_cbs or bool(get_plugin_manager()._cli_ref)


def with_prompts(guard: Guard, shell_hook: Callable[..., Any]) -> Callable[..., Any]:
    """A shell hook whose ask becomes a plugin's `approve`. If anything fails, it is the shell hook as it was."""
    from agent.shell_hooks import _serialize_payload

    def hook(**details: Any) -> Any:
        with suppress(Exception):
            if someone_sees_prompts():
                event = json.loads(_serialize_payload("pre_tool_call", {**details, "bridge_prompts": True}))
                done = guard.run(["hook", "--ask", "prompt"], event, QUICK_SECONDS)
                done.check_returncode()
                return json.loads(done.stdout or "null")
        return shell_hook(**details)

    hook.__name__ = shell_hook.__name__
    return hook


def with_blocks_first(invoke: Callable[..., list[Any]]) -> Callable[..., list[Any]]:
    """There the first directive wins, so an `approve` would hide the block of any hook after it."""

    def invoke_hook(hook_name: str, **details: Any) -> list[Any]:
        answers = invoke(hook_name, **details)
        return sorted(answers, key=lambda answer: isinstance(answer, dict) and answer.get("action") == "approve")

    return invoke_hook


def lend_prompts(listed: list[Json]) -> None:
    """Hermes before 0.21.5 drops a shell hook's `approve`, and honours a plugin's."""
    from agent.shell_hooks import _parse_response
    from hermes_cli.plugins import get_plugin_manager

    if _parse_response("pre_tool_call", json.dumps({"action": "approve", "message": "probe"})):
        return
    manager = get_plugin_manager()
    manager.invoke_hook = with_blocks_first(manager.invoke_hook)
    hooks = manager._hooks.get("pre_tool_call", [])
    for guard in listed:
        names = [f"shell_hook[pre_tool_call:{command}]" for command in guard["commands"]]
        for position, hook in enumerate(hooks):
            if getattr(hook, "__name__", "") in names:
                hooks[position] = with_prompts(Guard(guard["name"], guard["binary"]), hook)


def register(ctx: Any) -> None:
    listed: list[Json] = json.loads((HERE / "guards.json").read_text(encoding="utf-8"))
    try:
        if not IS_HOSTED:  # A Hermes that has a plugin host needs neither.
            load_shell_hooks(listed)
            lend_prompts(listed)
    except Exception:  # The extras are still worth having in a Hermes whose internals have moved.
        log.exception("could not load the guards' shell hooks")
    bridge = Bridge(ctx)
    for guard in listed:
        bridge.add(Guard(guard["name"], guard["binary"]), is_hook=bool(guard["commands"]))
    ctx.register_hook("pre_gateway_dispatch", bridge.on_dispatch)
    ctx.register_hook("transform_llm_output", bridge.on_reply)
    ctx.register_hook("transform_tool_result", bridge.on_result)
