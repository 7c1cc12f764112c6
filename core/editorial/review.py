"""The unsent review of a round: what has been decided so far, kept as small operations."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, Self, cast

from pydantic import Field, model_validator

from ..errors import InputError, validating
from ..text.diff import edits
from ..text.pieces import Anchor
from ..text.spans import merge, overlapping, subtract
from .asks import Asked
from .decisions import Action, Addition, Decision, Stretch, Wording, approved_notes
from .notes import OVERRIDE, Critique, Note
from .proposals import Scope
from .recorded import Recorded
from .values import Text, Value, fingerprint

Part = Literal[
    "verdicts", "added", "protect", "unprotect", "override", "focus",
    "found", "anchors", "late", "text", "scopes",
]  # fmt: skip
#: New values by part and key; None removes one.
Patch = dict[Part, dict[str, Any]]

#: After the id of a request, these make the ids of its two replies.
QUESTION, ANSWER = ".question", ".answer"


def entry_id(part: Part, key: str) -> str:
    """The id under which an entry of a review is signed."""
    return OVERRIDE if part == "override" else key


class Verdict(Value):
    verdict: Literal["accepted", "rejected"]
    wording: Wording | None = None
    #: The id of the wording, among those asked for, that it is accepted with.
    proposal: str | None = None


class HandEdit(Value):
    """The draft as retyped, given as one stretch, in place of the hand edits named."""

    typed: Addition | None = None
    replaces: tuple[str, ...] = ()


class Submit(Value):
    pause: str
    action: Action


class Said(Value):
    note: Text = Field(max_length=200)
    text: Text = Field("", max_length=10_000)
    #: It ends its thread. Any later reply opens it again.
    resolves: bool = False

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.text or self.resolves):
            raise ValueError("a reply needs some text")
        return self


class Reply(Said):
    """It changes nothing. What people say to each other, no model reads."""

    id: Text
    round: int = Field(ge=1, lt=2**31)
    author: Text
    at: Text

    @property
    def with_the_critic(self) -> bool:
        """Whether it is a question that was put to a model, or the model's answer."""
        return self.id.endswith((QUESTION, ANSWER))


class Operation(Value):
    """One thing done at the desk. Its id makes sending it twice harmless."""

    id: Text = Field(min_length=1, max_length=64)
    round: int
    patch: Patch = {}
    hand: HandEdit | None = None
    submit: Submit | None = None
    reply: Said | None = None
    #: The pause that its person saw, if the round had one yet.
    pause: str | None = None
    #: What they saw in the entries that it changes. An undo gives what they had put there.
    saw: Patch = {}


class Review(Value):
    verdicts: dict[str, Verdict] = {}
    added: dict[str, Addition] = {}
    protect: dict[str, Stretch] = {}
    unprotect: dict[str, Stretch] = {}
    override: dict[Literal["text"], Text] = {}
    focus: dict[Literal["spans"], tuple[Stretch, ...]] = {}
    #: The rules' notes on typed words that have a verdict.
    found: dict[str, Note] = {}
    #: By id, the characters of whatever is placed in the working text. Its span is then outdated.
    anchors: dict[str, Annotated[Anchor, Field(min_length=1)]] = {}
    #: Typing that had no place to go.
    late: dict[str, Note] = {}
    #: What the working text begins with, if the review came from a file or from a decision.
    text: dict[Literal["changes"], tuple[Recorded, ...]] = {}
    #: By note, how far a person has widened or narrowed it.
    scopes: dict[str, Scope] = {}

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

    @classmethod
    def of(cls, decision: Decision) -> "Review":
        """The review that would be sent as that decision."""
        accepted = {
            id: Verdict(
                verdict="accepted", wording=decision.edit.get(id), proposal=decision.take.get(id)
            )
            for id in (*decision.accept, *decision.edit)
        }
        return cls(
            verdicts=accepted | {id: Verdict(verdict="rejected") for id in decision.reject},
            added={item.id: item.but(id="", rejects=()) for item in decision.add},
            protect={fingerprint(stretch): stretch for stretch in decision.protect},
            unprotect={fingerprint(stretch): stretch for stretch in decision.unprotect},
            override={"text": decision.override} if decision.override else {},
            focus={} if decision.focus is None else {"spans": decision.focus},
            found={note.id: note for note in decision.found},
            text={"changes": decision.changes} if decision.changes else {},
        )

    def by_author(self, author_of: Callable[[str], str]) -> dict[str, Patch]:
        """Split it into a patch for each person, given who is behind each entry's id."""
        patches: dict[str, Patch] = {}
        for part, entries in self.as_patch().items():
            for key, value in entries.items():
                patch = patches.setdefault(author_of(entry_id(part, key)), {})
                patch.setdefault(part, {})[key] = value
        return patches

    def differences(self, saw: Patch) -> list[tuple[Part, str]]:
        """The entries that are not as someone saw them."""
        seen = self.patched([saw])
        return [
            (part, key)
            for part, entries in saw.items()
            for key in entries
            if getattr(seen, part).get(key) != getattr(self, part).get(key)
        ]

    def orphans(self, draft: str, critique: Critique) -> set[str]:
        """Find the notes whose words a hand edit took away.

        They stay in sight and are not applied.
        """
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
            if (
                span
                and hits
                and not note.query
                and not (isinstance(note, Addition) and note.by_hand)
            ):
                left = "".join(part.of(draft) for part in subtract([span], hits))
                if exact or not any(map(str.isalnum, left)):
                    lost.add(id)
        return lost

    def decision(self, draft: str, critique: Critique, submit: Submit) -> Decision:
        orphans, offered = self.orphans(draft, critique), critique.answerable
        tracked = {change.id for change in critique.tracked}
        verdicts = {id: v for id, v in self.verdicts.items() if id in offered or id in tracked}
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
            take={id: taken for id in accepted if (taken := verdicts[id].proposal)},
        )


def checked_patch(
    review: Review,
    operation: Operation,
    draft: str,
    critique: Critique,
    asked: tuple[Asked, ...] = (),
) -> Patch:
    """Return what `operation` does to `review`. `InputError` if the result could not be sent."""
    patch = operation.patch
    if operation.hand:
        retyped = _retyped(review, operation.id, operation.hand, draft)
        patch = patch | {"added": retyped | patch.get("added", {})}
    known = {*critique.answerable, *(change.id for change in critique.tracked)}
    if any(v and id not in known for id, v in patch.get("verdicts", {}).items()):
        raise InputError("That note is not part of this round.")
    if any(part in patch for part in ("found", "anchors", "late", "text", "scopes")):
        raise InputError("Only the desk changes the working text.")
    typed = dict.fromkeys(review.anchors)  # the desk has checked those
    result = review.patched([{"verdicts": typed, "added": typed, "protect": typed}, patch])
    decision = result.decision(draft, critique, Submit(pause="", action="revise"))
    approved_notes(draft, critique, decision.but(asked=asked))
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
