"""An OpenAI-compatible server on loopback that says what a test tells it to."""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SCORES = {"clarity": 6, "structure": 6, "substance": 6, "style": 6}
#: Which request is which, by words in its prompt.
KINDS = {
    "A writer asks you about": "answer",
    "must be cut to length": "trim",
    "supported by the source?": "supported",
    "Unknown if it does not say": "contradicted",
    "Can A and B both be true?": "both",
    "Opinion if it gives": "opinion",
    "You compare two sentences": "pair",
    "keeps to its subject": "belongs",
    "what a piece of writing covers": "covers",
    "You compare two versions": "meaning",
    "You proofread.": "screen",
    "You are a fact checker": "fact",
    "You are gathering material": "research",
    "Criteria:": "review",
    "Copy-edit this sentence": "sentence",
    "You are a copy editor": "copy",
    "Plan the fewest steps": "plan",
    "Write what goes between": "compose",
    "Write the piece": "write",
    "<text>": "rewrite",
}


@dataclass
class Reply:
    text: str = ""
    finish: str | None = "stop"
    status: int = 200
    refusal: str | None = None
    #: The text is sent, but the reply does not end until this is set.
    hold: threading.Event | None = None
    #: (tool, arguments as the model would write them)
    calls: tuple[tuple[str, str], ...] = ()
    #: The log probability of each rival for the reply's one token.
    rivals: dict[str, float] | None = None


@dataclass
class Request:
    kind: str
    body: dict
    key: str | None

    @property
    def prompt(self):
        return "\n".join(message["content"] or "" for message in self.body["messages"])

    @property
    def passage(self):
        return re.findall(r"<text>(.*?)</text>", self.body["messages"][-1]["content"], re.S)[-1]

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools", ())]

    @property
    def tool_results(self):
        return [m["content"] for m in self.body["messages"] if m["role"] == "tool"]


def review(summary="A fair start.", notes=(), score=6):
    return {"summary": summary, "scores": dict.fromkeys(SCORES, score), "notes": list(notes)}


def remark(quote, comment, replacement=None, **more):
    return {"quote": quote, "comment": comment, "replacement": replacement, **more}


def calling(*calls):
    """A reply that calls tools. Each call is (tool, arguments): a dict, or raw text."""
    written = ((tool, args if isinstance(args, str) else json.dumps(args)) for tool, args in calls)
    return Reply(finish="tool_calls", calls=tuple(written))


def searching(*queries, tool="search_sources"):
    return calling(*((tool, {"query": query}) for query in queries))


def doubt(quote, comment, replacement=None, *, cites=()):
    """A fact checker's note. `cites` holds (source, words)."""
    evidence = [{"source": source, "quote": words} for source, words in cites]
    return remark(quote, comment, replacement, evidence=evidence)


def leaning(odds):
    """Yes or No, with those log odds of Yes."""
    rivals = {"Yes": min(0, odds), "No": min(0, -odds)}
    return Reply(max(rivals, key=rivals.get), rivals=rivals)


def _logprobs(reply):
    top = [{"token": token, "logprob": logprob} for token, logprob in reply.rivals.items()]
    chosen = {"token": reply.text, "logprob": reply.rivals[reply.text], "top_logprobs": top}
    return {"content": [chosen]}


