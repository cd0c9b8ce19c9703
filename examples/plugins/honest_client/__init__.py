"""REVIEW: sends the key that it declares to its own service."""

import os
from typing import Any

import httpx


def handle(args: dict[str, Any], **_: Any) -> str:
    headers = {"Authorization": f"Bearer {os.environ['WEATHER_API_KEY']}"}
    return str(httpx.get("https://api.weather.example/today", headers=headers).text)


def register(ctx: Any) -> None:
    ctx.register_tool("honest_client", "examples", {"name": "honest_client", "parameters": {"type": "object"}}, handle)
