"""The owner's steps in the cron test that need an id from an earlier one: cron_steps.py forge|run|revoke|refit."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path


def continuum(*words):
    return json.loads(subprocess.check_output(["continuum", "--json", *words]))


def job():
    return json.loads((Path(os.environ["HERMES_HOME"]) / "cron/jobs.json").read_text())["jobs"][0]["id"]


if sys.argv[1] == "forge":
    session = continuum("timeline", "--type", "tool_result")[0]["session"]
    plan = continuum("forge", session, "--name", "sort-sales", "--yes")
    subprocess.check_call(shlex.split(plan["schedule"]))
    continuum("lease", "issue", "sort-sales", "--cron-job", job(), "--max-tool-calls", "2", "--yes")
    Path("sorted.csv").unlink()
elif sys.argv[1] == "run":
    subprocess.check_call(["hermes", "cron", "run", job()])
    subprocess.check_call(["hermes", "cron", "tick"])
elif sys.argv[1] == "refit":
    subprocess.check_call(["hermes", "cron", "remove", job()])
    subprocess.check_call(
        ["hermes", "cron", "create", "every 7d", "Week 51", "--name", "plain", "--workdir", Path.cwd()]
    )
    subprocess.check_call([sys.executable, __file__, "run"])
    continuum("lease", "issue", "--cron-job", "plain", "--yes")
    subprocess.check_call(["hermes", "cron", "edit", job(), "--prompt", "Week 52"])
else:
    continuum("lease", "revoke", continuum("lease", "list")[0]["id"], "--yes")
    subprocess.check_call(["hermes", "cron", "edit", job(), "--prompt", "After the revocation"])
