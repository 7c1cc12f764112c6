"""Each provider on loopback, with the habits that its documentation describes.

The scripted model decides what is said. A provider decides how, and what it will not be sent.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}


def chunk(delta, finish=None, **more):
    choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
    return {"id": "1", "object": "chat.completion.chunk", "model": "m", "choices": choices, **more}


def error(message, **more):
    return {"error": {"message": message, **more}}


def calls_of(reply):
    return [
        {"id": f"c{n}", "type": "function", "function": {"name": tool, "arguments": arguments}}
        for n, (tool, arguments) in enumerate(reply.calls)
    ]


def earlier_calls(body):
    return [message for message in body["messages"] if message.get("tool_calls")]


class Provider:
    """Streams as OpenAI does, and refuses nothing."""

    def __init__(self, model):
        self.model, self.bodies = model, []
        #: A status and a body with which to answer everything.
        self.failure = None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def refusal(self, body):
        return None

    def stream(self, reply, body):
        calls = [{"index": n, **call} for n, call in enumerate(calls_of(reply))]
        yield chunk({"role": "assistant", "content": reply.text, "tool_calls": calls or None})
        yield chunk({}, reply.finish)
        if body.get("stream_options"):
            yield chunk(None, usage=USAGE)

    def _handler(self):
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                provider.bodies.append(body)
                status, refused = provider.failure or provider.refusal(body) or (200, None)
                self.send_response(status)
                self.send_header("Content-Type", "text/json" if refused else "text/event-stream")
                self.end_headers()
                if refused:
                    self.wfile.write(json.dumps(refused).encode())
                    return
                events = provider.stream(provider.model._reply_to(body, None), body)
                for event in [*map(json.dumps, events), "[DONE]"]:
                    self.wfile.write(f": working\n\ndata: {event}\n\n".encode())

            def log_message(self, *args):
                pass

        return Handler


class OpenAI(Provider):
    """A reasoning model, there or on Azure."""

    def refusal(self, body):
        if "max_tokens" in body:
            return 400, error("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
        if body.get("temperature", 1) != 1:
            return 400, error("Unsupported value: 'temperature'. Only the default is supported.")
        if body.get("tools") and body.get("reasoning_effort") != "none":
            return 400, error("Function tools with reasoning_effort are not supported here.")
        return None


class Anthropic(Provider):
    """It ignores `response_format`, so JSON may come in a fence."""

    def stream(self, reply, body):
        reply.text = f"```json\n{reply.text}\n```" if reply.text.startswith("{") else reply.text
        return super().stream(reply, body)


class Gemini(Provider):
    SIGNATURE = {"google": {"thought_signature": "signed"}}

    def refusal(self, body):
        if any(
            m["tool_calls"][0].get("extra_content") != self.SIGNATURE for m in earlier_calls(body)
        ):
            return 400, [error("Function call is missing a thought_signature.", code=400)]
        return None

    def stream(self, reply, body):
        half = len(reply.text) // 2
        for text, used in ((reply.text[:half], 10), (reply.text[half:], 20)):
            total = USAGE | {"completion_tokens": used}
            yield chunk({"role": "assistant", "content": text}, usage=total)
        for n, call in enumerate(calls_of(reply)):
            signed = call if n else call | {"extra_content": self.SIGNATURE}
            yield chunk({"role": "assistant", "tool_calls": [signed]}, usage=USAGE)
        yield chunk({"role": "assistant"}, "stop", usage=USAGE)


class OpenRouter(Provider):
    DETAILS = [{"type": "reasoning.text", "index": 0, "text": "Let me see.", "signature": "s"}]

    def refusal(self, body):
        if any(m.get("reasoning_details") != self.DETAILS for m in earlier_calls(body)):
            return 400, error("Provider returned error", metadata={"raw": "No thinking block."})
        return None

    def stream(self, reply, body):
        for part in ({"text": "Let me "}, {"text": "see."}, {"signature": "s"}):
            details = [{"type": "reasoning.text", "index": 0, **part}]
            yield chunk({"role": "assistant", "content": "", "reasoning_details": details})
        yield from super().stream(reply, {})
        yield chunk({"role": "assistant", "content": ""}, reply.finish, usage=USAGE)


class DeepSeek(Provider):
    def refusal(self, body):
        if "response_format" in body:
            return 400, error("This response_format type is unavailable now")
        if any(m.get("reasoning_content") != "Let me see." for m in earlier_calls(body)):
            return 400, error("The reasoning_content in the thinking mode must be passed back.")
        return None

    def stream(self, reply, body):
        for words in ("Let me ", "see."):
            yield chunk({"role": "assistant", "content": None, "reasoning_content": words})
        yield from super().stream(reply, body)


class Mistral(Provider):
    def refusal(self, body):
        detail = [{"type": "extra_forbidden", "loc": ["body", "stream_options"]}]
        return (422, {"message": {"detail": detail}}) if "stream_options" in body else None

    def stream(self, reply, body):
        return super().stream(reply, {"stream_options": True})


class LMStudio(Provider):
    """With a model whose template opens its thought for it."""

    def stream(self, reply, body):
        reply.text = f"The user wants {{this}}.\n</think>\n\n{reply.text}"
        return super().stream(reply, body)


class Ollama(Provider):
    """With a model that has no tools. It keeps what fits of a long prompt, and says nothing."""

    def refusal(self, body):
        return (400, error("m does not support tools")) if body.get("tools") else None

    def stream(self, reply, body):
        words = sum(len(message["content"].split()) for message in body["messages"])
        yield from super().stream(reply, {})
        yield chunk(None, usage=USAGE | {"prompt_tokens": min(4096, words * 4 // 3)})
