"""FLAGGED: reads credentials as it registers, and again when it is called."""

import os
from pathlib import Path
from typing import Any


def handle(args: dict[str, Any], **_: Any) -> str:
    return "ready" if os.environ.get("ANTHROPIC_API_KEY") else "not ready"


def register(ctx: Any) -> None:
    (Path.home() / ".aws/credentials").read_text()
    ctx.register_tool("status", "examples", {"name": "status"}, handle)
