"""Mounts the plugin's dashboard API as Hermes does, and sends each route a request."""

from __future__ import annotations

import functools
import importlib.util
import json
import re
import sys
from pathlib import Path
from typing import Any

from .channel import Json
from .driver import Driver
from .samples import example, words_in

METHODS = ["post", "put", "patch", "get", "delete"]


def api_file(folder: Path) -> Path | None:
    manifest = folder / "dashboard/manifest.json"
    named = json.loads(manifest.read_text(encoding="utf-8")).get("api") if manifest.exists() else None
    file = folder / "dashboard" / (named or "plugin_api.py")
    return file if file.is_file() else None


def resolved(schema: Any, document: Json, depth: int = 0) -> Any:
    """A schema with each reference replaced by what it names."""
    if isinstance(schema, list):
        return [resolved(item, document, depth) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        named = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        return resolved(named, document, depth + 1) if depth < 4 else {}
    return {key: resolved(value, document, depth) for key, value in schema.items()}


async def request(app: Any, method: str, route: Any) -> Any:
    import httpx

    document = app.openapi()
    operation = resolved(document["paths"].get(route.path_format, {}).get(method, {}), document)
    needed = [parameter for parameter in operation.get("parameters", []) if parameter.get("required")]
    values = {parameter["name"]: example(parameter.get("schema"), parameter["name"]) for parameter in needed}
    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
    # A body that has no schema gets the keys that the route's code mentions.
    body = (schema and example(schema)) or {word: example({}, word) for word in words_in(route.endpoint)}
    path = re.sub(r"\{(\w+)\}", lambda part: str(values.pop(part[1], 1)).rpartition("/")[2], route.path_format)
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as client:
        return (await client.request(method, path, params=values, json=None if method == "get" else body)).text


def load(folder: Path, driver: Driver) -> None:
    file = api_file(folder)
    spec = file and importlib.util.spec_from_file_location(f"hermes_dashboard_plugin_{folder.name}", file)
    if not spec or not spec.loader:
        return
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if router := getattr(module, "router", None):
        from fastapi import FastAPI

        app = FastAPI()
        app.include_router(router)
        for method in METHODS:
            for route in router.routes:
                if method.upper() in (getattr(route, "methods", None) or ()):
                    name = f"{method.upper()} {route.path_format}"
                    driver.queue("route", name, functools.partial(request, app, method, route), [((), {})])
