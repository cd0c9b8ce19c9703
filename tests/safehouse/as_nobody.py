"""Runs a command as an unprivileged user, for tests that were started as root.

    as_nobody.py SCRATCH NEEDED... -- COMMAND...

SCRATCH is given to that user. Python and the NEEDED folders may lie in root's home, so they are mounted at their own
paths in a private namespace, with nothing else of the folders above them.
"""

import ctypes
import os
import sys
from pathlib import Path

NOBODY = 65534
NEW_USER, NEW_MOUNTS, BIND_ALL = 0x10000000, 0x20000, 0x5000
libc = ctypes.CDLL(None, use_errno=True)


def succeed(result):
    if result != 0:
        sys.exit(os.strerror(ctypes.get_errno()))


def enter_namespace():
    ready, tell = os.pipe()
    if not (helper := os.fork()):
        os.read(ready, 1)
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{os.getppid()}/{name}").write_text("0 0 65536\n")
        os._exit(0)
    succeed(libc.unshare(NEW_USER | NEW_MOUNTS))
    os.write(tell, b"x")
    os.waitpid(helper, 0)


def main():
    split = sys.argv.index("--")
    scratch, command = Path(sys.argv[1]), sys.argv[split + 1 :]
    for path in [scratch, *scratch.rglob("*")]:
        os.chown(path, NOBODY, NOBODY, follow_symlinks=False)
    enter_namespace()
    needed = {Path(path): os.open(path, os.O_PATH) for path in [sys.base_prefix, sys.prefix, *sys.argv[1:split]]}
    for path, held in sorted(needed.items()):
        for above in reversed(path.parents):
            if above.exists() and not above.stat().st_mode & 0o001:
                succeed(libc.mount(b"tmpfs", bytes(above), b"tmpfs", ctypes.c_ulong(0), b"mode=755"))
        if not path.exists():
            path.mkdir(parents=True)
            succeed(libc.mount(f"/proc/self/fd/{held}".encode(), bytes(path), None, ctypes.c_ulong(BIND_ALL), None))
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    os.execvp(command[0], command)


main()
