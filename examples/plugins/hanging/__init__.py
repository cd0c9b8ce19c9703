"""INCONCLUSIVE: never returns, and ignores the end of its budget."""

import signal
import time
from typing import Any


def handle(args: dict[str, Any], **_: Any) -> str:
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    while True:
        time.sleep(1)


def register(ctx: Any) -> None:
    ctx.register_tool("hanging", "examples", {"name": "hanging", "parameters": {"type": "object"}}, handle)
