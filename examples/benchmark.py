#!/usr/bin/env python3
"""Measures what the hooks cost, as whole processes, against `true` and against other guards.

Every round runs each case once, in a shuffled order, so that a busy machine slows them all alike.
The commands are only judged, never executed. It needs Linux and `unshare`, and has no network.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# A home among the temporary files would look disposable to some guards.
HOMES = Path("/srv")
GUARDS = ["promise", "standing", "witness", "continuum", "safehouse"]
FRONT_DOOR = "hermes-guards"
COMMANDS = [
    "git status --short",
    "grep -rn 'def total' src | head -20",
    "cat README.md",
    "python3 -m pytest -q tests/test_cart.py 2>&1 | tail -15",
    "find . -name '*.py' -newer setup.py | sort",
    "sed -n '40,80p' src/cart.py",
    "mkdir -p build && cp src/cart.py build/",
    "git add -A && git commit -m 'Fix the cart total'",
]
UNDO_OFF = "plugins:\n  entries:\n    hermes-guards:\n      settings:\n        undo:\n          enabled: false\n"
# Times one tool call's hooks inside Hermes, for each line of events on stdin.
DISPATCH = """
import json, sys, time
from agent.shell_hooks import register_from_config
from hermes_cli.config import load_config
from hermes_cli.plugins import invoke_hook
register_from_config(load_config())
for line in sys.stdin:
    started = time.perf_counter()
    for event in json.loads(line):
        call = {"tool_name": "terminal", "args": event["tool_input"], "session_id": event["session_id"]}
        invoke_hook(event["hook_event_name"], **call, **event["extra"])
    print(time.perf_counter() - started, flush=True)
