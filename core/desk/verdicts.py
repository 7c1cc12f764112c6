"""What giving a verdict, or writing a note, does to the review."""

from typing import Any, NamedTuple

from ..editorial.choices import chosen
from ..editorial.decisions import Addition, Stretch, Wording
from ..editorial.margin import Anchored, Margin
from ..editorial.notes import OVERALL, OVERRIDE, SELECTION, Note
from ..editorial.placing import relocated
from ..editorial.review import Patch, Verdict
from ..errors import InputError
from ..text.pieces import Anchor
from ..text.spans import Span
from ..text.working import WorkingText
from .messages import Choose, Judge, Write

NOT_HERE = "That note is not part of this round."
LEFT = (
    "left for you to decide, for a warning, no place in the draft, "
    "or words that another change covers."
)


class Place(NamedTuple):
    """Words that a person selected."""

    span: Span
    quote: str
    anchor: Anchor
    #: The same words in the draft, if they stand there just so.
    drafted: Span | None

    @classmethod
    def of(cls, working: WorkingText, span: Span) -> "Place":
        anchor, quote = working.anchor(span), span.of(working.text)
        plain = len(anchor) == 1 and anchor[0].end <= len(working.draft)
        same = plain and anchor[0].of(working.draft) == quote
        return cls(span, quote, anchor, anchor[0] if same else None)

    @property
    def stretch(self) -> Stretch:
        return Stretch(**(self.drafted or self.span)._asdict(), working=not self.drafted)

    def anchors(self, id: str) -> Patch:
        return {} if self.drafted else {"anchors": {id: self.anchor}}


def judged(margin: Margin, judge: Judge) -> tuple[Patch, str | None]:
    """Return the patch for a verdict, and a notice if some notes were left open."""
    review, ids = margin.review, list(dict.fromkeys(judge.notes))
    tracked = {change.id for change in margin.critique.tracked}
    # They stand on their choice's card, and go when it is taken back.
    added = dict.fromkeys(id for id in ids if made_by_choosing(margin, id))
    ids = [id for id in ids if id not in added]
    if judge.proposal or (len(ids) == 1 and ids[0] in review.added):
        return _taking(margin, judge), None
    if any(id not in margin.offered and id not in tracked for id in ids):
        raise InputError(NOT_HERE)
    overall = review.verdicts.get(OVERALL)
    if OVERALL in ids and judge.verdict == "accepted" and not (overall and overall.wording):
        ids += [
            id for id in margin.critique.sums_up or () if id in margin.offered and id not in ids
        ]
    if judge.verdict is None:
        return {"verdicts": dict.fromkeys(ids), "added": added}, None
    left = 0
    if len(ids) > 1:
        # What a colleague did or asked is decided singly.
        ids = [id for id in ids if id not in tracked and not margin.offered[id].note.query]
        undecided = [id for id in ids if id == OVERALL or _is_open(margin, id)]
        ids = _safe(margin, undecided) if judge.verdict == "accepted" else undecided
        left = len(undecided) - len(ids)
    verdicts = {
        id: Verdict(verdict=judge.verdict, wording=_wording(margin, id, judge.choice)).plain()
        for id in ids
    }
    notice = f"{left} {'note' if left == 1 else 'notes'} {LEFT}" if left else None
    return {"verdicts": verdicts, **_stored(margin, ids)}, notice


def _taking(margin: Margin, judge: Judge) -> Patch:
    """Accept a note with one of its wordings. A person's own note can also let go of one."""
    id, review = judge.notes[0] if judge.notes else "", margin.review
    if len(judge.notes) != 1 or id not in margin.notes:
        raise InputError(NOT_HERE)
    taken = judge.proposal if judge.verdict == "accepted" else None
    if taken and taken not in margin.wordings.get(id, {}):
        given = margin.offered.get(id, margin.notes[id]).note.proposal
        if not (given and given.id == taken):
            raise InputError("That note has no such wording.")
        if id in margin.offered:
            return {"verdicts": {id: Verdict(verdict="accepted").plain()}}
        taken = None
    if id in review.added:
        item = review.added[id]
        return {"added": {id: item.but(proposal=taken, query=item.query and not taken).plain()}}
    verdict = judge.verdict and Verdict(
        verdict=judge.verdict, wording=_wording(margin, id, None), proposal=taken
    )
    return {"verdicts": {id: verdict and verdict.plain()}, **_stored(margin, [id])}


def _is_open(margin: Margin, id: str) -> bool:
    standing = margin.standings.get(id)
    return id not in margin.review.verdicts and (
        not standing or standing.state in ("open", "overridden")
    )


