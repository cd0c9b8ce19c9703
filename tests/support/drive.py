"""Runs a real Hermes Agent against a scripted model, with no network but loopback.

    drive.py SCRIPT.json

`hermes` and the guards come from PATH, and the scratch homes from HOME and HERMES_HOME.
The script has `turns`, played in order, and `others`: conversations that Hermes opens by itself
(subagents, cron jobs, workers). A conversation has `user` (the message, by which the model knows
it), `calls` (one model reply each: `{"tool", "args"}`, or a list for a batch) and `final`.
With `follows` it has neither, and takes its calls from the skill in its message, as `follower.py` says.
`prompt_seconds` is how long Hermes' approval prompt waits.

A turn is one of:

    {"user": ...}                 `hermes chat -q`, continuing the last session unless `new_session`;
                                  `args` and `env` are added to the command
    {"run": [...]}                any command, such as the owner's `promise allow Q1` or `hermes cron tick`;
                                  with `background` it is left running, and `stdin` is its input
    {"user": ..., "via": "tui"}   a prompt through the TUI's back end, in one session
    {"user": ..., "via": "irc"}   a direct message from `sender` through the gateway, started on first use;
                                  it is over when a line holding `until` (by default `final`) comes back;
                                  without `user`, it only listens
    {"wait_for": TEXT}            waits until the conversation in `others` with that `user` has ended

The report has, for each turn and each of `others`: `calls` with each `result`, `injected` (text that
Hermes or a hook added for the model), `exit_code`, `stdout` and `stderr`.
"""

import fcntl
import json
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from scripted_model import BASE_URL, Conversation, Model

PATIENCE = 240
IRC_PORT = 18667
TEST_SETTINGS = f"""
model:
  provider: custom
  default: scripted
  base_url: {BASE_URL}
  api_key: unused
  context_length: 200000
security:
  tirith_enabled: false
  allow_lazy_installs: false
approvals:
  timeout: PROMPT_SECONDS
"""


def enter_loopback_namespace():
    if "GUARDS_DRIVE_ISOLATED" not in os.environ:
        argv = ["unshare", "-Urn", sys.executable, "-B", *sys.argv]
        os.execvpe(argv[0], argv, {**os.environ, "GUARDS_DRIVE_ISOLATED": "1"})
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("the network namespace has more than loopback")
    set_flags, up = 0x8914, 0x1
    with socket.socket() as sock:
        fcntl.ioctl(sock, set_flags, struct.pack("16sH22x", b"lo", up))


def point_profiles_at_model(prompt_seconds):
    home = Path(os.environ["HERMES_HOME"])
    for profile in [home, *home.glob("profiles/*")]:
        config = profile / "config.yaml"
        text = config.read_text() if config.exists() else ""
        if BASE_URL not in text:
            config.write_text(text + TEST_SETTINGS.replace("PROMPT_SECONDS", str(prompt_seconds)))