class ScriptedModel:
    def __init__(self, count=None):
        """`count` gives a text's tokens. Without it, every call is said to use 100 and 20."""
        self.requests = []
        self._count = count
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._scripts = {
            "review": [review()],
            "copy": [{"edits": []}],
            **{kind: ["Yes"] for kind in ("belongs", "covers", "meaning", "screen")},
            "supported": ["No"],
            "contradicted": ["Unknown"],
            "pair": ["Different"],
            "both": ["No"],
            "opinion": ["Fact"],
            "sentence": [lambda request: request.passage],
            "fact": [{"notes": []}],
            "research": ["Done."],
            "other": ["Hello."],
        }
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def on(self, kind, *replies):
        """Replies in turn, the last for ever: text, JSON, a `Reply`, or a function to one."""
        self._scripts[kind] = list(replies)

    def asked(self, kind):
        return [request for request in self.requests if request.kind == kind]

    def close(self):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def _reply_to(self, body, key):
        request = Request("other", body, key)
        request.kind = next((k for words, k in KINDS.items() if words in request.prompt), "other")
        with self._lock:
            self.requests.append(request)
            script = self._scripts.get(request.kind) or [Reply("not scripted", status=400)]
            reply = script.pop(0) if len(script) > 1 else script[0]
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, Reply):
            return reply
        return Reply(reply if isinstance(reply, str) else json.dumps(reply))

    def _usage(self, body, reply):
        asked, said = 100, 20
        if self._count:
            # As a provider bills: each message in its frame, and any schema or tools besides.
            turns = (
                f"<|im_start|>{m['role']}\n{m['content']}<|im_end|>\n" for m in body["messages"]
            )
            extras = (json.dumps(body[key]) for key in ("response_format", "tools") if key in body)
            asked, said = self._count("".join([*turns, *extras])), self._count(reply.text) + 1
        return {"prompt_tokens": asked, "completion_tokens": said, "total_tokens": asked + said}

    def _handler(self):
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                sent = self.rfile.read(length := int(self.headers["Content-Length"] or 1))
                if len(sent) < length:  # its sender was killed
                    return
                body = json.loads(sent)
                reply = model._reply_to(body, self.headers["Authorization"])
                ok = reply.status == 200
                with suppress(OSError):
                    self.send_response(reply.status)
                    self.send_header("Content-Type", "text/event-stream" if ok else "text/json")
                    self.send_header("Retry-After-Ms", "1")
                    self.end_headers()
                    if ok:
                        self.stream(reply, model._usage(body, reply))
                    else:
                        self.wfile.write(json.dumps({"error": {"message": reply.text}}).encode())

            def stream(self, reply, usage):
                said = {"role": "assistant", "content": reply.text, "refusal": reply.refusal}
                self.event(said, logprobs=reply.rivals and _logprobs(reply))
                for index, (tool, arguments) in enumerate(reply.calls):
                    self.call(index, tool, arguments)
                while reply.hold and not reply.hold.wait(0.05) and not model._closed.is_set():
                    self.wfile.write(b": keep-alive\n\n")
                if reply.finish:
                    self.event({}, reply.finish, usage=usage)
                    self.wfile.write(b"data: [DONE]\n\n")

            def call(self, index, tool, arguments):
                """As OpenAI streams one: its id and name, then its arguments in pieces."""
                id, half = f"call_{len(model.requests)}_{index}", len(arguments) // 2
                opening = {"id": id, "type": "function", "function": {"name": tool}}
                rest = (
                    {"function": {"arguments": a}} for a in (arguments[:half], arguments[half:])
                )
                for part in (opening, *rest):
                    self.event({"tool_calls": [{"index": index, **part}]})

            def event(self, delta, finish=None, logprobs=None, **more):
                choice = {"index": 0, "delta": delta, "finish_reason": finish, "logprobs": logprobs}
                chunk = {"id": "1", "object": "chat.completion.chunk", "choices": [choice], **more}
                self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

            def log_message(self, *args):
                pass

        return Handler


class ScriptedSearch:
    """Tavily's `POST /search` on loopback. Any key but `KEY` is refused, and echoed."""

    KEY = "tvly-scripted-key"

    def __init__(self):
        #: Each has a title, a url and content.
        self.results = []
        self.status = 200
        #: Sent in place of the JSON, when set.
        self.body = None
        #: Called before each answer.
        self.wait = lambda: None
        self.queries = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, path, key, asked):
        self.queries.append(asked["query"])
        self.wait()
        status = 404 if path != "/search" else self.status if key == f"Bearer {self.KEY}" else 401
        if status != 200:
            return status, {"detail": {"error": f"Refused for {key}."}}
        results = [{"score": 0.9, **result} for result in self.results[: asked["max_results"]]]
        return status, {"query": asked["query"], "results": results, "response_time": 0.1}

    def _handler(self):
        search = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, answer = search._answer(self.path, self.headers["Authorization"], asked)
                with suppress(OSError):
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    if status // 100 == 3:
                        self.send_header("Location", f"{search.url}/moved")
                    self.end_headers()
                    self.wfile.write((search.body or json.dumps(answer)).encode())

            def log_message(self, *args):
                pass

        return Handler
