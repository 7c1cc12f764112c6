import os

import pytest
from hypothesis import settings

from core.workspace import Workspace

from .scripted import ScriptedModel
from .support import App

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's library, keys or model."""
    for name in list(os.environ):
        if name.startswith(("STET_", "OPENAI_")) and name != "STET_MODELS_DIR":
            monkeypatch.delenv(name)
    monkeypatch.setenv("STET_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("STET_MODEL", "none")
    monkeypatch.setenv("STET_USER", "editor")
    return tmp_path / "home"


@pytest.fixture
def model(monkeypatch):
    scripted = ScriptedModel()
    monkeypatch.setenv("STET_MODEL", "scripted")
    monkeypatch.setenv("STET_BASE_URL", scripted.url)
    yield scripted
    scripted.close()


@pytest.fixture
def workspace(home):
    return Workspace(home)


@pytest.fixture
def app(model):
    running = App()
    yield running
    running.kill()
