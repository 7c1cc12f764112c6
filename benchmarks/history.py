"""Storage, and the time to open a session, after 10 and 100 rounds of 10,000 words."""

import json
import random
import re
from pathlib import Path

from core.desk import Screen
from core.desk.tab import Tab
from core.runner.session import Session
from core.workspace import Workspace
from tests.scripted import ScriptedModel

from .common import print_table, prose, scratch_workspace, verdict
from .timing import medians

ROUNDS = (10, 100)
CHANGES = 10


def one_round(workspace: Workspace, session: Session, rng: random.Random) -> Session:
    """Ten phrases are rewritten. The rules' notes are left undecided, and so stored every round."""
    phrases = list(re.finditer(r"\b[a-z]+( [a-z]+){4}\b", session.round.draft))
    added = [
        {"start": old.start(), "end": old.end(), "replacement": rng.choice(phrases)[0]}
        for old in rng.sample(phrases, CHANGES)
    ]
    return workspace.decide(session.id, {"pause": session.pause, "action": "revise", "add": added})


def opening(home: Path, id: str, screen: Screen, **params: str) -> None:
    """All that the server does to draw a screen for the first time, with nothing cached."""
    tab = Tab(Workspace(home), screen, id)
    json.dumps(tab.show(tab.receive({})[0], params))


def run(data: Path) -> None:
    model, rng, homes, sizes = ScriptedModel(), random.Random(1), [], []
    with scratch_workspace(STET_MODEL="scripted", STET_BASE_URL=model.url) as workspace:
        session = workspace.start(prose(data, 10_000))
        for rounds in ROUNDS:
            while session.round.number < rounds:
                session = one_round(workspace, session, rng)
            homes.append(workspace.home / str(rounds))
            homes[-1].mkdir()
            workspace.back_up(homes[-1] / "stet.sqlite")
            sizes.append(sum(f.stat().st_size for f in workspace.home.glob("stet.sqlite*")) / 1e6)
        growth = sizes[1] / sizes[0]
        rows = [
            [
                "Storage",
                *(f"{size:.1f} MB" for size in sizes),
                f"{growth:.1f}",
                f"linear, under 30 MB: {verdict(sizes[1] < 30 and growth <= 11)}",
            ]
        ]
        screens: dict[str, tuple[Screen, dict[str, str]]] = {
            "Review": ("review", {}),
            "Changes": ("changes", {}),
            "Timeline": ("timeline", {}),
            "Timeline, asked for every round": ("timeline", {"all": "1"}),
        }
        for name, (screen, params) in screens.items():
            few, many = medians(
                [
                    lambda h=home, s=screen, p=params: opening(h, session.id, s, **p)
                    for home in homes
                ]
            )
            target = "" if params else f"at most 2: {verdict(many <= 2 * few)}"
            rows.append([name, f"{few:.0f} ms", f"{many:.0f} ms", f"{many / few:.1f}", target])
    print_table(["", *(f"{n} rounds" for n in ROUNDS), "Ratio", "Target"], rows)
    print(f"The last round has {len(session.critique.notes)} open notes.")
