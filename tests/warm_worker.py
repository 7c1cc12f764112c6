"""Imported once by the process that workers are forked from, so that each starts at once."""

import importlib
import os
import tempfile
from pathlib import Path

import langgraph.checkpoint.postgres  # noqa: F401

import core.runner.worker
import core.storage.postgres  # noqa: F401
from core.editorial.rounds import Setup
from core.models import client
from core.runner.driver import Driver
from core.runner.library import Library
from core.runner.opening import opening

from .support import DRAFT

# One round loads the spelling rules and the model's client.
with tempfile.TemporaryDirectory() as home:
    Driver(Library(Path(home), url=""), None).begin(opening(DRAFT, Setup(), "", ()), "nobody")

# The client's thread does not survive a fork.
os.register_at_fork(after_in_child=lambda: importlib.reload(client))
