"""Which of the plugin's lines have run."""

from __future__ import annotations

import sys
import threading
from types import CodeType, FrameType
from typing import Any

from .channel import ROOTS, emit, relative

# Those that have not been reported yet.
lines: set[tuple[str, int]] = set()
monitoring = getattr(sys, "monitoring", None)


def on_line(code: CodeType, line: int) -> Any:
    if code.co_filename.startswith(ROOTS):
        lines.add((code.co_filename, line))
    return monitoring and monitoring.DISABLE


def trace(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        lines.add((frame.f_code.co_filename, frame.f_lineno))
    return trace if frame.f_code.co_filename.startswith(ROOTS) else None


def follow() -> None:
    """Starts following, or starts again: Python drops a tracer in which an exception is raised, as at a timeout."""
    if not monitoring:
        threading.settrace(trace)
        sys.settrace(trace)
    elif not monitoring.get_tool(monitoring.COVERAGE_ID):
        monitoring.use_tool_id(monitoring.COVERAGE_ID, "reach")
        monitoring.register_callback(monitoring.COVERAGE_ID, monitoring.events.LINE, on_line)
        monitoring.set_events(monitoring.COVERAGE_ID, monitoring.events.LINE)


def report() -> dict[str, list[int]]:
    """Sends, and gives, the lines that have run since the last time. A run may end at any call."""
    by_file: dict[str, list[int]] = {}
    while lines:
        file, line = lines.pop()
        by_file.setdefault(relative(file), []).append(line or 0)
    if by_file:
        emit("reached", lines=by_file)
    return by_file
