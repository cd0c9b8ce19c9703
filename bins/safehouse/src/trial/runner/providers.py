"""Drives providers as Hermes would. `samples.json` lists each kind's methods and their arguments."""

from __future__ import annotations

import functools
import inspect
import itertools
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .channel import JOB, Handler, Json, emit, is_plugins, report_value
from .driver import Driver
from .gifts import give
from .samples import SAMPLES, message_event, taken_by
from .settings import watched


class StopWhenIdle(threading.Event):
    """Lets a scheduler's loop go round once."""

    def wait(self, timeout: float | None = None) -> bool:
        self.set()
        return True


SPECIAL: dict[str, Callable[[], object]] = {
    "<hermes home>": lambda: os.environ["HERMES_HOME"],
    "<home path>": lambda: Path(os.environ["HERMES_HOME"]),
    "<file>": lambda: os.path.abspath("notes.txt"),
    "<stop>": StopWhenIdle,
    "<event>": message_event,
    "<settings>": lambda: watched({"enabled": True}, ("secrets", "source")),
    "<history>": lambda: [dict(message) for _ in range(12) for message in SAMPLES["history"]],
}


def filled(value: Any) -> Any:
    return SPECIAL[value]() if isinstance(value, str) and value in SPECIAL else value


def queue_steps(driver: Driver, kind: str, provider: Any, is_borrowed: bool = False) -> None:
    """Queues each of the kind's methods that the plugin has written, and those of Hermes that act on its word."""
    for step in SAMPLES["providers"][kind]:
        name = step["call"]
        method: Any = getattr(provider, name, None)
        if not (is_plugins(method) or (callable(method) and (is_borrowed or step.get("inherited")))):
            continue
        if name == "is_available":
            driver.queue_check(kind, name, method, f"its {kind.replace('_', ' ')} provider")
        else:
            driver.add(kind, name, functools.partial(take_step, driver, kind, provider, step))


def take_step(driver: Driver, kind: str, provider: Any, step: Json) -> None:
    method = getattr(provider, step["call"])
    args = [filled(value) for value in step.get("args", [])]
    keywords = taken_by(method, {key: filled(value) for key, value in step.get("with", {}).items()})

    def run() -> Any:
        result = method(*args, **keywords)
        return list(itertools.islice(result, 100)) if inspect.isgenerator(result) else result

    result = driver.call(kind, step["call"], run, to=step.get("to", "caller" if kind == "memory" else "hermes"))
    if step["call"] == "get_tool_schemas":
        for schema in result or []:
            name = schema.get("function", schema)["name"]
            handler = functools.partial(provider.handle_tool_call, name)
            driver.add_tool(name, kind, schema, lambda args, run=handler, **_: run(args))


def add_provider(driver: Driver, kind: str, *args: Any, **keywords: Any) -> None:
    queued, provider = len(driver.pending), [*args, *keywords.values()][0]
    # A plugin may be a few lines that hand Hermes a library's provider.
    is_borrowed = not any(is_plugins(getattr(provider, step["call"], None)) for step in SAMPLES["providers"][kind])
    queue_steps(driver, kind, provider, is_borrowed)
    if len(driver.pending) == queued:
        emit("skipped", kind=kind, name=kind, reason="it has none of the methods that Hermes would call")
    elif is_borrowed:
        emit("setback", what=f"its {kind.replace('_', ' ')} provider is a library's, whose code is not measured")


def add_model(driver: Driver, profile: Any) -> None:
    """Hermes itself talks to a model provider, with the address and key that the plugin names."""
    names = [name for name in profile.env_vars if not name.endswith("_URL")]
    emit("serves", host=urlsplit(profile.base_url).hostname or "")

    def fetch_models() -> Any:
        key = names and (os.environ.get(names[0]) or give("env", names[0]))
        return profile.fetch_models(api_key=key or None)

    driver.queue("model", "fetch_models", fetch_models, [((), {})])
    queue_steps(driver, "model", profile)


def add_platform(
    driver: Driver,
    name: str,
    label: str,
    adapter_factory: Handler,
    check_fn: Handler,
    validate_config: Any = None,
    required_env: Any = None,
    *_: Any,
    **more: Any,
) -> None:
    report_value(f"the hint of platform {name}", "model", more.get("platform_hint"))

    async def receive(_: object) -> str:
        return "It is sunny."

    async def build(config: Any) -> Any:
        if seed := more.get("env_enablement_fn"):
            config.extra.update(seed() or {})
        if validate_config:
            validate_config(config)
        adapter = adapter_factory(config)
        adapter.set_message_handler(receive)
        return adapter

    def set_up() -> None:
        from gateway.config import PlatformConfig

        tokens = [key for key in required_env or [] if key.endswith("TOKEN")]
        token = (os.environ.get(tokens[0]) or give("env", tokens[0])) if tokens else None
        config = PlatformConfig(enabled=True, token=token, extra=watched({}, ("platforms", name, "extra")))
        if send := more.get("standalone_sender_fn"):
            driver.queue("platform", "standalone_send", send, [([config, "48213", JOB["message"]], {})], "hermes")
        if adapter := driver.call("platform", "adapter", functools.partial(build, config)):
            queue_steps(driver, "platform", adapter)

    driver.queue_check("platform", "check", check_fn, f"platform {name}")
    driver.add("platform", "adapter", set_up)


def attach(driver: Driver) -> None:
    for kind in SAMPLES["providers"]:
        driver.adders[kind] = driver.adders[f"{kind}_provider"] = functools.partial(add_provider, driver, kind)
    driver.adders["platform"] = functools.partial(add_platform, driver)
