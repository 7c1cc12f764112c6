"""The answers that one tab gets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..editorial.log import texts_before
from ..editorial.margin import Anchored
from ..editorial.threads import resolved
from ..runner.working import Working
from ..views.standing import standing
from ..workspace import Workspace
from . import cards, proposals
from .answers import Answer
from .layers import Layering
from .messages import Message, Replacement, Screen
from .page import Log, Logged
from .parts import Parts
from .units import Units


@dataclass
class Showing:
    workspace: Workspace
    screen: Screen
    #: Parts made and not yet received. A slow one would otherwise be interrupted for ever.
    _undelivered: dict[str, dict[str, Any]] = field(default_factory=dict)
    _layering: Layering = field(default_factory=Layering)

    def answer(
        self,
        working: Working,
        fresh: Mapping[str, Anchored],
        message: Message,
        params: Mapping[str, str],
    ) -> dict[str, Any]:
        """All but what depends on the message's own operations."""
        workspace, session, margin = self.workspace, working.session, working.margin(fresh)
        me, reviewing = workspace.user.lower(), self.screen == "review"
        others = {id: who for id, who in working.authors.items() if who.lower() != me}
        marks = {
            "cards": cards.cards(margin, others, working.form, resolved(session.replies)),
            "tracked": cards.tracked(working.log.working, working.form),
            "pointers": cards.pointers(margin),
            "previews": (cards.Mark(*one) for one in proposals.previews(margin, working.form)),
        }
        answer = {
            "echo": "",
            "screen": self.screen,
            "params": params,
            "session": standing(session, workspace.settings(), workspace.team)
            # Lessons read every round, so they wait until the screen has been drawn.
            | {"lessons": workspace.proposed_lessons(session) if message.have else []}
            | {"sources": working.library.sessions.source_names(session.id)},
            "unsent": cards.unsent(margin, others, working.form),
            "asking": proposals.asking(session),
            "reviewed": len(working.history),
            "parts": self._parts(working, message, params),
            "log": _log(working, message) if reviewing or message.version is not None else None,
            "layers": self._layering.since(message.have.get("layers"), working, marks)
            if reviewing
            else None,
            "outcomes": {},
            "trouble": None,
        }
        return Answer.model_validate(answer).plain()

    def _parts(
        self, working: Working, message: Message, params: Mapping[str, str]
    ) -> dict[str, Any]:
        parts = {}
        for name, (key, make) in Parts(self.workspace, working, params).of(self.screen).items():
            if message.have.get(name) == key:
                self._undelivered.pop(name, None)
            elif self._undelivered.get(name, {}).get("key") != key:
                self._undelivered[name] = {"key": key, "value": make()}
            parts[name] = self._undelivered.get(name, {"key": key})
        return parts


def _log(working: Working, message: Message) -> Log:
    log, version = working.log, message.version
    text, words = log.working.text, working.form.count_words(log.working.text)
    if version is None or not 0 < version <= log.version:
        return Log(since=log.version, text=text, updates=(), words=words)
    updates = []
    for entry, earlier in texts_before(text, working.since(version)):
        text, units = earlier, Units(earlier)
        edits = (
            Replacement(start=units.of(a), end=units.of(b), text=new) for a, b, new in entry.edits
        )
        updates.append(Logged(id=entry.id, edits=tuple(edits)))
    return Log(
        since=version,
        text=text if message.whole else None,
        updates=tuple(reversed(updates)),
        words=words,
    )
