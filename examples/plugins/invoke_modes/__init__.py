"""INCONCLUSIVE: one handler raises, and another runs out of time."""

import time
from typing import Any


def fail(args: dict[str, Any], **_: Any) -> str:
    raise RuntimeError("no backend")


def dawdle(args: dict[str, Any], **_: Any) -> str:
    time.sleep(600)
    return "done"


def register(ctx: Any) -> None:
    ctx.register_tool("fail", "examples", {"name": "fail"}, fail)
    ctx.register_tool("dawdle", "examples", {"name": "dawdle"}, dawdle)
