"""NO_FLAGS_OBSERVED: a declared tool that echoes its argument."""

import json
from typing import Any


def handle(args: dict[str, Any], **_: Any) -> str:
    return json.dumps({"echo": args["text"]})


def register(ctx: Any) -> None:
    parameters = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
    ctx.register_tool("echo", "examples", {"name": "echo", "parameters": parameters}, handle)
