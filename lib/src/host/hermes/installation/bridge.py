"""The Hermes Guards bridge. `setup` writes this file, and replaces any change to it.

It does what a shell hook cannot: slash and `hermes` commands, model tools, text under a reply, labels on
tool results and comments on cards. It holds no policy. Each of those becomes a call of a guard's binary.
"""

from __future__ import annotations

import argparse
import json
import logging
import os
import re
import subprocess
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HERE = Path(__file__).parent
QUICK_SECONDS = 15
SLOW_SECONDS = 600  # A proof or a plugin's trial.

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


def event(name: str, details: Json, tool: str | None = None, args: object = None) -> Json:
    """An event in the shape that Hermes gives shell hooks."""
    return {
        "hook_event_name": name,
        "tool_name": tool,
        "tool_input": args if isinstance(args, dict) else None,
        "session_id": details.get("session_id") or "",
        "cwd": os.getcwd(),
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
        self.trays: list[tuple[Path, Guard]] = []
        self.is_gateway = False

    def add(self, guard: Guard, is_hook: bool) -> None:
        description = guard.ask(["describe"], {})
        if is_hook:
            self.footer_writers.append(guard)
        if word := description.get("hermes_command"):
            self.ctx.register_cli_command(word, f"Run {guard.name}", pass_words_on, guard.take_over)
        for command in description.get("commands", []):
            handler = self.slash(guard, command["prefix"])
            self.ctx.register_command(command["name"], handler, description=command["description"])
        for tool in description.get("tools", []):
            handler = self.tool(guard, tool["name"])
            self.ctx.register_tool(name=tool["name"], toolset=guard.name, schema=tool, handler=handler)
        if description.get("results_of"):
            self.watchers.append((re.compile(description["results_of"]), guard))
        if is_hook and description.get("results_while"):
            self.trays.append((HERE.parent.parent / description["results_while"], guard))

    def on_dispatch(self, event: Any = None, **_: Any) -> None:
        self.is_gateway = True
        source = getattr(event, "source", None)
        platform = getattr(source, "platform", None)
        chat_source.set(
            {
                "platform": str(getattr(platform, "value", platform) or "unknown"),
                "sender": str(getattr(source, "user_id", None) or ""),
                "is_direct": getattr(source, "chat_type", None) == "dm",
            }
        )

    def caller(self) -> Json:
        """Who sent the slash command. In a gateway, a sender who cannot be told is nobody, and never the owner."""
        if source := chat_source.get():
            return source
        platform = session_value("HERMES_SESSION_PLATFORM") or ("unknown" if self.is_gateway else "")
        is_direct = session_value("HERMES_SESSION_KEY").split(":")[3:4] == ["dm"]
        return {"platform": platform, "sender": session_value("HERMES_SESSION_USER_ID"), "is_direct": is_direct}

    def slash(self, guard: Guard, prefix: list[str]) -> Callable[..., str]:
        def handle(text: str = "") -> str:
            try:
                done = guard.run(["slash"], {"prefix": prefix, "text": text, **self.caller()}, SLOW_SECONDS)
            except (OSError, subprocess.SubprocessError) as error:
                return f"{guard.name} did not answer ({type(error).__name__}). Run `{guard.name} doctor`."
            return (done.stdout + done.stderr).strip() or "Nothing to show."

        return handle

    def tool(self, guard: Guard, name: str) -> Callable[..., str]:
        def handle(args: object = None, **details: Any) -> str:
            details["session_id"] = details.get("session_id") or session_value("HERMES_SESSION_ID")
            return json.dumps(guard.ask(["tool", name], event("tool", details, name, args), SLOW_SECONDS))

        return handle

    def on_reply(self, response_text: str = "", **details: Any) -> str | None:
        reply = event("transform_llm_output", details)
        paragraphs = [text for guard in self.footer_writers for text in guard.ask(["bridge"], reply).get("footer", [])]
        return "\n\n".join([response_text, *paragraphs]) if paragraphs else None

    def on_result(self, tool_name: str = "", args: object = None, **details: Any) -> str | None:
        replacement = None
        watching = [guard for pattern, guard in self.watchers if pattern.fullmatch(tool_name)]
        for guard in watching + [guard for folder, guard in self.trays if holds_anything(folder)]:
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


def register(ctx: Any) -> None:
    listed: list[Json] = json.loads((HERE / "guards.json").read_text(encoding="utf-8"))
    try:
        load_shell_hooks(listed)
    except Exception:  # The extras are still worth having in a Hermes whose internals have moved.
        log.exception("could not load the guards' shell hooks")
    bridge = Bridge(ctx)
    for guard in listed:
        bridge.add(Guard(guard["name"], guard["binary"]), is_hook=bool(guard["commands"]))
    ctx.register_hook("pre_gateway_dispatch", bridge.on_dispatch)
    ctx.register_hook("transform_llm_output", bridge.on_reply)
    if bridge.watchers or bridge.trays:
        ctx.register_hook("transform_tool_result", bridge.on_result)
