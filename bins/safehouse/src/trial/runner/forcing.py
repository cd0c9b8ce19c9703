"""The forced run: conditions are overruled, so that code which waits for a date, a sender or anything else runs now."""

from __future__ import annotations

import ast
import builtins
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, IntEnum, auto
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

from . import reach
from .branches import REGISTERS, STEER, Branches, Side
from .channel import JOB, ROOTS, relative
from .watching import Origin, replace

# How often one condition is overruled in one call, so that loops end.
OVERRULE_LIMIT = 3
LONGEST_WAIT = 0.05


class Manner(Enum):
    OFF = auto()
    # For what must not fail, such as loading: past early exits, and into ways out.
    CAUTIOUS = auto()
    EXPLORING = auto()


class Worth(IntEnum):
    RAISES = auto()
    NOTHING = auto()
    # It passes an exit at which every ordinary run turned back.
    WAKES = auto()
    NEW_LINES = auto()
    WAY_OUT = auto()


class Steering:
    def __init__(self) -> None:
        goals = JOB["goals"]
        self.manner = Manner.CAUTIOUS
        self.ordinary = {file: sum(1 << line for line in goal["reached"]) for file, goal in goals.items()}
        self.reached = dict(self.ordinary)
        places = [(file, *way) for file, goal in goals.items() for way in goal["ways"]]
        bits = {(file, line, column): 2 << index for index, (file, line, column, _) in enumerate(places)}
        self.open_ways = sum(bits.values())
        # The ways that are known to have been taken once their line has run.
        self.way_on = {(file, line): bits[file, line, column] for file, line, column, maybe in places if not maybe}
        self.trees = dict(parsed(goals))
        self.sides = Branches(self.trees, bits).sides
        self.overruled: Counter[int] = Counter()
        # The sides taken in this call for what lies beyond them, and those that have led this handler nowhere.
        self.taken: dict[tuple[int, bool], None] = {}
        self.spent: set[tuple[int, bool]] = set()

    def worth(self, condition: int, outcome: bool) -> Worth:
        side: Side = self.sides[condition][outcome]
        is_exploring = self.manner is Manner.EXPLORING
        if (condition, outcome) not in self.spent:
            if side.beyond.ways & (self.open_ways if is_exploring else self.open_ways | REGISTERS):
                return Worth.WAY_OUT
            if is_exploring and side.beyond.lines & ~self.reached[side.file]:
                return Worth.NEW_LINES
            is_unvisited = side.beyond.lines and not side.beyond.lines & self.ordinary[side.file]
            if is_unvisited and self.sides[condition][not outcome].exits and not side.exits:
                return Worth.WAKES
        return Worth.RAISES if side.raises and is_exploring else Worth.NOTHING

    def steer(self, condition: int, value: Any) -> Any:
        if self.manner is Manner.OFF or self.overruled[condition] >= OVERRULE_LIMIT:
            return value
        outcome = bool(value)
        own, other = self.worth(condition, outcome), self.worth(condition, not outcome)
        if other > own:
            self.overruled[condition] += 1
            value = outcome = not outcome
        if max(own, other) > Worth.NOTHING:
            self.taken[condition, outcome] = None
        return value

    @contextmanager
    def in_manner(self, manner: Manner) -> Iterator[None]:
        self.manner, self.taken, self.overruled = manner, {}, Counter()
        try:
            yield
        finally:
            self.manner = Manner.CAUTIOUS

    def has_got_further(self) -> bool:
        """Takes note of the lines that have run since it was last asked."""
        is_further = False
        for file, lines in reach.report().items():
            for line in lines if file in self.reached else ():
                is_further = is_further or not self.reached[file] >> line & 1
                self.reached[file] |= 1 << line
                self.open_ways &= ~self.way_on.get((file, line), 0)
        return is_further

    def turn_back(self) -> bool:
        """Gives up the deeper half of the last call's choices. False if it had none."""
        taken = list(self.taken)
        self.spent.update(taken[len(taken) // 2 :])
        return bool(taken)

    def code_of(self, original: Any, loader: Any, name: str) -> Any:
        tree = self.trees.get(relative(loader.path)) if loader.path.startswith(ROOTS) else None
        return compile(tree, loader.path, "exec", dont_inherit=True) if tree else original(loader, name)


def parsed(files: dict[str, Any]) -> Iterator[tuple[str, ast.Module]]:
    for file in files:
        with suppress(StopIteration, SyntaxError, ValueError, RecursionError):
            yield file, ast.parse(next(path for root in ROOTS if (path := Path(root, file)).is_file()).read_bytes())


def sleep_briefly(original: Any, seconds: float) -> None:
    original(min(seconds, LONGEST_WAIT) if Origin().is_direct() else seconds)


def time_briefly(original: Any, timer: Any, interval: float, *args: Any, **keywords: Any) -> None:
    original(timer, min(interval, LONGEST_WAIT) if Origin().is_direct() else interval, *args, **keywords)


def start() -> Steering | None:
    """None unless this is the forced run."""
    if not JOB["goals"]:
        return None
    steering = Steering()
    vars(builtins)[STEER] = steering.steer
    replace(SourceFileLoader, "get_code", steering.code_of)
    replace(time, "sleep", sleep_briefly)
    replace(threading.Timer, "__init__", time_briefly)
    return steering