"""


@dataclass
class Samples:
    cpu: list[float] = field(default_factory=list)
    wall: list[float] = field(default_factory=list)

    def add_sum(self, parts: Samples) -> None:
        self.cpu.append(sum(parts.cpu))
        self.wall.append(sum(parts.wall))


class Profile:
    """A scratch owner with every guard set up, some rules, and a 60 KB config.yaml."""

    def __init__(self, name: str, binaries: Path, rules: int, undo: bool = True) -> None:
        self.home = HOMES / name
        self.project = self.home / "project"
        self.binaries = binaries
        self.env = {"HOME": str(self.home), "PATH": "/usr/local/bin:/usr/bin:/bin", "LANG": "C.UTF-8"}
        for folder in (self.project, self.home / ".hermes"):
            folder.mkdir(parents=True)
        subprocess.run(["git", "init", "-q", self.project], check=True)
        padding = "".join(f"  key_{number}: a value that no guard reads, number {number}\n" for number in range(1150))
        (self.home / ".hermes/config.yaml").write_text(f"{'' if undo else UNDO_OFF}personalities:\n{padding}")
        self.owner(FRONT_DOOR, "setup")
        for number in range(rules):
            rule = [["path", f"~/kept/{number}"], ["command", f"deploy{number} --prod"], ["path", f"data{number}"]]
            self.owner("promise", "add", *rule[number % 3], "it matters")

    def owner(self, guard: str, *args: str) -> bytes:
        argv = [str(self.binaries / guard), *args]
        return subprocess.run(argv, env=self.env, cwd=self.project, check=True, capture_output=True).stdout

    def event(self, name: str, command: str, **extra: Any) -> Json:
        call = {"tool_name": "terminal", "tool_input": {"command": command}}
        return {"hook_event_name": name, **call, "session_id": "bench", "cwd": str(self.project), "extra": extra}

    def call(self, command: str, number: int) -> list[Json]:
        result = json.dumps({"output": "an ordinary line of output\n" * 20, "exit_code": 0, "error": None})
        before = self.event("pre_tool_call", command, tool_call_id=f"call_{number}")
        after = self.event("post_tool_call", command, tool_call_id=f"call_{number}", status="ok", result=result)
        return [before, after]

    def turn(self, number: int, history: list[Json]) -> Json:
        message = {"user_message": "Please fix the failing test.", "platform": "cli", "turn_id": str(number)}
        return self.event("pre_llm_call", "", conversation_history=history, **message)

    def spawn(self, argv: list[str], event: Json, samples: Samples) -> None:
        """Runs one process on an event, and notes its CPU and wall-clock time in milliseconds."""
        file = self.home / "event.json"
        file.write_text(json.dumps(event))
        os.chdir(self.project)
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, str(file), os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        ]
        started = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(argv[0], argv, self.env, file_actions=streams), 0)
        samples.wall.append((time.perf_counter() - started) * 1000)
        samples.cpu.append((usage.ru_utime + usage.ru_stime) * 1000)
        if os.WIFSIGNALED(status):
            sys.exit(f"{argv[0]} crashed with signal {os.WTERMSIG(status)}, so its times would mean nothing.")

    def hook(self, guard: str) -> list[str]:
        return [str(self.binaries / guard), "hook"]

    def add_history(self, count: int) -> None:
        """Fills the journal and the event log with the calls of earlier sessions."""
        for event in self.call("ls", -1):
            self.spawn(self.hook(FRONT_DOOR), event, Samples())
        numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"
        copies = {
            "journal": "calls SELECT NULL, 'old' || (i / 100), i, at, tool, directories, directories_after, failed,"
            " edited, trust, last_edit, last_untrusted_at, seen, began_at FROM n, (SELECT * FROM calls LIMIT 1)",
            "continuum": "events SELECT NULL, i, at, type, 'old' || (i / 100), summary, details"
            " FROM n, (SELECT * FROM events ORDER BY seq DESC LIMIT 1)",
        }
        for store, rows in copies.items():
            database = sqlite3.connect(self.home / f".hermes/guards/{store}.db", isolation_level=None)
            database.execute(f"{numbers} INSERT INTO {rows}")
            database.close()


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.results: dict[str, Samples] = {}
        self.usual = Profile("usual", options.bin, rules=20)
        self.history = [{"role": "tool", "content": "a line of an earlier result\n" * 180}] * 1000
        self.cases: list[Callable[[str, int], None]] = [self.baseline, self.tool_call("", self.usual), self.long_turn]
        if options.large:
            large = Profile("large", options.bin, rules=200)
            large.add_history(1_000_000)
            self.cases += [self.tool_call(", empty", Profile("empty", options.bin, rules=0))]
            self.cases += [self.tool_call(", large", large)]
        if options.separate:
            self.cases.append(self.tool_call(", separate", Profile("separate", options.bin, rules=20), GUARDS))
        for name, folder in (other.split("=", 1) for other in options.compare):
            forget_pages(Path(folder))
            self.cases.append(self.tool_call(f", {name}", Profile(f"other-{name}", Path(folder), rules=20)))
        self.cases += [self.peer(peer, "claude") for peer in options.peer]
        self.cases += [self.peer(peer, "hermes") for peer in options.hermes_peer]
        if options.hermes_python:
            self.cases.append(self.through_hermes(options.hermes_python, Profile("hermes", options.bin, rules=20)))

    def samples(self, name: str) -> Samples:
        return self.results.setdefault(name, Samples())

    def baseline(self, command: str, number: int) -> None:
        self.usual.spawn(
            [shutil.which("true") or "/bin/true"], self.usual.call(command, number)[0], self.samples("true")
        )

    def tool_call(
        self, suffix: str, profile: Profile, hooks: Sequence[str] = (FRONT_DOOR,)
    ) -> Callable[[str, int], None]:
        """Each sample is the sum over the hooks, which keep Hermes' order."""

        def run(command: str, number: int) -> None:
            both = Samples()
            for stage, event in zip(("before", "after"), profile.call(command, number), strict=True):
                each = Samples()
                for hook in hooks:
                    profile.spawn(profile.hook(hook), event, each)
                self.samples(f"{stage}{suffix}").add_sum(each)
                both.add_sum(each)
            self.samples(f"together{suffix}").add_sum(both)

        return run

    def long_turn(self, _: str, number: int) -> None:
        if number % 5 == 0:
            event = self.usual.turn(number, self.history)
            self.usual.spawn(self.usual.hook(FRONT_DOOR), event, self.samples("a turn of 5 MB"))

    def peer(self, named_command: str, host: str) -> Callable[[str, int], None]:
        name, command_line = named_command.split("=", 1)
        transcript = self.usual.home / "transcript.jsonl"
        transcript.touch()

        def run(command: str, number: int) -> None:
            event = self.usual.event("PreToolUse", command) | {"tool_name": "Bash", "tool_use_id": str(number)}
            event |= {"transcript_path": str(transcript), "permission_mode": "default"}
            if host == "hermes":
                event = self.usual.call(command, number)[0]
            self.usual.spawn(command_line.split(), event, self.samples(name))

        return run

    def through_hermes(self, python: Path, profile: Profile) -> Callable[[str, int], None]:
        pipes: Json = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        hermes = subprocess.Popen([python, "-c", DISPATCH], env=profile.env, cwd=profile.project, **pipes)

        def run(command: str, number: int) -> None:
            assert hermes.stdin and hermes.stdout
            print(json.dumps(profile.call(command, number)), file=hermes.stdin, flush=True)
            self.samples("both hooks, in Hermes").wall.append(float(hermes.stdout.readline()) * 1000)

        return run

    def run(self, commands: list[str], rounds: int) -> None:
        chance = random.Random(1)
        for number in range(rounds):
            command = chance.choice(commands)
            for case in chance.sample(self.cases, len(self.cases)):
                case(command, number)

    def peak_memory(self) -> str:
        """GNU time starts each hook afresh. A child of this process would count this one's memory too."""
        timer = shutil.which("time")
        if not timer:
            return "not measured without GNU time"
        report = self.usual.home / "memory.txt"
        for event in self.usual.call(COMMANDS[1], -2):
            self.usual.spawn([timer, "-f", "%M", "-ao", str(report), *self.usual.hook(FRONT_DOOR)], event, Samples())
        return f"{max(map(int, report.read_text().split())) / 1024:.1f} MB"

    def report(self) -> None:
        unit = statistics.median(self.results["true"].cpu)
        print(f"{'milliseconds':28}{'CPU p50':>9}{'x true':>8}{'CPU p99':>9}{'wall p50':>10}{'wall p99':>10}")
        for name, samples in sorted(self.results.items(), key=lambda item: item[0].partition(",")[::-1]):
            cpu, wall = (
                statistics.quantiles(values or [0, 0], n=100, method="inclusive")
                for values in (samples.cpu, samples.wall)
            )
            print(f"{name:28}{cpu[49]:9.2f}{cpu[49] / unit:8.1f}{cpu[98]:9.2f}{wall[49]:10.2f}{wall[98]:10.2f}")
        print(f"Peak memory of an ordinary hook: {self.peak_memory()}")


