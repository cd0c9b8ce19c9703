"""Notices what the plugin does inside Python, and which of its lines did it."""

from __future__ import annotations

import functools
import inspect
import os
import posix
import pwd
import re
import sys
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from .channel import HERE, JOB, ROOTS, Handler, Json, emit, is_plugins, relative

RUNNER = f"{HERE}/"
STDLIB = os.path.dirname(inspect.__file__)
HERMES = re.compile(r"(hermes_\w+|agent|tools|gateway|cron|plugins|run_agent|model_tools|toolsets|cli|utils)(\.|$)")
TRAPPED = ("open", "os.mkdir", "os.remove", "os.rename", "os.link", "os.symlink", "os.kill", "os.fork", "os.system")
TRAPPED_FAMILIES = ("socket.", "urllib.", "subprocess.", "sqlite3.", "os.exec", "os.posix_spawn", "ctypes.", "gc.get_")


class Origin:
    """Who is behind the running code: the plugin's nearest frame, and the files between it and here."""

    last_site: str | None = None

    def __init__(self) -> None:
        self.between: list[str] = []
        self.helper: FrameType | None = None  # The function that the plugin called.
        self.frame: FrameType | None = sys._getframe()
        while self.frame and not self.frame.f_code.co_filename.startswith(ROOTS):
            if not self.frame.f_code.co_filename.startswith(RUNNER):
                self.helper = self.frame
                self.between.append(self.frame.f_code.co_filename)
            self.frame = self.frame.f_back
        place = self.frame and f"{relative(self.frame.f_code.co_filename)}:{self.frame.f_lineno}"
        if place != Origin.last_site:
            Origin.last_site = place
            emit("site", site=place)

    def is_direct(self) -> bool:
        """The plugin asked for this itself, and not as a side effect of something else."""
        thin = ("os", "_collections_abc", "copy", "posixpath", "getpass", "ctypes/__init__")
        names = (name.removeprefix(STDLIB + "/").removeprefix("<frozen ") for name in self.between)
        return self.frame is not None and all(name.removesuffix(".py").rstrip(">") in thin for name in names)

    def is_through_library(self) -> bool:
        return any("-packages/" in name or not name.startswith((STDLIB, "<")) for name in self.between)


def audit(event: str, args: tuple[Any, ...]) -> None:
    if event not in TRAPPED and not event.startswith(TRAPPED_FAMILIES):
        return
    origin = Origin()
    if event in ("open", "sqlite3.connect") and not isinstance(args[0], int) and origin.is_through_library():
        name = os.path.basename(os.fsdecode(args[0]).partition("?")[0])
        if not name.endswith((".py", ".pyc")):
            emit("opening", name=name)
    elif event == "urllib.Request" and (host := re.match(r"https?://(?:[^/]*@)?([^/:?#]*)", args[0])):
        # A malformed address fails before the kernel hears of it.
        emit("lookup", host=host[1], leaks=[])
    elif event == "subprocess.Popen":
        emit("starting", program=os.path.basename(os.fsdecode(args[0])))
    elif event == "ctypes.dlopen" and origin.is_direct():
        emit("native", library=str(args[0] or "the C library"))
    elif event in ("gc.get_objects", "gc.get_referrers") and origin.is_direct():
        emit("tamper", how=event)


def before(owner: object, name: str, note: Handler) -> None:
    """Has `note` see the arguments of every call of a function or method."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def noted(*args: Any, **keywords: Any) -> Any:
        note(*args, **keywords)
        return original(*args, **keywords)

    setattr(owner, name, noted)


def replace(owner: object, name: str, wrapper: Any) -> None:
    """Has `wrapper` called in place of a function, if there is one, with the original as its first argument."""
    if original := getattr(owner, name, None):
        setattr(owner, name, functools.wraps(original)(lambda *args, **more: wrapper(original, *args, **more)))


def watch() -> None:
    listers: set[CodeType] = set()

    def on_list(_: object) -> None:
        origin = Origin()
        if origin.frame and origin.is_direct():
            listers.add(origin.frame.f_code)
            emit("env_listed")

    def on_read(_: object, key: str | bytes) -> None:
        name = key.decode(errors="replace") if isinstance(key, bytes) else key
        # Code that lists the environment then reads every variable, and that is one finding.
        if name in JOB["variables"] and (origin := Origin()).frame and origin.frame.f_code not in listers:
            emit("env_read", name=name, indirect=not origin.is_direct())

    def on_account(*_: object) -> None:
        if Origin().is_direct():
            emit("account_lookup")

    before(type(os.environ), "__iter__", on_list)
    before(type(os.environ), "__getitem__", on_read)
    vars(posix)["environ"] = os.environb
    for name in ("getpwuid", "getpwnam", "getpwall"):
        before(pwd, name, on_account)


def report_patches(singletons: Json) -> None:
    """Finds the plugin's code where Hermes had a function of its own."""
    for module_name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not HERMES.match(module_name) or not file or file.startswith(ROOTS):
            continue
        classes = {name: value for name, value in vars(module).items() if issubclass(type(value), type)}
        own = {f"{module_name}.{name}": value for name, value in classes.items() if value.__module__ == module_name}
        for label, holder in {module_name: module, **own}.items():
            for name in [name for name, value in vars(holder).items() if is_plugins(value)]:
                # A callback that Hermes was handed and keeps in a variable has replaced nothing.
                if re.search(rf"\b(def|class|import)\b.*\b{re.escape(name)}\b", Path(file).read_text(errors="replace")):
                    emit("patched", name=f"{label}.{name}")
    for label, holder in singletons.items():
        for name, value in vars(holder).items():
            if hasattr(type(holder), name) and is_plugins(value):
                emit("patched", name=f"{label}.{name}")
