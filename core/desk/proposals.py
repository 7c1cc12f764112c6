"""Proposals as the desk shows them, on their cards and in the page."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..editorial.asks import latest
from ..editorial.margin import Margin
from ..editorial.notes import Note
from ..editorial.proposals import Proposal, Proposed, Scope, words_saved
from ..revision.scopes import reach, scope_of
from ..runner.session import Session
from ..storage.jobs import Progress
from ..text.forms import Form
from ..text.spans import Span, surroundings
from ..views.reading_text import as_read
from .answers import Asking
from .page import Step, Wording


def _offers(margin: Margin, id: str) -> dict[str, Proposal]:
    """Return a note's own proposal and those that were asked for, by their ids."""
    given = margin.offered.get(id, margin.notes[id]).note.proposal
    taken = margin.notes[id].note.proposal
    own = {one.id: one for one in (given, taken) if one}
    asked = margin.wordings.get(id, {})
    return {key: one for key, one in own.items() if key not in asked} | asked


def wordings(margin: Margin, id: str, form: Form) -> tuple[Wording, ...]:
    if not (offers := _offers(margin, id)):
        return ()
    text = margin.without(id)
    taken = margin.log.laid[id][0] if id in margin.log.laid else None
    shown = []
    for key, proposal in offers.items():
        placed, obstacle = margin.place(proposal, None if text is margin.log.working else text)
        edits, saves = (placed or proposal).edits, proposal.saves
        if placed and [one.quote for one in edits] != [one.quote for one in proposal.edits]:
            saves = words_saved(text.text, [one.edit for one in edits if one.to is None], form)
        in_place = key == taken and margin.standings[id].state == "accepted"
        shown.append(
            Wording(
                id=key,
                steps=tuple(_step(text.text, one, form) for one in edits),
                warnings=proposal.warnings,
                saves=saves,
                state="taken" if in_place else "stale" if obstacle else "open",
            )
        )
    return tuple(shown)


def _step(text: str, one: Proposed, form: Form) -> Step:
    """Describe one edit of a proposal. Once it is stale, its words are read by themselves."""
    span = one.span
    if span.of(text) != one.quote:
        text, span = one.quote, Span(0, len(one.quote))
    before = as_read(text, span, form)
    after = before if one.kind == "move" else as_read(text, span, form, one.text)
    return Step(kind=one.kind, before=before, after=after)


def previews(margin: Margin, form: Form) -> Iterator[tuple[str, Span, dict[str, Any]]]:
    """Yield an id, a place and fields for each edit of a proposal that is not in the text."""
    text = margin.log.working.text
    for id, (state, note, span, _) in margin.standings.items():
        if state not in ("open", "accepted") or id in margin.log.laid:
            continue
        rescoped = id in margin.review.scopes or scope_of(note) != "sentences"
        if span and not note.is_exact and rescoped:
            fields = {"card": id, "proposal": None, "kind": "reach", "text": ""}
            yield f"{id}.reach", _reach(text, note, span, form), fields
        for key, proposal in _offers(margin, id).items():
            placed, obstacle = margin.place(proposal)
            for index, one in enumerate(placed.edits if placed and not obstacle else ()):
                name, after = f"{id}.{key}.{index}", _step(text, one, form).after
                fields = {"card": id, "proposal": key, "kind": one.kind, "text": after}
                yield name, one.span, fields | ({} if one.to is None else {"text": ""})
                if one.to is not None:
                    yield f"{name}.to", Span(one.to, one.to), fields | {"kind": "arrive"}


def _reach(text: str, note: Note, span: Span, form: Form) -> Span:
    """Read only the note's own paragraphs if its scope allows, for this follows every key."""
    if (scope := scope_of(note)) == "whole":
        return Span(0, len(text)).strip(text)
    if scope == "section":
        return reach(text, note, form)
    near = surroundings(text, span, 0)
    return _reach_in(near.of(text), span.shift(-near.start), scope, form).shift(near.start)


@lru_cache(maxsize=256)
def _reach_in(text: str, span: Span, scope: Scope, form: Form) -> Span:
    return reach(text, Note(comment="", scope=scope).at(span, text), form)


def asking(session: Session) -> list[Asking]:
    return [
        Asking(
            id=one.id,
            what=one.what,
            note=one.note,
            state=one.state,
            progress=session.asking.get(one.id, Progress()),
            notice=one.notice,
        )
        for one in latest(session.asked if session.open else ())
    ]
