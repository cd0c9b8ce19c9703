"""Lays out the Hermes that runs this script as its own installer would, below HOME, and fetches nothing.

The code goes to `~/.hermes/hermes-agent`, Python to `~/.hermes/tools` and the dependencies to `~/.hermes/installs`.
A Hermes that has the installer's launcher code writes its own launchers. Files are hard links where they can be.
"""

import hashlib
import importlib.metadata
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

HOME = Path.home() / ".hermes"
ROOT = HOME / "hermes-agent"
STORE = HOME / "tools"
COMMANDS = Path.home() / ".local/bin"
PACKAGES = Path(sysconfig.get_path("purelib"))
LIBRARY = f"lib/python{sys.version_info.major}.{sys.version_info.minor}"
# Like the real launcher, it finds no dependencies under another home.
EARLIER_LAUNCHER = """import json, os, site, sys
state = os.environ.get('HERMES_HOME', os.path.expanduser('~/.hermes')) + {state!r}
site.addsitedir(json.load(open(state + '/facts.json'))['packages']['venv']['environment'] + {packages!r})
sys.path.insert(0, {root!r})
from hermes_cli.main import main
sys.exit(main())"""


def link(source, target):
    try:
        os.link(os.path.realpath(source), target)
    except OSError:
        shutil.copy2(source, target)


def place(source, folder):
    folder.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, folder / source.name, copy_function=link, ignore_dangling_symlinks=True)
    else:
        link(source, folder / source.name)


def write(path, text, mode=0o644):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)


def store_python():
    python, real = STORE / "python-3/bin/python3", Path(sys.executable).resolve()
    python.parent.mkdir(parents=True)
    if sysconfig.get_config_var("Py_ENABLE_SHARED") or sys.base_prefix == "/usr":
        python.symlink_to(real)  # Such a Python cannot be moved.
    else:
        link(real, python)
        for part in [Path(sys.base_prefix, LIBRARY), *Path(sys.base_prefix, "lib").glob("*.so*")]:
            place(part, STORE / "python-3/lib")
    write(STORE / "facts.json", json.dumps({"packages": {"python": {"entry": "python-3"}}}))
    return python


def main():
    python = store_python()
    state = "installs/" + hashlib.sha256(bytes(ROOT)).hexdigest()[:16]
    environment = HOME / state / "environments/0123abcd/venv"
    subprocess.run([python, "-m", "venv", "--without-pip", environment], check=True)
    write(environment.parent / ".lease-managed", "")
    write(HOME / state / "facts.json", json.dumps({"packages": {"venv": {"environment": str(environment)}}}))

    [name] = set(importlib.metadata.packages_distributions()["hermes_cli"])
    own = {file.parts[0] for file in importlib.metadata.files(name)} | {"locales"}
    for part in PACKAGES.iterdir():
        is_code = part.name in own and part.suffix != ".dist-info"
        place(part, ROOT if is_code else environment / LIBRARY / "site-packages")
    write(ROOT / ".git/HEAD", "0" * 40 + "\n")
    write(ROOT / "pyproject.toml", '[project]\nname = "hermes-agent"\nversion = "0"\n')
    write(ROOT / "install-stamp.json", json.dumps({"updateMechanism": "self", "commit": "0" * 40}))

    if (ROOT / "hermes_cli/_launchers.py").exists():
        publish = "from hermes_cli._launchers import *; assert ensure_install_launchers(*map(Path, sys.argv[1:]))"
        code = f"import sys; sys.path.insert(0, sys.argv[1]); {publish}"
        subprocess.run([python, "-I", "-c", code, ROOT, COMMANDS], check=True)
        return
    code = EARLIER_LAUNCHER.format(state=f"/{state}", packages=f"/{LIBRARY}/site-packages", root=str(ROOT))
    inner = ROOT / ".hermes/bin/hermes"
    for path, command in [(inner, [str(python), "-I", "-c", code]), (COMMANDS / "hermes", [str(inner)])]:
        write(path, f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n', 0o755)


main()
