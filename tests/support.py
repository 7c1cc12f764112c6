"""What many tests share: a draft, short ways to decide, the real command and the real server."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
STET = [sys.executable, "-m", "core"]
DRAFT = "The river rose in the night. Nobody in the town slept.\n\nBy morning the bridge was gone."


def missing(what):
    """Outside CI a test may go without what it needs; in CI that is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def eventually(condition, seconds=60, every=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(every)
    return result


def stet(*args, input=None, command=STET, cwd=ROOT):
    text = json.dumps(input) if isinstance(input, dict) else input
    return subprocess.run(
        [*command, *map(str, args)], input=text, cwd=cwd, capture_output=True, encoding="utf-8"
    )


def span_of(text, words):
    start = text.index(words)
    return {"start": start, "end": start + len(words)}


def decide(workspace, session, action="revise", **fields):
    return workspace.decide(session.id, {"pause": session.pause, "action": action, **fields})


def drafts(workspace, id):
    return [round.draft for round in workspace.history(workspace.session(id))]


def comment(words, text="Shorten."):
    return {**span_of(DRAFT, words), "comment": text}


def replace(words, replacement, draft=DRAFT):
    return {**span_of(draft, words), "replacement": replacement}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class App:
    #: The address of its sign-in provider, if it has one.
    provider = None

    def __init__(self, command=STET, cwd=ROOT, port_flag=("serve", "--port"), port=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command, self._cwd = [*command, *port_flag, str(self.port)], cwd
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, cwd=self._cwd)
        eventually(self._answers)

    def _answers(self):
        assert self.process.poll() is None, "the server stopped"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError):
            return direct.open(f"{self.url}/_stcore/health", timeout=2).status == 200

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()


def notes_of(session, *categories):
    return [note for note in session.critique.notes if note.category in categories]
