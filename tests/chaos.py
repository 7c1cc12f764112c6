"""Editors who race each other while their workers are killed, on whichever database is set."""

import multiprocessing
import os
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from types import SimpleNamespace
from typing import NamedTuple

from core.errors import StaleError
from core.workspace import Workspace

from .support import DRAFT, eventually

EDITORS = ("ann@example.org", "bob@example.org")
WORKERS = 3


class Outcome(NamedTuple):
    acknowledged: int
    refused: int
    kills: int
    #: Kills that came while some session had work to do.
    kills_at_work: int
    faults: list[str]


def _worker(environment):
    os.environ.clear()  # it was forked from a process that an earlier trial may have started
    os.environ.update(environment)
    workspace = Workspace()
    if workspace._library.database.queue:
        workspace.work(4)
    with workspace.background():
        threading.Event().wait()


def trial(model, sessions, decisions, seed=7, pace=1.0):
    """A worker dies every `pace` seconds, on average."""
    rng, workspace = random.Random(seed), Workspace()
    model.on("rewrite", lambda r: (time.sleep(0.1), r.passage.swapcase())[1])
    # This process only records, as a web process would: all the work falls to those that die.
    queue = workspace._library.database.queue
    workspace._driver.pool = SimpleNamespace(wake=queue.call_workers if queue else lambda: None)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.warm_worker"])
    settings = dict(os.environ)

    def hire():
        process = context.Process(target=_worker, args=(settings,), daemon=True)
        process.start()
        return process

    workers, kills = [hire() for _ in range(WORKERS)], Counter()
    ids = [workspace.signed_in(EDITORS[0]).start(DRAFT).id for _ in range(sessions)]
    for id in ids:
        workspace.team.share(id, EDITORS[1])
    try:
        with ThreadPoolExecutor(sessions) as pool:
            races = [pool.submit(_race, workspace, id, decisions) for id in ids]
            while wait(races, rng.uniform(0.2, 1.8) * pace).not_done:
                kills[bool(workspace._library.jobs.due())] += 1
                victim = workers.pop(rng.randrange(WORKERS))
                victim.kill()
                victim.join()
                workers.append(hire())
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
    won = dict(zip(ids, (race.result() for race in races), strict=True))
    acknowledged = sum(len(winners) for rounds in won.values() for winners in rounds)
    faults = [fault for id in ids for fault in _faults(workspace, id, won[id])]
    refused = sessions * decisions * len(EDITORS) - acknowledged
    return Outcome(acknowledged, refused, kills.total(), kills[True], faults)


def _paused(workspace, id):
    eventually(lambda: workspace._library.sessions.get(id).status != "working", 300, 0.25)
    session = workspace.session(id)
    assert session.pause, session.error or session.status
    return session


def _mark(editor, number):
    return f" {editor[:3].capitalize()} {number}."


def _race(workspace, id, decisions):
    """For each round, the editors who were told that their decision stood."""

    def attempt(editor, session, together):
        end, mark = len(session.round.draft), _mark(editor, session.round.number)
        notes = [
            {"start": 4, "end": 9, "comment": "Change its case."},
            {"start": end, "end": end, "replacement": mark},
        ]
        together.wait()
        try:
            decision = {"pause": session.pause, "action": "revise", "add": notes}
            return workspace.signed_in(editor).decide(id, decision) and editor
        except StaleError:
            return None

    rounds = []
    with ThreadPoolExecutor(len(EDITORS)) as pool:
        for _ in range(decisions):
            session, together = _paused(workspace, id), threading.Barrier(len(EDITORS))
            tried = [pool.submit(attempt, editor, session, together) for editor in EDITORS]
            rounds.append([editor for each in tried if (editor := each.result())])
    _paused(workspace, id)
    return rounds


def _faults(workspace, id, rounds):
    history, draft = workspace.history(workspace.session(id)), DRAFT
    if len(history) != len(rounds) + 1:
        yield f"{id} has {len(history)} rounds after {len(rounds)} decisions"
    for decided, following, winners in zip(history, history[1:], rounds, strict=False):
        if winners != [decided.decision.by]:
            yield f"{id}, round {decided.number}: {winners} were told that they had decided"
        first = draft.index(".") + 1
        draft = (
            draft[:first].swapcase() + draft[first:] + _mark(decided.decision.by, decided.number)
        )
        if following.draft != draft:
            yield f"{id}, round {decided.number}: the decision was not applied exactly once"
    with workspace._library.database.saver() as saver:
        saved = list(saver.list({"configurable": {"thread_id": id}}))
    parents = [c.parent_config and c.parent_config["configurable"]["checkpoint_id"] for c in saved]
    if len(set(parents)) < len(parents):
        yield f"{id}: its checkpoints branch"