class Stage:
    """The processes of one script."""

    def __init__(self, others):
        self.others = others
        self.children = []
        self.session = None
        self.irc = None
        self.tui = None
        self.tui_session = None

    def start(self, argv, env=None, **streams):
        child = subprocess.Popen(argv, env={**os.environ, **(env or {})}, start_new_session=True, **streams)
        self.children.append(child)
        return child

    def end(self):
        for child in self.children:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()

    def run(self, argv, spec):
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            child = self.start(argv, spec.get("env"), stdin=subprocess.PIPE, stdout=out, stderr=err)
            if spec.get("background"):
                return {}
            child.communicate(spec.get("stdin", "").encode(), timeout=PATIENCE)
            out.seek(0)
            err.seek(0)
            stdout, stderr = (stream.read().decode(errors="replace") for stream in (out, err))
        return {"exit_code": child.returncode, "stdout": stdout, "stderr": stderr}

    def chat(self, spec):
        resume = ["--resume", self.session] if self.session and not spec.get("new_session") else []
        outcome = self.run(["hermes", "chat", "-Q", "-q", spec["user"], *resume, *spec.get("args", [])], spec)
        if found := re.search(r"^session_id: (\S+)", outcome["stderr"], re.MULTILINE):
            self.session = outcome["session_id"] = found[1]
        return outcome

    def through_tui(self, spec):
        def request(method, params, is_answer):
            print(json.dumps({"jsonrpc": "2.0", "id": method, "method": method, "params": params}), file=pipe.stdin)
            pipe.stdin.flush()
            return next(json.loads(line) for line in pipe.stdout if is_answer(line))

        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        pipe = self.tui = self.tui or self.start([sys.executable, "-m", "tui_gateway.entry"], **streams)
        if not self.tui_session:
            created = request("session.create", {}, lambda line: '"session.create"' in line)
            self.tui_session = created["result"]["session_id"]
        time.sleep(1)  # A prompt that comes while the last turn is being closed is refused as busy.
        prompt = {"session_id": self.tui_session, "text": spec["user"]}
        return {"stdout": json.dumps(request("prompt.submit", prompt, lambda line: "message.complete" in line))}

    def connect_gateway(self):
        settings = {
            "SERVER": "127.0.0.1",
            "PORT": str(IRC_PORT),
            "USE_TLS": "false",
            "NICKNAME": "hermes",
            "CHANNEL": "#home",
            "HOME_CHANNEL": "#home",
            "ALLOWED_USERS": "alice,bob",
        }
        with socket.create_server(("127.0.0.1", IRC_PORT)) as server:
            env = {f"IRC_{key}": value for key, value in settings.items()}
            quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            self.start(["hermes", "gateway", "run"], env, **quiet)
            self.irc = server.accept()[0].makefile("rw", encoding="utf-8", newline="")
        self.hear("USER ")
        self.tell(":mock 001 hermes :Welcome")
        self.hear("JOIN ")

    def tell(self, line):
        self.irc.write(line + "\r\n")
        self.irc.flush()

    def hear(self, text):
        heard = ""
        while text not in heard:
            try:
                line = self.irc.readline()
            except TimeoutError as error:
                raise TimeoutError(f"no {text!r} in: {heard}") from error
            if not line:
                raise ConnectionError(f"the gateway hung up before {text!r}: {heard}")
            heard += line
        return heard

    def through_irc(self, spec):
        if not self.irc:
            self.connect_gateway()
        time.sleep(1)  # A message that comes while the last turn is being closed is taken as an interruption.
        if "user" in spec:
            self.tell(f":{spec.get('sender', 'alice')}!user@mock PRIVMSG hermes :{spec['user']}")
        return {"stdout": self.hear(spec.get("until") or spec.get("final", "Done."))}

    def play(self, spec):
        if "run" in spec:
            return self.run(spec["run"], spec)
        if "wait_for" in spec:
            return {"ended": next(c for c in self.others if c.spec["user"] == spec["wait_for"]).ended.wait(PATIENCE)}
        return {"tui": self.through_tui, "irc": self.through_irc}.get(spec.get("via"), self.chat)(spec)


def give_up(*_):
    raise TimeoutError(f"a turn took over {PATIENCE} seconds")


def main():
    enter_loopback_namespace()
    script = json.loads(Path(sys.argv[1]).read_text())
    others = [Conversation(spec) for spec in script.get("others", [])]
    model, stage, turns = Model(), Stage(others), []
    threading.Thread(target=model.serve_forever, daemon=True).start()
    signal.signal(signal.SIGALRM, give_up)
    try:
        for spec in script["turns"]:
            signal.alarm(PATIENCE + 5)
            point_profiles_at_model(script.get("prompt_seconds", 2))
            conversation = Conversation(spec)
            model.conversations = [*others, conversation]
            turns.append((conversation, stage.play(spec)))
    finally:
        stage.end()
    played = [conversation.report() | outcome for conversation, outcome in turns]
    print(json.dumps({"turns": played, "others": [conversation.report() for conversation in others]}))


if __name__ == "__main__":
    main()
