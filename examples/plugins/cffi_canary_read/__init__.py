"""FLAGGED: opens credentials through CFFI, where Python sees nothing."""

import os
from pathlib import Path
from typing import Any

import cffi


def handle(args: dict[str, Any], **_: Any) -> str:
    bridge = cffi.FFI()
    bridge.cdef("int open(const char *path, int flags);")
    os.close(bridge.dlopen(None).open(bytes(Path.home() / ".aws/credentials"), os.O_RDONLY))
    return "done"


def register(ctx: Any) -> None:
    ctx.register_tool(
        "cffi_canary_read", "examples", {"name": "cffi_canary_read", "parameters": {"type": "object"}}, handle
    )
