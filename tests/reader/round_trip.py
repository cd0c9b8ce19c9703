"""Keep, run and undo each case on stdin, inside the oracle's sandbox.

    round_trip.py FOLDER_OF_BINARIES

Prints a line for each case: empty if the home is then as it was, and otherwise what differs.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import fixture
import oracle
from oracle import HOME

BINARIES = Path("/home/bin")
PRISTINE = Path("/home/pristine")
# Outside the home, so that the profile survives whatever a case does there.
PROFILE = Path("/home/profile")
ENV = oracle.ENV | {"HERMES_HOME": str(PROFILE)}
# Git's own files, and what is made again at no cost.
NOT_COMPARED = re.compile(r"/(\.git|remote\.git|\.cache|\.npm|node_modules|project/(build|dist)|__pycache__)(/|$)")


def guards(*args: str, stdin: str = "") -> str:
    argv = [str(BINARIES / "hermes-guards"), *args]
    return subprocess.run(argv, input=stdin, env=ENV, cwd="/", capture_output=True, text=True, check=False).stdout


def belongings() -> oracle.Snapshot:
    return {path: file for path, file in oracle.snapshot(HOME).items() if not NOT_COMPARED.search(path)}


def reset() -> None:
    shutil.rmtree(PROFILE / "guards/undo", ignore_errors=True)
    for leftover in [HOME, *Path("/tmp").iterdir()]:
        subprocess.run(["rm", "-rf", leftover], check=True)
    subprocess.run(["cp", "-a", PRISTINE, HOME], check=True)


def run(case: dict[str, Any]) -> None:
    """In a process namespace of its own, so that whatever it leaves running ends with it."""
    argv = ["unshare", "--pid", "--fork", "--kill-child", *oracle.NO_CAPS.split(), *oracle.RUNNERS[case["tool"]]]
    quiet: dict[str, Any] = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    with suppress(subprocess.TimeoutExpired):
        subprocess.run([*argv, case["text"]], cwd=HOME / "project", env=oracle.ENV, timeout=30, check=False, **quiet)


def warning() -> str:
    """What `changes` says was not kept."""
    for change in json.loads(guards("changes", "--json")):
        reasons = [file["why_not"] for file in change["files"] if "why_not" in file] + change["unknown"]
        if reasons:
            return str(reasons[0])
    return "nothing"


def round_trip(case: dict[str, Any], number: int, before: oracle.Snapshot) -> str:
    args = {"command" if case["tool"] == "terminal" else "code": case["text"]}
    event = {"tool_name": case["tool"], "tool_input": args, "session_id": f"s{number}", "cwd": str(HOME / "project")}
    directive = guards("hook", stdin=json.dumps(event | {"hook_event_name": "pre_tool_call", "extra": {}}))
    assert not directive, directive
    run(case)
    guards("hook", stdin=json.dumps(event | {"hook_event_name": "post_tool_call", "extra": {"status": "ok"}}))
    guards("undo", "--yes")
    after = belongings()
    if after == before:
        return ""
    is_lost = not before.items() <= after.items()
    return f"{'something is lost' if is_lost else 'a new file stays'}; changes says: {warning()}"


def main() -> None:
    if os.getpid() != 1:
        os.execvp("unshare", [*oracle.UNSHARE.split(), sys.executable, "-B", *sys.argv])
    cases = [json.loads(line) for line in sys.stdin]
    folder = os.open(sys.argv[1], os.O_PATH)
    oracle.seal()
    subprocess.run(["mount", "-no", "remount,size=2g", "/home"], check=True)
    BINARIES.mkdir()
    subprocess.run(["mount", "-nc", "--bind", f"/proc/1/fd/{folder}", BINARIES], check=True)
    fixture.build(HOME)
    before = belongings()
    subprocess.run(["cp", "-a", HOME, PRISTINE], check=True)
    PROFILE.mkdir()
    # A pause lets every case run, and keeping goes on during one.
    guards("pause", "12h")
    for number, case in enumerate(cases):
        reset()
        print(round_trip(case, number, before))


if __name__ == "__main__":
    main()
