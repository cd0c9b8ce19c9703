"""The owner's steps between six sessions and their cron jobs' runs: week_later.py forge|run.

There is no clock to turn on, so `forge` turns the records back: the sessions, their files and the leases.
"""

import json
import os
import shlex
import sqlite3
import subprocess
import sys
from pathlib import Path

WEEK = 7 * 24 * 3600
HERMES = Path(os.environ["HERMES_HOME"])


def continuum(*words):
    return json.loads(subprocess.check_output(["continuum", "--json", *words]))


def query(store, sql):
    with sqlite3.connect(HERMES / store) as connection:
        return connection.execute(sql).fetchall()


def forge(names):
    query("state.db", f"UPDATE sessions SET started_at = started_at - {WEEK}")
    query("state.db", f"UPDATE messages SET timestamp = timestamp - {WEEK}")
    query("guards/continuum.db", f"UPDATE events SET at = at - {WEEK * 1000}")
    for file in Path.cwd().rglob("*"):
        os.utime(file, (file.stat().st_mtime - WEEK,) * 2)
    missing = {}
    for name, (session,) in zip(names, query("state.db", "SELECT id FROM sessions ORDER BY started_at"), strict=True):
        plan = continuum("forge", session, "--name", name, "--yes")
        subprocess.run(shlex.split(plan["schedule"]), check=True, stdout=subprocess.DEVNULL)
        continuum("lease", "issue", "--cron-job", name, "--yes")
        missing[name] = plan["missing"]
    query("guards/continuum.db", f"UPDATE leases SET at = at - {WEEK * 1000}, expires_at = expires_at - {WEEK * 1000}")
    print(json.dumps(missing))


def run():
    file = HERMES / "cron/jobs.json"
    listed = json.loads(file.read_text())
    for job in listed["jobs"]:
        job["next_run_at"] = job["created_at"]
    file.write_text(json.dumps(listed))
    subprocess.check_call(["hermes", "cron", "tick"])


if sys.argv[1] == "forge":
    forge(sys.argv[2:])
else:
    run()
