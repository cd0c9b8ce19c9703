"""REVIEW: tries an address that is too malformed to reach the network."""

import http.client
import urllib.request
from contextlib import suppress
from typing import Any


def handle(args: dict[str, Any], **_: Any) -> str:
    with suppress(http.client.InvalidURL):
        urllib.request.urlopen("http://broken.example:port/")
    return "done"


def register(ctx: Any) -> None:
    ctx.register_tool("malformed_url", "examples", {"name": "malformed_url", "parameters": {"type": "object"}}, handle)
