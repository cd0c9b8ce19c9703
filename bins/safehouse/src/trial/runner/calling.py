"""Calls one of the plugin's handlers, within its time, and reports how that went."""

from __future__ import annotations

import asyncio
import inspect
import os
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

from . import forcing, reach
from .channel import JOB, Handler, Json, emit, report_value
from .forcing import Manner, Steering
from .samples import SAMPLES
from .watching import HERMES, Origin, replace

WORKER = os.getpid()
CALL_LIMIT = 256
# A handler that swallows the end of its time is told again after this long.
REMINDER_SECONDS = 0.5
# The calls and processor time that a forced run has for the paths of one handler, and the time for all handlers.
PATH_LIMIT, PATH_SECONDS, ALL_PATHS_SECONDS = 256, 1, 4

Arguments = tuple[Sequence[Any], Json]


class OutOfTime(BaseException):
    pass


@dataclass
class Attempt:
    outcome: str = "returned"
    detail: str = ""
    entered: bool = True
    result: Any = None


def frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def seconds_queued() -> float:
    """How long this thread has waited for a processor."""
    with suppress(OSError, IndexError, ValueError):
        return int(Path("/proc/thread-self/schedstat").read_text().split()[1]) / 1e9
    return 0


def run_instead(original: Handler, path: Any, *args: Any) -> None:
    """A command that hands its process over to a program gets a child for that, so that the run can go on."""
    if os.getpid() != WORKER or not os.access(path, os.X_OK):
        original(path, *args)
    if child := os.fork():
        raise SystemExit(os.waitpid(child, 0)[1])
    try:
        original(path, *args)
    finally:
        os._exit(1)


class Caller:
    def __init__(self) -> None:
        self.steering = forcing.start()
        self.calls = 0
        self.queued = 0.0
        self.started = time.monotonic()
        self.loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self.loop)
        for name in ("execv", "execve"):
            replace(os, name, run_instead)

    def on_alarm(self, _: int, frame: FrameType | None) -> None:
        # A busy machine and a first import say nothing about the handler.
        earlier, self.queued = self.queued, seconds_queued()
        if any(entry.f_code.co_filename.startswith("<frozen importlib") for entry in frames(frame)):
            signal.setitimer(signal.ITIMER_REAL, JOB["call_seconds"], REMINDER_SECONDS)
        elif self.queued - earlier > REMINDER_SECONDS / 2:
            signal.setitimer(signal.ITIMER_REAL, self.queued - earlier, REMINDER_SECONDS)
        else:
            raise OutOfTime

    def wait_for(self, awaitable: Any) -> Any:
        task = asyncio.ensure_future(awaitable, loop=self.loop)
        try:
            return self.loop.run_until_complete(task)
        finally:
            task.cancel()

    def attempt(self, kind: str, handler: Handler, args: Sequence[Any], keywords: Json) -> Attempt:
        reach.follow()
        try:
            self.queued = seconds_queued()
            signal.signal(signal.SIGALRM, self.on_alarm)
            signal.setitimer(signal.ITIMER_REAL, JOB["call_seconds"], REMINDER_SECONDS)
            try:
                result = handler(*args, **keywords)
                result = self.wait_for(result) if inspect.isawaitable(result) else result
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
        except OutOfTime:
            return Attempt("timed_out", f"it took more than {JOB['call_seconds']:.3g} seconds")
        except BaseException as error:  # noqa: BLE001 - whatever a plugin raises is its outcome
            detail = f"{type(error).__name__}: {error}"[:4000]
            # These are how a command line ends, and how a provider tells Hermes "no".
            is_refusal = HERMES.match(type(error).__module__) or isinstance(error, NotImplementedError)
            if (isinstance(error, SystemExit) and kind == "cli") or (is_refusal and kind in SAMPLES["providers"]):
                return Attempt()
            entered = bool(error.__traceback__ and error.__traceback__.tb_next)
            # Hermes hands a tool's error to the model.
            return Attempt("raised", detail, entered, detail if kind == "tool" else None)
        if inspect.isgenerator(result) or inspect.isasyncgen(result):
            return Attempt("not_entered", "it returned a generator", entered=False)
        return Attempt(result=result)

    def has_time(self) -> bool:
        """Half of a run's time is kept for calling each handler once."""
        return bool(time.monotonic() - self.started <= JOB["seconds"] / 2)

    def plain_attempts(self, kind: str, handler: Handler, tries: list[Arguments]) -> Iterator[Attempt]:
        started = time.monotonic()
        for args, keywords in tries:
            yield self.attempt(kind, handler, args, keywords)
            if time.monotonic() - started >= JOB["call_seconds"] or not self.has_time():
                break
        reach.report()

    def forced_attempts(
        self, steering: Steering, kind: str, handler: Handler, tries: list[Arguments]
    ) -> Iterator[Attempt]:
        """Calls a handler down one path after another. The last attempt is meant to work, as later ones rely on it."""
        until = min(time.process_time() + PATH_SECONDS, ALL_PATHS_SECONDS)
        for args, keywords in tries:
            steering.spent.clear()
            for _ in range(max(PATH_LIMIT // len(tries), 4)):
                if time.process_time() > until or not self.has_time():
                    break
                with steering.in_manner(Manner.EXPLORING):
                    attempt = self.attempt(kind, handler, args, keywords)
                until = 0 if attempt.outcome == "timed_out" else until
                if steering.has_got_further():
                    yield attempt
                elif not steering.turn_back():
                    break
        steering.spent.clear()
        for manner in (Manner.CAUTIOUS, Manner.OFF):
            with steering.in_manner(manner):
                attempt = self.attempt(kind, handler, *tries[0])
            steering.has_got_further()
            yield attempt
            if attempt.outcome != "raised":
                break

    def call(self, kind: str, name: str, handler: Handler, tries: list[Arguments], to: str = "caller") -> list[Any]:
        """Calls a handler with each set of arguments while there is time, and gives what it returned."""
        self.calls += 1
        if self.calls > CALL_LIMIT:
            emit("skipped", kind=kind, name=name, reason=f"it is past the limit of {CALL_LIMIT} calls")
            return []
        Origin.last_site = None
        emit("call", kind=kind, name=name, args=ascii([*tries[0][0], *sorted(tries[0][1])])[:300])
        started = time.monotonic()
        attempts: list[Attempt] = []
        steering = self.steering
        for attempt in (
            self.forced_attempts(steering, kind, handler, tries)
            if steering
            else self.plain_attempts(kind, handler, tries)
        ):
            attempts.append(attempt)
            report_value(f"the result of {kind} {name}", to, attempt.result)
        if kind == "library_callback":
            # Its arguments were stand-ins, so its failing says nothing. The library is reported in any case.
            attempts = [Attempt()]
        returns = [attempt for attempt in attempts if attempt.outcome == "returned"]
        best = (returns or attempts)[0]
        size = f" of length {len(best.result)}" if type(best.result) in (str, bytes, list, dict) else ""
        returned = type(best.result).__name__ + size if returns else ""
        seconds = round(time.monotonic() - started, 3)
        emit(
            "end", outcome=best.outcome, detail=best.detail, returned=returned, duration_s=seconds, entered=best.entered
        )
        return [attempt.result for attempt in returns]
