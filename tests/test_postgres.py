"""Workers, locks and copying, on a real PostgreSQL."""

import json
import os
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.desk import Desk
from core.errors import InputError, StorageError
from core.runner.library import Library
from core.settings import Settings
from core.workspace import Workspace

from .scripted import Reply
from .support import DRAFT, ROOT, STET, comment, decide, drafts, eventually, stet

pytestmark = pytest.mark.usefixtures("postgres")


@pytest.fixture
def worker(workspace, model, tmp_path):
    """Starts one, whose requests the model can tell by their key."""
    started = []

    def start(name):
        before = workspace._library.database.run("SELECT id FROM procrastinate_workers")
        with (tmp_path / f"{name}.log").open("w") as log:
            environment = os.environ | {"STET_API_KEY": name}
            started.append(
                subprocess.Popen([*STET, "worker"], cwd=ROOT, env=environment, stderr=log)
            )
        sql = "SELECT id FROM procrastinate_workers"
        eventually(lambda: set(workspace._library.database.run(sql)) - set(before))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_workers_do_the_work_and_a_killed_one_is_relieved(workspace, model, worker, tmp_path):
    first = worker("first")
    session = workspace.start(DRAFT)
    assert {request.key for request in model.requests} == {"Bearer first"}
    model.on("rewrite", Reply("It ro", hold=threading.Event()), "It rose.")
    with workspace.background():
        decide(workspace, session, add=[comment("river")])
        eventually(lambda: Workspace().session(session.id).progress.text == "It ro")
    second = worker("second")
    first.kill()
    eventually(lambda: workspace.session(session.id).status == "waiting")
    assert drafts(workspace, session.id) == [DRAFT, DRAFT.replace(DRAFT[:28], "It rose.")]
    assert [request.key for request in model.asked("rewrite")] == ["Bearer first", "Bearer second"]
    run = workspace._library.database.run
    eventually(lambda: not run("SELECT 1 FROM procrastinate_jobs"))
    second.terminate()
    assert second.wait(30) == 0
    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert f"Retrying stalled work on session {session.id}" in logs
    assert "river" not in logs and "It ro" not in logs


def test_a_worker_answers_what_is_asked_at_a_pause(workspace, model, worker):
    session = workspace.start(DRAFT)
    worker("first")
    model.on("answer", "It is flat.")
    assert workspace.ask(session.id, "overall", "Why?").replies[-1].text == "It is flat."
    assert [request.key for request in model.asked("answer")] == ["Bearer first"]


def test_a_stopped_worker_leaves_its_work_to_the_command_line(workspace, model, worker):
    session, process = workspace.start(DRAFT), worker("leaving")
    model.on("rewrite", Reply("It ro", hold=threading.Event()), "It rose.")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(decide, workspace, session, add=[comment("river")])
        eventually(lambda: workspace.session(session.id).progress.text == "It ro")
        process.terminate()
        assert waiting.result(60).round.draft.startswith("It rose. Nobody")
    assert process.wait(30) == 0


def test_a_worker_that_lost_its_lock_cannot_write(workspace, model, cluster, postgres):
    late = threading.Event()
    model.on("rewrite", Reply("It crept.", hold=late), "It rose.")
    session = workspace.start(DRAFT)
    with ThreadPoolExecutor() as pool:
        cut_off = pool.submit(decide, workspace, session, add=[comment("river")])
        eventually(lambda: workspace.session(session.id).progress.text == "It crept.")
        holder = "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory'"
        assert cluster.ask(postgres, holder) == [(True,)]
        relieved = Workspace().resume(session.id)
        late.set()
        with pytest.raises(StorageError):
            cut_off.result()
    assert workspace.session(session.id).pause == relieved.pause
    assert drafts(workspace, session.id) == [DRAFT, DRAFT.replace(DRAFT[:28], "It rose.")]


def test_first_starts_at_once_set_the_database_up_once(cluster, home):
    name = cluster.create("template1")
    with ThreadPoolExecutor(4) as pool:
        opened = list(pool.map(lambda _: Library(home, cluster.url(name)), range(4)))
    assert [library.sessions.find(None, "", 1) for library in opened] == [[]] * 4
    assert cluster.ask(name, "SELECT count(*) FROM library") == [(1,)]


def test_a_newer_database_is_refused_untouched(cluster, postgres):
    cluster.ask(postgres, "UPDATE library SET version = 99; DROP TABLE checkpoint_migrations")
    with pytest.raises(StorageError, match="newer version"):
        Workspace()
    assert cluster.ask(postgres, "SELECT to_regclass('checkpoint_migrations')") == [(None,)]


def test_the_app_outlives_a_restart_of_the_database(workspace, cluster):
    session = workspace.start(DRAFT)
    desk = Desk(workspace, "review", session.id)
    desk.show(desk.receive({})[0], {})
    cluster.stop()
    try:
        shown = desk.show(desk.receive({})[0], {})
        assert (shown["session"]["pause"], bool(shown["trouble"])) == (session.pause, True)
        with pytest.raises(StorageError, match="could not be used"):
            Workspace()
    finally:
        cluster.start()
    assert decide(workspace, session, "finish").status == "finished"


@pytest.mark.parametrize("url", ["postgres//stet:hunter2@host", "postgresql://s:hunter2%zz@host"])
def test_a_bad_address_is_named_without_its_password(monkeypatch, url):
    monkeypatch.setenv("STET_DATABASE_URL", url)
    with pytest.raises(InputError, match="STET_DATABASE_URL cannot be read") as refused:
        Workspace()
    assert "hunter2" not in str(refused.value)


def test_copying_twice_copies_once(workspace, home):
    assert "no stet.sqlite" in stet("copy-to-postgres").stderr
    home.mkdir()
    shutil.copy(ROOT / "tests/fixtures/format-1.sqlite", home / "stet.sqlite")
    Library(home, "").database.save_settings(Settings(dialect="british"))
    assert json.loads(stet("copy-to-postgres", "--json").stdout) == {"copied": 4, "present": 0}
    assert workspace.copy_in(home) == (0, 4)
    assert workspace.settings().dialect == "british"
    with pytest.raises(InputError, match="pg_dump"):
        workspace.back_up(home / "backup")
