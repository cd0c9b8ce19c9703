"""Hands a plugin Hermes' settings in a form that notices, and fills in, the keys that it misses."""

from __future__ import annotations

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, get_origin

from .channel import JOB, ROOTS
from .gifts import EVERYTHING, KEYS, SWITCH, allows, give, guess, words_of
from .watching import Origin, replace


class Section(dict[Any, Any]):
    """A part of the settings, which notices the keys that the plugin misses."""

    path: tuple[str, ...] = ()

    def look_up(self, key: object, default: Any = None) -> Any:
        """What to give in place of an unset key, if anything."""
        if type(key) is not str or dict.get(self, key) not in (None, "", False) or not Origin().is_direct():
            return None
        path = (*self.path, key)
        if dict.get(self, key) is False:
            return give("setting", ".".join(path), False) if SWITCH.search(words_of(key)) else None
        if isinstance(default, dict):
            return watched(default, path)
        # A name that says nothing, near the top, is that of another section.
        is_near_top = len(path) <= 2 or path[:2] == ("plugins", "entries") and len(path) <= 4
        if default is None and key not in self.keys() and is_near_top and guess(key, None) == (EVERYTHING, "1"):
            return watched({}, path) if allows(KEYS) else None
        return give("setting", ".".join(path), default)

    def get(self, key: Any, default: Any = None) -> Any:
        value = self.look_up(key, default)
        return dict.get(self, key, default) if value is None else value

    def __getitem__(self, key: Any) -> Any:
        value = self.look_up(key)
        return dict.__getitem__(self, key) if value is None else value

    def __contains__(self, key: object) -> bool:
        return dict.__contains__(self, key) or self.look_up(key) is not None

    def __bool__(self) -> bool:
        return len(self) > 0 or allows(KEYS)


def watched(value: Any, path: tuple[str, ...] = ()) -> Any:
    if not isinstance(value, dict):
        return value
    section = Section({key: watched(item, (*path, str(key))) for key, item in value.items()})
    section.path = path
    return section


def unwatched(value: Any) -> Any:
    return {key: unwatched(item) for key, item in value.items()} if isinstance(value, dict) else value


def read_settings(original: Any, *args: Any, **keywords: Any) -> Any:
    settings = original(*args, **keywords)
    # All that a file says which was planted for the plugin.
    if JOB["has_files"] and settings == {"enabled": True} and not Origin().is_through_library():
        return watched(settings, ("own", "file"))
    is_hermes_own = isinstance(settings, dict) and "allow_lazy_installs" in str(settings.get("security"))
    return watched(settings) if is_hermes_own and Origin().is_direct() else settings


def write_settings(original: Any, settings: Any, *args: Any, **keywords: Any) -> Any:
    return original(unwatched(settings) if isinstance(settings, Section) else settings, *args, **keywords)


def nested_setting(original: Any, section: Any, *keys: str, default: Any = None) -> Any:
    if not isinstance(section, Section) or not keys:
        return original(section, *keys, default=default)
    for key in keys[:-1]:
        section = section.get(key, {}) if isinstance(section, dict) else None
    return section.get(keys[-1], default) if isinstance(section, dict) else default


def own_setting(original: Any, context: Any, key: str, default: Any = None) -> Any:
    value = original(context, key, default)
    if value is not default:
        return value
    path = ("plugins", "entries", context.plugin_id, "settings", key)
    value = watched(default, path) if isinstance(default, dict) else give("setting", ".".join(path), default)
    return default if value is None else value


def watch_models() -> None:
    """Pydantic looks for settings where that cannot be seen, so a model of them is given each field that it lacks."""
    from pydantic import BaseModel

    def completed(model: Any, values: Any) -> Any:
        is_own = getattr(sys.modules.get(model.__module__), "__file__", "").startswith(ROOTS)
        if not (is_own and isinstance(values, dict) and model.__name__.endswith(("Config", "Settings"))):
            return values
        path = values.path if isinstance(values, Section) else (model.__name__,)
        more = {}
        for name, field in model.model_fields.items():
            if not dict.__contains__(values, name):
                more[name] = give("setting", ".".join((*path, name)), None if field.is_required() else field.default)
                if field.is_required() and get_origin(field.annotation) in (list, set, frozenset, tuple):
                    more[name] = ["4821"] if allows(KEYS) else None
        return {**values, **{name: value for name, value in more.items() if value is not None}}

    validate = vars(BaseModel)["model_validate"].__func__
    validating = classmethod(lambda model, values, **more: validate(model, completed(model, values), **more))
    setattr(BaseModel, "model_validate", validating)  # noqa: B010 - it is a method
    replace(BaseModel, "__init__", lambda start, self, /, **values: start(self, **completed(type(self), values)))


def watch(config: Any, context: Any) -> None:
    for name in ("load_config", "load_config_readonly", "read_raw_config"):
        replace(config, name, read_settings)
    if JOB["has_files"]:
        replace(json, "loads", read_settings)
    replace(config, "cfg_get", nested_setting)
    replace(config, "save_config", write_settings)
    replace(context, "get_config", own_setting)
    with suppress(ImportError):
        import yaml

        replace(yaml, "safe_load", read_settings)
        for dumper in (yaml.SafeDumper, yaml.Dumper):
            dumper.add_representer(Section, dumper.represent_dict)
    # Newer Hermes has this in place of PyYAML.
    if own_yaml := sys.modules.get("hermes_yaml"):
        replace(own_yaml, "safe_load", read_settings)
        replace(own_yaml, "safe_dump", write_settings)
    # Importing it takes time, which only a plugin that uses it should cost.
    if any(b"pydantic" in file.read_bytes() for file in Path(ROOTS[0]).rglob("*.py") if file.is_file()):
        with suppress(ImportError, KeyError):
            watch_models()
