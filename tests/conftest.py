import os

import pytest
from hypothesis import settings

from core.models.allowances import forget
from core.workspace import Workspace

from .postgres import Cluster, programs
from .scripted import ScriptedModel
from .support import App, missing

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

#: A test that uses one of these starts a browser, a server or a real model, and so is slow.
SERVERS = {"browser", "app", "cluster", "real_model"}


def pytest_itemcollected(item):
    given = item.callspec.params.values() if hasattr(item, "callspec") else ()
    if SERVERS & set(item.fixturenames) or any(str(g).endswith("postgres") for g in given):
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's library, keys or model."""
    forget()
    for name in list(os.environ):
        if name.startswith(("STET_", "OPENAI_")) and name != "STET_MODELS_DIR":
            monkeypatch.delenv(name)
    monkeypatch.setenv("STET_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("STET_MODEL", "none")
    monkeypatch.setenv("STET_USER", "editor")
    (tmp_path / "secrets.toml").touch()
    monkeypatch.setenv("STREAMLIT_SECRETS_FILES", str(tmp_path / "secrets.toml"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def cluster():
    if programs() is None:
        missing("PostgreSQL is not installed")
    running = Cluster()
    yield running
    running.close()


@pytest.fixture
def postgres(cluster, monkeypatch):
    """The library is in a new PostgreSQL database, of this name."""
    name = cluster.create()
    monkeypatch.setenv("STET_DATABASE_URL", cluster.url(name))
    yield name
    cluster.drop(name)


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """The test runs on both."""
    if request.param == "postgres":
        request.getfixturevalue("postgres")
    return request.param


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


@pytest.fixture
def small(model, monkeypatch):
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    return model