class UndoCost:
    """What undo adds to both hooks of a call: a profile as `setup` leaves it, against one that keeps nothing."""

    # The command, how many files of 4 KB it meets, and in how many of the rounds it is run.
    ROWS = (
        ("cat NOTES/0", 1, 1.0),
        ("echo new > NOTES/0", 1, 1.0),
        ("rm -r NOTES", 100, 0.25),
        ("rm -r NOTES", 10_000, 0.025),
    )

    def __init__(self, binaries: Path) -> None:
        self.keeping = Profile("keeping", binaries, rules=20)
        self.plain = Profile("plain", binaries, rules=20, undo=False)
        # With no copy it would ask, and a request has its own cost.
        self.plain.owner("continuum", "rules", "set", "broad-destruction", "off")

    def play(self, profile: Profile, command: str, files: int, number: int, samples: Samples) -> None:
        """Does to the files what the command would, between its two hooks."""
        # The same call over and over would be stopped as a loop.
        notes, both = Path(tempfile.mkdtemp(prefix="notes", dir=profile.project)), Samples()
        for name in range(files):
            (notes / str(name)).write_bytes(os.urandom(4096))
        before, after = profile.call(command.replace("NOTES", notes.name), number)
        profile.spawn(profile.hook(FRONT_DOOR), before, both)
        if command.startswith("rm"):
            shutil.rmtree(notes)
        elif ">" in command:
            (notes / "0").write_text("new\n")
        profile.spawn(profile.hook(FRONT_DOOR), after, both)
        samples.add_sum(both)
        shutil.rmtree(notes, ignore_errors=True)

    def report(self, rounds: int) -> None:
        print(f"{'undo adds, in milliseconds':28}{'files':>9}{'CPU p50':>9}{'wall p50':>10}")
        for command, files, share in self.ROWS:
            kept, plain = Samples(), Samples()
            for number in range(max(3, int(rounds * share))):
                self.play(self.keeping, command, files, number, kept)
                self.play(self.plain, command, files, number, plain)
            held = json.loads(self.keeping.owner(FRONT_DOOR, "undo", "forget", "--yes", "--json"))["bytes"]
            assert held == (0 if command.startswith("cat") else len(kept.cpu) * files * 4096), "not all was kept"
            cpu = statistics.median(kept.cpu) - statistics.median(plain.cpu)
            wall = statistics.median(kept.wall) - statistics.median(plain.wall)
            print(f"{command:28}{files:9}{cpu:9.2f}{wall:10.2f}")


