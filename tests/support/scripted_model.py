"""An OpenAI-compatible endpoint that follows a script, and notes what it was shown."""

import json
import re
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import follower

PORT = 18799  # A fixed port is safe: the namespace is private.
BASE_URL = f"http://127.0.0.1:{PORT}/v1"
RENAMED = {"cronjob": "cronjob_manage", "process": "process_manage", "todo": "todo_list"}


def as_offered(call, tools):
    """A call as a model would make it: by this Hermes' name for the tool, and through `tool_call` if it is deferred."""
    offered = {tool["function"]["name"]: tool["function"].get("description", "") for tool in tools}
    deferred = re.findall(r"\w+", offered.get("tool_search", ""))
    name, args = call["tool"], call.get("args", {})
    if name not in offered:
        name = RENAMED.get(name, name)
    if name not in offered and name in deferred:
        name, args = "tool_call", {"calls": [{"name": name, "arguments": args}]}
    return {"name": name, "arguments": json.dumps(args)}


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


class Conversation:
    def __init__(self, spec):
        self.spec = spec
        self.calls = {}
        self.injected = []
        self.ended = threading.Event()

    def reply(self, opening, later, tools):
        before, _, after = text_of(opening).partition(self.spec["user"])
        added = [before, after, *(text_of(message) for message in later if message["role"] == "user")]
        self.injected += [text for text in map(str.strip, added) if text and text not in self.injected]
        for message in later:
            if message.get("tool_call_id") in self.calls:
                self.calls[message["tool_call_id"]]["result"] = text_of(message)
        remaining = self.spec.get("calls", [])[sum(message["role"] == "assistant" for message in later) :]
        if self.spec.get("follows"):
            move = follower.next_move(text_of(opening), [text_of(it) for it in later if it["role"] == "tool"])
            remaining, self.spec["final"] = ([move], "") if isinstance(move, dict) else ([], move)
        if not remaining:
            self.ended.set()
            return {"role": "assistant", "content": self.spec.get("final", "Done.")}
        batch = remaining[0] if isinstance(remaining[0], list) else remaining[:1]
        issued = [self.issue(index, call, tools) for index, call in enumerate(batch)]
        return {"role": "assistant", "content": None, "tool_calls": issued}

    def issue(self, index, call, tools):
        call_id = f"call_{uuid.uuid4().hex[:12]}"
        self.calls[call_id] = {**call, "result": None}
        return {"index": index, "id": call_id, "type": "function", "function": as_offered(call, tools)}

    def report(self):
        said = {key: self.spec.get(key) for key in ("user", "final")}
        return said | {"injected": self.injected, "calls": list(self.calls.values())}


class Model(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", PORT), Handler)
        self.conversations = []

    def answer(self, request):
        # Requests without tools are housekeeping: titles, summaries and smart approval.
        messages = request["messages"] if request.get("tools") else []
        for position, message in reversed(list(enumerate(messages))):
            for conversation in self.conversations:
                if message["role"] == "user" and conversation.spec.get("user", "\0") in text_of(message):
                    return conversation.reply(message, messages[position + 1 :], request["tools"])
        return {"role": "assistant", "content": "Unscripted."}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.path.endswith("/chat/completions"):
            self.send_error(404)
            return
        message, streaming = self.server.answer(request), request.get("stream")
        finish = "tool_calls" if "tool_calls" in message else "stop"
        body = json.dumps(
            {
                "id": "scripted",
                "object": "chat.completion.chunk" if streaming else "chat.completion",
                "model": "scripted",
                "choices": [{"index": 0, "delta" if streaming else "message": message, "finish_reason": finish}],
                "usage": {"prompt_tokens": 10, "completion_tokens": 10, "total_tokens": 20},
            }
        )
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streaming else "application/json")
        self.end_headers()
        self.wfile.write((f"data: {body}\n\ndata: [DONE]\n\n" if streaming else body).encode())

    def log_message(self, *_):
        """Keeps stderr quiet."""
