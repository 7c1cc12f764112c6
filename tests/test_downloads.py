"""Which built-in model serves, and the offer of the newest to someone who has the earlier one."""

import threading

import pytest

from core.errors import ModelError
from core.models import download, runtime
from core.models.weights import pending_download, weights_path
from core.settings import EARLIER, NEWEST, Model, Settings

from .support import eventually


@pytest.fixture(autouse=True)
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("STET_MODELS_DIR", str(tmp_path))
    monkeypatch.setattr(download, "_begun", [])


def fetched(name):
    weights_path(Model(name=name)).touch()


def test_a_new_user_is_told_the_size_of_the_first_download():
    assert "Granite-3.3-2b (5.1 GB)" in pending_download(Model())
    assert download.offer(Settings()) is None


def test_the_earlier_model_serves_until_the_newest_is_there_and_can_be_kept_by_name():
    fetched(EARLIER)
    assert (Model().label, pending_download(Model())) == ("SmolLM2-1.7B", None)
    assert "5.1 GB" in download.offer(Settings()).text
    assert download.offer(Settings(model=Model(name=EARLIER))) is None
    fetched(NEWEST)
    assert (Model().label, Model(name=EARLIER).label) == ("Granite-3.3-2b", "SmolLM2-1.7B")
    assert download.offer(Settings()) is None


def test_a_download_shows_its_progress_and_its_failure_and_can_be_tried_again(monkeypatch):
    fetched(EARLIER)
    cut, tries = threading.Event(), []

    def serve(model, context, work):
        tries.append(model.name)
        if cut.is_set():
            return fetched(NEWEST)
        work.preparing("Downloading", 1, 4)
        cut.wait(60)
        raise ModelError("The network is down.")

    monkeypatch.setattr(runtime, "serve", serve)
    download.begin()
    download.begin()
    eventually(lambda: download.offer(Settings()).share == 0.25)
    cut.set()
    assert eventually(lambda: download.offer(Settings()).error) == "The network is down."
    download.begin()
    eventually(lambda: download.offer(Settings()) is None)
    assert tries == [NEWEST, NEWEST]