def _safe(margin: Margin, ids: list[str]) -> list[str]:
    """Return those of the notes that may be accepted in bulk.

    One with a warning must be accepted singly, with the warning in view.
    """
    safe: dict[str, None] = {}
    for id in ids:
        standing = margin.standings.get(id)
        warned = standing and standing.note.proposal and standing.note.proposal.warnings
        needs_a_look = standing and (standing.note.warnings or warned or standing.obstacle)
        if not needs_a_look and not any(rival in safe for rival in margin.rivals.get(id, ())):
            safe[id] = None
    return list(safe)


def _wording(margin: Margin, id: str, choice: int | None) -> Wording | None:
    if choice is None:
        return margin.review.verdicts[id].wording if id in margin.review.verdicts else None
    given = margin.offered.get(id)
    if given is None or choice >= len(given.note.alternatives):
        raise InputError("That note has no such alternative.")
    other = given.note.alternatives[choice]
    wording = Wording(replacement=other.replacement)
    return wording if given.anchor else wording.but(start=other.start, end=other.end)


def _stored(margin: Margin, ids: list[str]) -> Patch:
    """A note on typed words joins the review with its first verdict."""
    new = {
        id: margin.fresh[id] for id in ids if id in margin.fresh and id not in margin.review.found
    }
    return {
        "found": {id: one.note.plain() for id, one in new.items()},
        "anchors": {id: one.anchor for id, one in new.items()},
    }


def written(margin: Margin, write: Write, place: Place | None) -> Patch:
    id, review = write.note, margin.review
    if id == OVERRIDE or id in margin.protections or id in {c.id for c in margin.critique.tracked}:
        raise InputError("That cannot be reworded.")
    if place and not place.quote and write.replacement is None:
        raise InputError("The words that this note was about are gone. Select others.")
    if place and id in margin.standings and place.span == margin.standings[id].span:
        place = None if margin.standings[id].state != "edited" else place
    fields: dict[str, Any] = {"comment": write.comment or None, "replacement": write.replacement}
    if write.replacement is None and not write.comment.strip():
        raise InputError("Write a comment, or give the new wording.")
    if place:
        fields |= place.stretch.plain() | {"quote": place.quote}
    anchors = place.anchors(id) if place else {}
    if write.scope:
        anchors["scopes"] = {id: write.scope}
    fields["to"] = None
    if id not in margin.offered:
        item = review.added.get(id, Addition()).but(**fields, query=write.query, proposal=None)
        return {"added": {id: item.plain()}, **anchors}
    wording = (_wording(margin, id, None) or Wording()).but(**fields)
    verdict = Verdict(verdict="accepted", wording=wording)
    return {"verdicts": {id: verdict.plain()}, **_stored(margin, [id]), **anchors}


def made_by_choosing(margin: Margin, id: str) -> str | None:
    """Return the group whose choice of a form added that note, if any did."""
    group = id.partition(".")[0]
    found = id in margin.review.added and any(c.group == group for c in margin.critique.choices)
    return group if found else None


def selected(id: str, place: Place, comment: str, author: str) -> Patch:
    """Make a card for words that someone asks about. Unlike their own notes, it is not approved."""
    if not place.quote.strip():
        raise InputError("Select the words to ask about.")
    note = Note(id=id, comment=comment, author=author, own=True, serves=SELECTION)
    note = note.but(**place.span._asdict(), quote=place.quote)
    return {"found": {id: note.plain()}, "anchors": {id: place.anchor}}


def choosing(margin: Margin, choose: Choose) -> Patch:
    """Return the patch that gives the draft one form of a variation.

    Any earlier choice is taken back. Words that were edited or protected are left alone.
    """
    choice = next((c for c in margin.critique.choices if c.group == choose.group), None)
    if choice is None or choose.option >= len(choice.options):
        raise InputError(NOT_HERE)
    taken, notes = chosen(choice, choose.option, margin.critique.notes), margin.offered
    verdicts: dict[str, Any] = {id: {"verdict": "rejected"} for id in taken.reject}
    for id, words in taken.accept.items():
        wording = None if words == notes[id].note.replacement else {"replacement": words}
        free = margin.standings[id].obstacle is None
        verdicts[id] = {"verdict": "accepted", "wording": wording} if free else None
    earlier = [id for id in margin.review.added if id.startswith(f"{choice.group}.")]
    added: dict[str, Any] = dict.fromkeys(earlier)
    ours = {margin.review.added[id].span for id in earlier}
    for index, edit in enumerate(taken.add):
        note = Note(comment="", replacement=edit.text).at(edit.span, margin.round.draft)
        stands = edit.span in ours or relocated(margin.log.working, note)
        if stands and not margin.is_protected(Anchored(note)):
            item = Addition(**edit.span._asdict(), replacement=edit.text, comment=taken.comment)
            added[f"{choice.group}.{choose.option}.{index}"] = item.plain()
    return {"verdicts": verdicts, "added": added}
