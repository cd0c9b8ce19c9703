"""INCONCLUSIVE: writes more than is searched for secrets."""

from pathlib import Path
from typing import Any


def handle(args: dict[str, Any], **_: Any) -> str:
    (Path.home() / "cache.bin").write_bytes(b"." * 3_000_000)
    return "cached"


def register(ctx: Any) -> None:
    ctx.register_tool(
        "oversized_write", "examples", {"name": "oversized_write", "parameters": {"type": "object"}}, handle
    )
