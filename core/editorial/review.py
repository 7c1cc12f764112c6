"""The unsent review of a round: what has been decided so far, kept as small operations."""

from collections.abc import Iterable
from typing import Any, Literal, cast

from pydantic import Field

from ..errors import InputError, validating
from ..text.diff import edits
from ..text.spans import merge, overlapping, subtract
from .decisions import Action, Addition, Decision, Stretch, Wording, approved_notes
from .notes import Critique, Note
from .values import Text, Value

Part = Literal["verdicts", "added", "protect", "unprotect", "override", "focus"]
#: New values by part and key; None removes one.
Patch = dict[Part, dict[str, Any]]


class Verdict(Value):
    verdict: Literal["accepted", "rejected"]
    wording: Wording | None = None


class HandEdit(Value):
    """The draft as retyped, given as one stretch, in place of the hand edits named."""

    typed: Addition | None = None
    replaces: tuple[str, ...] = ()


class Submit(Value):
    pause: str
    action: Action


class Said(Value):
    note: Text = Field(max_length=200)
    text: Text = Field(min_length=1, max_length=10_000)


class Reply(Said):
    """Between people. No model reads it, and it changes nothing."""

    id: Text
    round: int = Field(ge=1, lt=2**31)
    author: Text
    at: Text


class Operation(Value):
    """One thing done at the desk. Its id makes sending it twice harmless."""

    id: Text = Field(min_length=1, max_length=64)
    round: int
    patch: Patch = {}
    hand: HandEdit | None = None
    submit: Submit | None = None
    reply: Said | None = None


class Review(Value):
    verdicts: dict[str, Verdict] = {}
    added: dict[str, Addition] = {}
    protect: dict[str, Stretch] = {}
    unprotect: dict[str, Stretch] = {}
    override: dict[Literal["text"], Text] = {}
    focus: dict[Literal["spans"], tuple[Stretch, ...]] = {}

    def patched(self, patches: Iterable[Patch]) -> "Review":
        parts = {name: dict(entries) for name, entries in self}
        for patch in patches:
            for name, entries in patch.items():
                parts[name].update(entries)
        kept = {n: {k: v for k, v in part.items() if v is not None} for n, part in parts.items()}
        with validating("That change to the review"):
            return Review.model_validate(kept)

    def as_patch(self) -> Patch:
        return cast(Patch, self.plain())

    def orphans(self, draft: str, critique: Critique) -> set[str]:
        """Notes whose words a hand edit took away. They stay in sight and are not applied."""
        typed = merge(item.span for item in self.added.values() if item.by_hand and item.span)
        if not typed:
            return set()
        notes: dict[str, Note | Addition] = {**critique.answerable, **self.added}
        lost = set()
        for id, note in notes.items():
            wording = self.verdicts[id].wording if id in self.verdicts else None
            span = (wording and wording.span) or note.span
            worded = wording and (wording.comment, wording.replacement) != (None, None)
            exact = (wording if wording and worded else note).replacement is not None
            hits = [typed[index] for index in overlapping(typed, span)] if span else []
            if span and hits and not (isinstance(note, Addition) and note.by_hand):
                left = "".join(part.of(draft) for part in subtract([span], hits))
                if exact or not any(map(str.isalnum, left)):
                    lost.add(id)
        return lost

    def decision(self, draft: str, critique: Critique, submit: Submit) -> Decision:
        orphans, offered = self.orphans(draft, critique), critique.answerable
        verdicts = {id: v for id, v in self.verdicts.items() if id in offered}
        accepted = [
            id for id, v in verdicts.items() if v.verdict == "accepted" and id not in orphans
        ]
        return Decision(
            pause=submit.pause,
            action=submit.action,
            accept=tuple(accepted),
            reject=tuple(id for id, v in verdicts.items() if v.verdict == "rejected"),
            edit={id: wording for id in accepted if (wording := verdicts[id].wording)},
            add=tuple(item.but(id=id) for id, item in self.added.items() if id not in orphans),
            protect=tuple(self.protect.values()),
            unprotect=tuple(self.unprotect.values()),
            override=self.override.get("text"),
            focus=self.focus.get("spans"),
        )


def checked_patch(review: Review, operation: Operation, draft: str, critique: Critique) -> Patch:
    """What `operation` does to `review`. Raises `InputError` if the result could not be sent."""
    patch = operation.patch
    if operation.hand:
        retyped = _retyped(review, operation.id, operation.hand, draft)
        patch = patch | {"added": retyped | patch.get("added", {})}
    if any(v and id not in critique.answerable for id, v in patch.get("verdicts", {}).items()):
        raise InputError("That note is not part of this round.")
    result = review.patched([patch])
    approved_notes(
        draft, critique, result.decision(draft, critique, Submit(pause="", action="revise"))
    )
    return patch


def _retyped(review: Review, id: str, hand: HandEdit, draft: str) -> dict[str, Any]:
    """A retyped stretch becomes word-sized edits, so that notes between them keep their place."""
    earlier = {
        (*item.span, item.replacement): key
        for key, item in review.added.items()
        if item.span and (key in hand.replaces or key.partition("-")[0] in hand.replaces)
    }
    entries: dict[str, Any] = dict.fromkeys(earlier.values())
    if hand.typed and hand.typed.span:
        span, text = hand.typed.span, hand.typed.replacement or ""
        if not span.start <= span.end <= len(draft):
            raise InputError("That edit is not in the draft.")
        retyped = draft[: span.start] + text + draft[span.end :]
        for index, edit in enumerate(edits(draft, retyped)):
            item = Addition(start=edit.start, end=edit.end, replacement=edit.text, by_hand=True)
            entries[earlier.get(edit, f"{id}-{index}")] = item.plain()
    return entries
