"""Wakes a plugin that waits: it is given each variable, setting, program and library at the moment that it looks.

A file that it misses is reported, and is there when a later run starts.
"""

from __future__ import annotations

import builtins
import functools
import getpass
import itertools
import os
import re
import shutil
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any

from . import settings, stand_in
from .channel import emit
from .gifts import KEYS, LEFT_UNSET, PROGRAMS, allows, give, words_of, write_program
from .watching import HERMES, Origin, before, replace

ANSWER_LIMIT = 50
# A made-up one of these would break the plugin, or tell it to stop.
LEFT_MISSING = re.compile(
    r"(^|_)(py|pyc|so|db|sqlite3?|wal|lock|pid|sock|log|tmp|bak|git|mp[34]|wav|png|jpe?g|paused?|stop|kill)$"
)
PLACES = (os.environ["HOME"] + "/", "/tmp/")

libraries: set[str] = set()

# Variables


def on_variable(environment: Any, name: object) -> None:
    if type(name) is not str or not re.fullmatch(r"\w+", name, re.ASCII) or name.encode() in environment._data:
        return
    origin = Origin()
    if not origin.frame:
        return
    # A library reads many variables for itself. The plugin waits only for one whose name it has passed on.
    arguments = dict(origin.helper.f_locals) if origin.helper else {"key": name}
    is_named = any(value is name for value in arguments.values())
    if is_named and not (origin.helper and origin.helper.f_code.co_name in ("pop", "setdefault", "<module>")):
        value = give("env", name, arguments.get("default"))
        if value is True:
            value = "true" if "true" in origin.frame.f_code.co_consts else "1"
        if value is not None:
            environment[name] = str(value)


# Programs


def on_program(name: object = None, *_: object, **__: object) -> None:
    if type(name) is not str or not re.fullmatch(r"\w[\w.+-]*", name, re.ASCII):
        return
    if not any(os.path.exists(f"{folder}/{name}") for folder in os.get_exec_path()):
        origin = Origin()
        if origin.frame and not origin.is_through_library() and allows(KEYS):
            write_program(name)
            emit("planted", kind="program", name=name, spare=None)


def on_audit(event: str, args: tuple[Any, ...]) -> None:
    if event == "subprocess.Popen":
        on_program(args[0])
    elif event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR):
        on_file(False, args[0])


# Files


def on_file(is_folder: bool | None, path: object = None, *_: object, **__: object) -> None:
    if not isinstance(path, (str, Path)) or "\0" in str(path):
        return
    whole = os.path.abspath(path)
    if not whole.startswith(PLACES) or whole.startswith(str(PROGRAMS)) or os.access(whole, os.F_OK):
        return
    name = os.path.basename(whole)
    if LEFT_MISSING.search(words_of(name)) or LEFT_UNSET.search(words_of(name)):
        return
    origin = Origin()
    if origin.frame and all("pathlib" in file for file in origin.between):
        emit("missing_file", path=whole, is_folder="." not in name if is_folder is None else is_folder)


def watch_files() -> None:
    for function, method, is_folder in (
        ("exists", "exists", None),
        ("isfile", "is_file", False),
        ("isdir", "is_dir", True),
    ):
        before(os.path, function, functools.partial(on_file, is_folder))
        before(Path, method, functools.partial(on_file, is_folder))


# Libraries


class LastFinder:
    """Python asks this for a module when nothing else has it."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] in libraries:
            return stand_in.spec_of(name)
        if "." in name or name in sys.stdlib_module_names or HERMES.match(name):
            return None
        origin = Origin()
        helpers = [file for file in origin.between if "importlib" not in file]
        # One of Hermes' functions may import it for the plugin.
        is_on_behalf = len(helpers) == 1 and origin.helper and origin.helper.f_code.co_name.startswith("import_")
        if not origin.frame or (helpers and not is_on_behalf):
            return None
        emit("missing", module=name)
        if not allows(KEYS):
            return None
        libraries.add(name)
        emit("planted", kind="library", name=name, spare=None)
        return stand_in.spec_of(name)


def ensure_installed(original: Any, *args: Any, **keywords: Any) -> Any:
    """Hermes would install a library here. With that passed over, the import that follows is seen."""
    return None if Origin().frame else original(*args, **keywords)


# Questions

answers = itertools.count()


def answer(prompt: object = "", *_: object, **__: object) -> str:
    if next(answers) >= ANSWER_LIMIT:
        raise EOFError("it keeps asking for keyboard input")
    return "y" if "y/n" in str(prompt).lower() else "1"


def watch(config: Any, context: Any) -> None:
    before(type(os.environ), "__getitem__", on_variable)
    settings.watch(config, context)
    before(shutil, "which", on_program)
    watch_files()
    sys.addaudithook(on_audit)
    sys.meta_path.append(LastFinder())
    with suppress(ImportError):
        from tools import lazy_deps

        replace(lazy_deps, "ensure", ensure_installed)
    vars(builtins)["input"] = vars(getpass)["getpass"] = answer