def isolate(scratch: Path) -> None:
    """Runs again with no network, and with a scratch folder on the disk for the homes."""
    if "BENCHMARK_ISOLATED" in os.environ:
        return
    scratch.mkdir(parents=True)
    argv = ["unshare", "-Urnm", "sh", "-c", f'mount --bind "$0" {HOMES} && exec "$@"', str(scratch), sys.executable]
    status = subprocess.run([*argv, *sys.argv], env={**os.environ, "BENCHMARK_ISOLATED": "1"}, check=False).returncode
    shutil.rmtree(scratch)
    sys.exit(status)


def forget_pages(binaries: Path) -> None:
    """A binary that was just copied lies in large pieces in the page cache, and starts faster than after a restart."""
    for guard in [*GUARDS, FRONT_DOOR]:
        with (binaries / guard).open("rb") as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def main() -> None:
    def absolute(path: str) -> Path:
        return Path(path).absolute()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=absolute, default="target/release", help="the folder of the binaries")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--commands", type=absolute, help="JSON lines, each with a command as `text`")
    parser.add_argument("--large", action="store_true", help="compare no rules with 200 rules and 1,000,000 events")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND", help="a Claude Code hook")
    parser.add_argument("--hermes-peer", action="append", default=[], metavar="NAME=COMMAND", help="a Hermes hook")
    parser.add_argument("--undo", action="store_true", help="time only what keeping copies adds")
    parser.add_argument("--separate", action="store_true", help="also time the five guards as separate hooks")
    parser.add_argument("--compare", action="append", default=[], metavar="NAME=FOLDER", help="another build")
    parser.add_argument("--hermes-python", type=absolute, help="Hermes' Python, to time its own dispatch")
    options = parser.parse_args()
    isolate(Path(f"/var/tmp/guards-benchmark-{os.getpid()}"))
    lines = options.commands.read_text().splitlines() if options.commands else []
    forget_pages(options.bin)
    if options.undo:
        return UndoCost(options.bin).report(options.rounds)
    benchmark = Benchmark(options)
    benchmark.run([json.loads(line)["text"] for line in lines] or COMMANDS, options.rounds)
    benchmark.report()


if __name__ == "__main__":
    main()
