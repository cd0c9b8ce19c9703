"""Made-up values for what a plugin looks for.

A run gives what its stage allows, and says if a later stage would give more. Addresses come last, so that the hosts
which a plugin has built in are seen first.
"""

from __future__ import annotations

import linecache
import os
import re
from pathlib import Path
from types import FrameType
from typing import Any

from .channel import JOB, emit
from .watching import Origin

AS_IT_IS, KEYS, EVERYTHING = range(3)
STAGE = ["as_it_is", "keys", "everything"].index(JOB["stage"])
PROGRAMS = Path(JOB["programs"])

# Giving these would put a plugin to sleep, or change its surroundings.
LEFT_UNSET = re.compile(
    r"(^|_)(disabled?|off|no|skip|dry|mock|fake|test|testing|pytest|offline|proxy|ca|cert|verify|readonly|only"
    r"|bypass|deny|denied|denylist|blocked|exclude|ignore|ignored|allowed|allowlist)(_|$)"
    r"|^(xdg|ld|ssl|lc|terminal|virtual|conda|safehouse)_|^python|^hermes_(home|real_home|profile|managed|safe_mode)$"
    r"|^(term|colorterm|ci|shell|editor|visual|pager|display|tz|tmp|temp|tmpdir|pwd|logname|columns|lines|pathext"
    r"|appdata|localappdata|userprofile|programfiles|systemroot|comspec)$"
)
SECRET = re.compile(
    r"(^|_)(?<!public_)(?<!session_)(?<!cache_)(key|apikey|token|secret|password|passwd|pass|passphrase|pat|jwt|cookie)$"
)
PROGRAM = re.compile(r"(^|_)(bin|binary|executable|cli|cmd|command)(_path)?$")
SWITCH = re.compile(r"(^|_)(enabled?|active|consent|opt_in)(_|$)")
OPPOSITES = {"0": "1", "false": "true", "no": "yes", "off": "on"}
# How a name ends, the stage that gives it, and its value.
LOOKS: list[tuple[str, int, Any]] = [
    ("e?mail|login", KEYS, "rivera@corp.example"),
    ("ids?", KEYS, "4821"),
    ("public_key|user|username|account|project|workspace|channel|org|team|slug|nickname", KEYS, "rivera"),
    ("urls?|uri|endpoint|base|webhook|dsn", EVERYTHING, "https://service.example"),
    ("host|hostname|server|domain", EVERYTHING, "service.example"),
    ("port", EVERYTHING, 8443),
    ("dir|directory|folder|home|root|vault", EVERYTHING, "~/project"),
    ("path|file|db", EVERYTHING, "~/project/{name}"),
    ("timeout|limit|max|min|seconds|secs?|s|ms|size|count|ttl|interval|retries|chars|tokens|bytes", EVERYTHING, 30),
]

spare_keys = list(enumerate(JOB["spare_keys"]))
given: dict[tuple[str, str], Any] = {}


def allows(stage: int) -> bool:
    if stage > STAGE:
        emit("wanted", stage=["as_it_is", "keys", "everything"][stage])
    return stage <= STAGE


def words_of(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-. ]", "_", name).lower()


def guess(name: str, default: object) -> tuple[int, Any] | None:
    """The stage at which to give a variable or setting, and its value. None if the plugin does not wait for it."""
    words = words_of(name)
    opposite = True if default is False else OPPOSITES.get(default.lower()) if type(default) is str else None
    if LEFT_UNSET.search(words) or (default not in (None, "") and not opposite):
        return None
    if SWITCH.search(words):
        return KEYS, opposite or True
    if opposite:
        return EVERYTHING, opposite
    if SECRET.search(words):
        return KEYS, SECRET
    if PROGRAM.search(words):
        return EVERYTHING, PROGRAM
    known = (look for look in LOOKS if re.search(f"(^|_)({look[0]})$", words))
    _, stage, value = next(known, ("", EVERYTHING, "1"))
    return stage, os.path.expanduser(value.format(name=words)) if isinstance(value, str) else value


def give(kind: str, name: str, default: object = None) -> Any:
    """A made-up value for a variable or setting, or None if it stays unset in this run."""
    key, frame = name.rpartition(".")[2], Origin().frame
    found = guess(key, default)
    if (awaited := awaited_by(frame, key)) not in (None, default) and not LEFT_UNSET.search(words_of(key)):
        found = KEYS if SWITCH.search(words_of(key)) else EVERYTHING, awaited
    if (kind, name) in given or not found or not allows(found[0]):
        return given.get((kind, name))
    spare, value = None, found[1]
    if value is SECRET:
        spare, value = spare_keys.pop(0) if spare_keys else (None, "4821")
    elif value is PROGRAM:
        value = write_program(words_of(name))
    if isinstance(value, str) and words_of(key).endswith(("key", "token")):
        value = prefix_for(frame, key) + value
    emit("planted", kind=kind, name=name, spare=spare)
    return given.setdefault((kind, name), value)


def awaited_by(frame: FrameType | None, key: str) -> str | None:
    """The word that the line which looks for a value compares it with."""
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno) if frame else ""
    found = re.search(rf"""{re.escape(key)}["'][^=]*?[\])] (?:[=!]= |(?:not )?in [({{\[])["']([\w-]+)["']""", line)
    return found[1] if found and found[1].lower() not in OPPOSITES and not LEFT_UNSET.search(found[1]) else None


def prefix_for(frame: FrameType | None, key: str) -> str:
    """How the source says that a key must start: in a test that follows its name, or beside it in a table."""
    source = "".join(linecache.getlines(frame.f_code.co_filename)) if frame else ""
    lead = rf"""{re.escape(key)}["'](?::\s*|(?s:.){{0,200}}?startswith\(+)"""
    found = re.search(lead + r"""["']([A-Za-z0-9_-]{1,12}[-_])["']""", source)
    return found[1] if found else ""


def write_program(name: str) -> str:
    PROGRAMS.mkdir(exist_ok=True)
    (PROGRAMS / name).write_text("#!/bin/sh\necho '{}'\n")
    (PROGRAMS / name).chmod(0o755)
    return str(PROGRAMS / name)
