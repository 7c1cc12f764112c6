"""An unsent review and its working text as a whole: to be decided, or to be taken elsewhere."""

from ..text.working import WorkingText
from .decisions import Action, Decision, Stretch, Wording
from .margin import Margin
from .recorded import recorded
from .review import Patch, Review, Verdict


def snapshot(margin: Margin) -> Review:
    """The review with the text's changes in it, and spans in place of its anchors."""
    review, working = margin.review, margin.log.working.copy()
    for id in margin.log.laid:
        if not _is_in_place(margin, id) and working.swallower(id):
            working.take_back(id)  # the text stays, and the whole cut becomes the other note's
    changes = [
        change
        if change.note is None or _is_in_place(margin, change.note)
        else change.but(note=None)
        for change in recorded(working)
    ]
    return review.patched([reworded_by_typing(margin), _placed(margin)]).but(
        anchors={}, text={"changes": tuple(changes)} if changes else {}
    )


def _is_in_place(margin: Margin, id: str) -> bool:
    return id in margin.standings and margin.standings[id].state == "accepted"


def reworded_by_typing(margin: Margin) -> Patch:
    """Return the patch that makes each accepted fix say what has since been typed in it."""
    review, verdicts, added = margin.review, {}, {}
    for id in margin.log.laid:
        if not _is_in_place(margin, id):
            continue
        if (words := margin.standings[id].note.replacement) == margin.notes[id].note.replacement:
            continue
        if id in review.added:
            added[id] = review.added[id].but(replacement=words).plain()
        elif id in margin.offered:
            wording = (review.verdicts[id].wording or Wording()).but(replacement=words)
            verdicts[id] = Verdict(verdict="accepted", wording=wording).plain()
    return {"verdicts": verdicts, "added": added}


def _placed(margin: Margin) -> Patch:
    review = margin.review.patched([reworded_by_typing(margin)])
    patch: Patch = {"verdicts": {}, "added": {}, "found": {}, "protect": {}}
    for id, anchor in review.anchors.items():
        span = margin.log.working.find(anchor).span
        if _is_in_place(margin, id):
            span = margin.standings[id].span or span
        place = {**span._asdict(), "quote": span.of(margin.log.working.text)}
        if id in review.added:
            patch["added"][id] = review.added[id].but(**place).plain()
        if id in review.found:
            patch["found"][id] = review.found[id].but(**place, alternatives=()).plain()
        if (given := review.verdicts.get(id)) and given.wording and given.wording.working:
            patch["verdicts"][id] = given.but(wording=given.wording.but(**place)).plain()
        if id in review.protect:
            patch["protect"][id] = None
            for rank, part in enumerate(margin.protected_spans([anchor])):
                stretch = Stretch(**part._asdict(), working=True)
                patch["protect"][f"{id}.{rank}" if rank else id] = stretch.plain()
    return patch


def anchored(review: Review, working: WorkingText) -> Patch:
    """The anchors of a snapshot's spans, in the text that its changes make."""
    spans = {id: note.span for id, note in review.found.items()}
    spans |= {
        id: v.wording.span for id, v in review.verdicts.items() if v.wording and v.wording.working
    }
    spans |= {id: item.span for id, item in review.added.items() if item.working}
    spans |= {id: stretch.span for id, stretch in review.protect.items() if stretch.working}
    size = len(working.text)
    return {
        "anchors": {
            id: working.anchor(span)
            for id, span in spans.items()
            if span and span.start <= span.end <= size and id not in review.anchors
        }
    }


def decision(margin: Margin, pause: str, action: Action) -> Decision:
    """Make the decision that the review amounts to.

    What is set aside, withdrawn or edited away is not sent. An overridden verdict is kept.
    """
    review, states = snapshot(margin), {id: one.state for id, one in margin.standings.items()}
    known = {*margin.offered, *(change.id for change in margin.critique.tracked)}
    verdicts = {id: given for id, given in review.verdicts.items() if id in known}
    accepted = [
        id
        for id, given in verdicts.items()
        if given.verdict == "accepted" and states.get(id, "accepted") in ("accepted", "overridden")
    ]
    rejected = [
        id
        for id, given in verdicts.items()
        if given.verdict == "rejected" and (id in margin.offered or states[id] == "accepted")
    ]
    scoped = {id: s for id, s in review.scopes.items() if id in margin.notes}
    scoped = {id: s for id, s in scoped.items() if not margin.notes[id].note.is_exact}
    edit = {id: wording for id in accepted if (wording := verdicts[id].wording)}
    edit |= {id: edit.get(id, Wording()).but(scope=scoped[id]) for id in scoped if id in accepted}
    added = (item.but(id=id, scope=scoped.get(id, item.scope)) for id, item in review.added.items())
    return Decision(
        pause=pause,
        action=action,
        accept=tuple(accepted),
        reject=tuple(rejected),
        edit=edit,
        add=tuple(item for item in added if states[item.id] == "accepted"),
        protect=tuple(review.protect.values()),
        unprotect=tuple(review.unprotect.values()),
        override=review.override.get("text"),
        focus=review.focus.get("spans"),
        changes=review.text.get("changes", ()),
        found=tuple(note for id, note in review.found.items() if id in (*accepted, *rejected)),
        version=margin.log.version,
        take={id: taken for id in accepted if (taken := verdicts[id].proposal)},
        planned=tuple(margin.planned),
    )
