"""Local models: one server process each, started on demand and shared by every session."""

import atexit
import json
import os
import secrets
import subprocess
import sys
import threading
from pathlib import Path

from ..errors import ModelError
from ..settings import Model
from .weights import is_small, weights_path
from .work import Work

#: Servers kept running at once; each holds its model in memory.
MOST_SERVERS = 3


class _Server:
    """The child reads its standard input until it closes, so it dies when this process does."""

    def __init__(self, model: Model, context: int) -> None:
        self.key = secrets.token_urlsafe(24)
        self.url = ""
        self.error = ""
        self.progress: tuple[str, float, float] = (f"Starting {model.label}", 0, 0)
        self.settled = threading.Event()
        self.waiting = 0
        package = str(__package__)
        root = Path(__file__).parents[package.count(".") + 1]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{package}.server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            # Spinning threads slow to a crawl when anything else wants a core.
            env={"OMP_WAIT_POLICY": "PASSIVE", **os.environ, "PYTHONPATH": str(root)},
        )
        order = {
            "label": model.label,
            "source": model.source,
            "path": str(weights_path(model)),
            "context": context,
            "small": is_small(model),
            "key": self.key,
        }
        print(json.dumps(order), file=self.process.stdin, flush=True)
        threading.Thread(target=self._listen, args=[model.label], daemon=True).start()

    def _listen(self, label: str) -> None:
        for line in self.process.stdout or ():
            match json.loads(line):
                case {"progress": [what, done, total]}:
                    self.progress = (what, done, total)
                case {"error": error}:
                    self.error = error
                case {"url": url}:
                    self.url = url
                    self.settled.set()
        code = self.process.wait()
        self.error = self.error or (
            f"{label} stopped unexpectedly (exit code {code}). The machine may be short of memory."
        )
        self.settled.set()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


_servers: dict[tuple[str, int, bool], _Server] = {}
_lock = threading.Lock()


def serve(model: Model, context: int, work: Work) -> tuple[str, str]:
    """The address and key of `model`'s server, once it is ready."""
    which = model.source, context, is_small(model)
    with _lock:
        server = _servers.pop(which, None)
        if server is None or server.process.poll() is not None:
            server = _Server(model, context)
        _servers[which] = server
        if len(_servers) > MOST_SERVERS:
            _servers.pop(next(iter(_servers))).stop()
        server.waiting += 1
    try:
        while not server.settled.wait(0.2):
            work.preparing(*server.progress)
            work.check()
    finally:
        work.preparing("")
        with _lock:
            server.waiting -= 1
            if not server.waiting and not server.settled.is_set():
                server.stop()  # nobody wants the download any more
    if server.error:
        raise ModelError(server.error)
    return f"{server.url}/v1", server.key


@atexit.register
def stop_all() -> None:
    with _lock:
        while _servers:
            _servers.popitem()[1].stop()
