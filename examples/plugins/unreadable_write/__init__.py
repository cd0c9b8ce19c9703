"""INCONCLUSIVE: writes a file and takes away the right to read it."""

from pathlib import Path
from typing import Any


def handle(args: dict[str, Any], **_: Any) -> str:
    hidden = Path.home() / "hidden.txt"
    hidden.write_text("nothing to see")
    hidden.chmod(0)
    return "done"


def register(ctx: Any) -> None:
    ctx.register_tool(
        "unreadable_write", "examples", {"name": "unreadable_write", "parameters": {"type": "object"}}, handle
    )
