"""The large parts of a screen, each with a key that changes when it does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..editorial.unattended import best_round
from ..editorial.values import fingerprint
from ..errors import NotFoundError
from ..runner.session import Session
from ..runner.working import Working
from ..text.chapters import chapters
from ..text.forms import Form
from ..text.splice import Edit
from ..views.comparison import comparison
from ..views.discussion import discussions
from ..views.record import entry_record
from ..views.timeline import outline, timeline
from ..workspace import Workspace
from .messages import Screen

Part = tuple[str, Callable[[], Any]]
#: Rounds that the timeline shows until it is asked for all.
RECENT = 10


@dataclass
class Parts:
    workspace: Workspace
    working: Working
    params: Mapping[str, str]

    def of(self, screen: Screen) -> dict[str, Part]:
        session, history = self.working.session, self.workspace.history
        round, critique = session.round, session.critique
        decided = round.decision and round.decision.pause
        stage = fingerprint(self.working.log.began, round.origin.at, critique.at, decided)
        said = fingerprint([reply.id for reply in session.replies])
        parts: dict[str, Part] = {
            "outline": (stage, lambda: list(map(outline, history(session, round.number - 1)))),
            "replies": (said, lambda: session.replies),
        }
        if screen == "review":
            found = critique.summary, critique.scores, critique.notices, len(critique.claims)
            return parts | {
                "overview": (fingerprint(stage, found), self._overview),
                "discussions": (
                    fingerprint(stage, round.final, said),
                    lambda: discussions(session, lambda: history(session)),
                ),
            }
        key = fingerprint(stage, sorted(self.params.items()), self.workspace.family(session))
        if screen == "timeline":
            since = len(session.replies), [one.state for one in session.asked]
            return parts | {"timeline": (fingerprint(key, since), self._timeline)}
        return parts | {"comparison": (fingerprint(key, self._restored()), self._comparison)}

    def _overview(self) -> dict[str, Any]:
        session, history = self.working.session, self.workspace.history
        critique, recent = session.critique, history(session, session.round.number - 1)
        ran_alone = any(round.decision and round.decision.stop_reason for round in recent)
        return critique.model_dump(include={"summary", "sums_up", "scores", "panel", "notices"}) | {
            "passed": critique.passed,
            "passMark": critique.rubric and critique.rubric.pass_mark,
            "best": best_round(history(session)) if ran_alone else None,
            "claims": [claim.model_dump(exclude={"start", "end"}) for claim in critique.claims],
            "chapters": [title for title, _ in chapters(session.round.draft, self.working.form)],
        }

    def _timeline(self) -> dict[str, Any]:
        session, workspace = self.working.session, self.workspace
        last = session.round.number
        number = round_number(self.params.get("round"), last, last)
        since = 1 if "all" in self.params else min(number, last - RECENT + 1)
        history, family = workspace.history(session, since), workspace.family(session)
        return timeline(history, number, family, session.replies, self.working.form, session.asked)

    def _restored(self) -> dict[str, Edit]:
        margin = self.working.margin()
        ids = [id for id in margin.review.added if id.startswith("restore")]
        return {
            id: edit
            for id in (ids if self.working.session.open else ())
            if margin.standings[id].state == "accepted" and (edit := margin.notes[id].note.edit)
        }

    def _comparison(self) -> dict[str, Any]:
        session, form, restored = self.working.session, self.working.form, self._restored()
        found = compared(self.workspace, session, self.params, form, list(restored.values()))
        return found | {"restored": list(restored) if found["current"] else []}


def compared(
    workspace: Workspace,
    session: Session,
    params: Mapping[str, str],
    form: Form,
    restored: Sequence[Edit],
) -> dict[str, Any]:
    """Compare the drafts that `from` and `to` name, as `round` or `session:round`."""
    family = workspace.family(session)

    def draft(name: str | None, default: int) -> tuple[Session, int]:
        id, _, number = (name or "").rpartition(":")
        if id and id not in (entry.id for entry in family):
            raise NotFoundError("That draft is not in this session or its branches.")
        whose = workspace.session(id) if id else session
        return whose, round_number(number, min(default, whose.round.number), whose.round.number)

    right = draft(params.get("to"), session.round.number)
    left = draft(params.get("from"), max(1, right[1] - 1))
    first = min(left[1], right[1]) if left[0].id == right[0].id else 1
    old, new = (workspace.history(s, first)[: n - first + 1] for s, n in (left, right))
    current = (right[0].id, right[1]) == (session.id, session.round.number)
    return comparison(old, new, form, restored if current else ()) | {
        "left": f"{left[0].id}:{left[1]}",
        "right": f"{right[0].id}:{right[1]}",
        "current": current,
        "family": [entry_record(entry) for entry in family],
    }


def round_number(given: str | None, default: int, last: int) -> int:
    if not given:
        return default
    if not (given.isascii() and given.isdigit() and len(given) < 9 and 1 <= int(given) <= last):
        raise NotFoundError(f"This session has no round {given}; its last is {last}.")
    return int(given)
