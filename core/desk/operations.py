"""Carrying out what a message brings: typing first, and then operations on the review."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from ..documents.limits import checked
from ..editorial import late
from ..editorial.asks import Asked
from ..editorial.decisions import Addition, check_note
from ..editorial.lineage import Traced, round_restored, trace
from ..editorial.log import Entry, followed, text_before
from ..editorial.margin import Anchored, Margin
from ..editorial.notes import SELECTION
from ..editorial.recorded import Recorded
from ..editorial.review import Patch, Review
from ..editorial.sending import reworded_by_typing
from ..errors import AccessError, InputError, StaleError
from ..revision.wordings import REWORD
from ..runner.editing import Editing
from ..runner.session import Session
from ..runner.taking import take
from ..runner.working import Working
from ..text.chapters import chapters
from ..text.spans import Span, hull
from ..text.splice import Edit, Splice
from ..workspace import Workspace
from . import messages as sent
from .answers import Outcome
from .cards import changes_by_id
from .units import Units
from .verdicts import NOT_HERE, Place, choosing, judged, selected, written

GONE = "That has changed since, so it was left as it is."


def take_typing(
    editing: Editing, working: Working, updates: Sequence[sent.Update]
) -> dict[str, Outcome]:
    """Store updates that follow the latest version. Return the refusals; the first ends the run."""
    entries, text, refused = [], working.log.working.text, {}
    try:
        editing.team.allowed(editing.id, "decide")
        if not (working.session.round.draft or working.session.round.number > 1):
            raise InputError("The first draft is still being written.")
        for update in updates:
            units = Units(text)
            edits = tuple(Edit(*units.span(edit), edit.text) for edit in update.edits)
            if any(one.end > other.start for one, other in pairwise(edits)):
                raise InputError("An update's edits must be in order and apart.")
            before, text = text, Splice(edits).apply(text)
            if len(text) > len(before):
                checked(text)
            entry = Entry(id=update.id, author=editing.team.user, edits=edits, pasted=update.pasted)
            entries.append((entry, update.round))
    except (AccessError, InputError) as error:
        refused = {update.id: Outcome(error=str(error)) for update in updates[len(entries) :]}
    working.keep(late.add_typing(working.log, entries))
    working.lay()
    return refused


@dataclass
class Operating:
    """One message's operations, under the review's lock."""

    workspace: Workspace
    editing: Editing
    working: Working
    fresh: Mapping[str, Anchored]
    #: That of the text which the operations' spans are in.
    version: int

    def apply(self, operation: sent.Change) -> Outcome:
        editing, working, user = self.editing, self.working, self.editing.team.user
        editing.team.allowed(editing.id, "decide")
        if not (isinstance(operation, sent.Remove) and operation.target in working.review.late):
            editing.check_current(working.session, operation.round, operation.pause)
        margin = working.margin(self.fresh)
        patch, notice = self._patch(margin, operation)
        if operation.seen is not None:
            editing.check_unchanged(working, patch, operation.seen)
        named = {id for part in ("verdicts", "added") for id in patch.get(part, {})}
        typed: Patch = {
            part: {id: value for id, value in entries.items() if id in named}
            for part, entries in reworded_by_typing(margin).items()
        }
        if isinstance(operation, sent.Judge) and operation.choice is None:
            patch = patch if operation.proposal else _keeping(patch, typed, operation.verdict)
        redone = [id for entries in typed.values() for id in entries]
        self._check(working.review.patched([patch]), patch, redone)
        working.patch(typed, user)  # so that an undo brings back what was typed in a fix
        working.patch(
            {part: entries for part, entries in patch.items() if entries}, user, operation.id
        )
        for id in redone:
            working.log.take_back(id, user)
        working.lay()
        return Outcome(notice=notice)

    def ask(self, ask: sent.Ask, start: Callable[[Session, Margin, Asked], None]) -> None:
        """Store a request with `start`, and the card that it needs if it is on a selection."""
        editing, working, user = self.editing, self.working, self.editing.team.user
        editing.team.allowed(editing.id, "work")
        editing.check_current(working.session, ask.round, ask.pause)
        patch: Patch = {}
        if ask.span:
            comment = "" if ask.what == "answer" else ask.text.strip() or REWORD
            patch = selected(ask.id, self._place(ask.span), comment, user)
        elif (one := self.fresh.get(ask.note)) and ask.note not in working.review.found:
            patch = {"found": {ask.note: one.note.plain()}, "anchors": {ask.note: one.anchor}}
        asked = Asked(
            id=ask.id,
            what=ask.what,
            note=ask.id if ask.span else ask.note,
            question=ask.text if ask.what == "answer" else "",
            count=ask.count,
            working=True,
        )
        margin = replace(working.margin(self.fresh), review=working.review.patched([patch]))
        start(working.session, margin, asked)
        working.patch(patch, user, ask.id)

    def _check(self, review: Review, patch: Patch, redone: Sequence[str]) -> None:
        """Refuse what could not be put into the text, or could not be sent."""
        working, session = self.working, self.working.session
        if not session.open:
            return
        trial = replace(working.margin(self.fresh), review=review, log=working.log.copy())
        for id in {*trial.outdated, *redone}:
            trial.log.take_back(id)
        named = {
            id
            for part in ("verdicts", "added")
            for id, value in patch.get(part, {}).items()
            if value
        }
        for id, one in trial.notes.items():
            if (id in named or id.partition(".")[0] in named) and trial.is_approved(id):
                check_note(one.note, "revise")
                if obstacle := trial.standings[id].obstacle:
                    raise InputError(obstacle)
                if one.note.proposal and id not in trial.log.laid:
                    take(
                        replace(trial, log=trial.log.copy()),
                        id,
                        one.note.proposal,
                        "",
                        working.form,
                    )

    def _patch(self, margin: Margin, operation: sent.Change) -> tuple[Patch, str | None]:
        match operation:
            case sent.Judge():
                return judged(margin, operation)
            case sent.Write():
                place = self._place(operation.span) if operation.span else None
                return written(margin, operation, place), None
            case sent.Rescope():
                if operation.note not in margin.notes:
                    raise InputError(NOT_HERE)
                return {"scopes": {operation.note: operation.scope}}, None
            case sent.Choose():
                return self._choosing(margin, operation), None
            case sent.Protect():
                return self._protecting(operation), None
            case sent.Remove():
                return self._removing(margin, operation), None
            case sent.Override():
                return {
                    "override": {"text": operation.text if (operation.text or "").strip() else None}
                }, None
            case sent.Focus():
                return self._focusing(operation), None
            case sent.Restore():
                return self._restoring(operation), None
            case sent.Undo():
                return self._undoing(operation), None

    def _place(self, given: sent.Range) -> Place:
        text, since = self.working.log.working, self.working.since(self.version)
        return Place.of(text, followed(Units(text_before(text.text, since)).span(given), since))

    def _protecting(self, protect: sent.Protect) -> Patch:
        if not (place := self._place(protect.span)).quote:
            raise InputError("Select the words to protect.")
        return {"protect": {protect.id: place.stretch.plain()}, **place.anchors(protect.id)}

    def _choosing(self, margin: Margin, choose: sent.Choose) -> Patch:
        patch = choosing(margin, choose)
        if choose.keep:
            [choice] = (one for one in margin.critique.choices if one.group == choose.group)
            rules = choice.options[choose.option].rules
            self.workspace.house.sheets.add_rules(self.working.session.setup.style, rules)
        return patch

    def _removing(self, margin: Margin, remove: sent.Remove) -> Patch:
        review, id = margin.review, remove.target
        if found := changes_by_id(margin.log.working).get(id):
            if (id := found[0].note or "") == "":
                self._edit(remove.id, _reversal(margin, *found))
                return {}
            if id not in review.added:
                return {"verdicts": {id if id in review.verdicts else id.partition(".")[0]: None}}
            if review.added[id].proposal:
                return {"added": {id: review.added[id].but(proposal=None).plain()}}
        if id in review.found and review.found[id].serves == SELECTION:
            return {"found": {id: None}, "verdicts": {id: None}, "anchors": {id: None}}
        if id in review.added or id in review.protect or id in review.late:
            return {
                part: {id: None}
                for part in ("added", "protect", "late", "anchors")
                if id in getattr(review, part)
            }
        if id in margin.protections:
            return {"unprotect": {id: margin.protections[id][0]._asdict()}}
        raise StaleError(GONE)

    def _edit(self, id: str, edits: Sequence[Edit]) -> None:
        author = self.editing.team.user
        self.working.log.add(Entry(id=id, author=author, edits=tuple(sorted(edits)), pasted=True))

    def _focusing(self, focus: sent.Focus) -> Patch:
        found = chapters(self.working.session.round.draft, self.working.form)
        if any(index >= len(found) for index in focus.chapters):
            raise InputError(f"The draft has {len(found)} chapters.")
        return {"focus": {"spans": [found[n].span._asdict() for n in sorted(set(focus.chapters))]}}

    def _restoring(self, restore: sent.Restore) -> Patch:
        """The two halves of a move go back together."""
        session = self.working.session
        since = round_restored(restore.change, session.round.number)
        changes = trace(self.workspace.history(session, since)) if since else []
        if (one := next((t for t in changes if t.id == restore.change), None)) is None:
            raise InputError("This session has no such change.")
        move = one.round.number, one.change.move
        halves = [
            t for t in changes if (t.round.number, t.change.move) == move and move[1] is not None
        ]
        return {
            "added": {
                t.id: _restore(t, session.round.number) if restore.restored else None
                for t in halves or [one]
            }
        }

    def _undoing(self, undo: sent.Undo) -> Patch:
        working, history = self.working, self.working.history
        ids = [one.id if one.author == self.editing.team.user else None for one in history]
        if undo.operation not in ids:
            raise StaleError("That can no longer be undone.")
        index = ids.index(undo.operation)
        before = Review().patched(one.patch for one in history[:index]).as_patch()
        patch: Patch = {
            part: {key: before[part].get(key) for key in entries}
            for part, entries in history[index].patch.items()
        }
        self.editing.check_unchanged(working, patch, index + 1)
        if not patch and (version := working.version_of(undo.operation)):
            done, *since = working.since(version - 1)
            back = [(followed(edit.span, since), edit) for edit in done.inverse.edits]
            then = text_before(working.log.working.text, since)
            if any(now.of(working.log.working.text) != edit.span.of(then) for now, edit in back):
                raise StaleError(GONE)
            self._edit(undo.id, [Edit(*now, edit.text) for now, edit in back])
        return patch


def _keeping(patch: Patch, typed: Patch, verdict: str | None) -> Patch:
    """Keep what was typed in a fix when it is accepted again."""
    if verdict != "accepted" or "verdicts" not in patch:
        return patch
    return patch | {"verdicts": patch["verdicts"] | typed["verdicts"]}


def _restore(traced: Traced, number: int) -> dict[str, Any]:
    if (edit := traced.restore) is None:
        raise InputError("That change was already restored, or its words have changed since.")
    return Addition(
        **edit.span._asdict(),
        replacement=edit.text,
        restores=traced.position if traced.round.number == number else None,
        comment="Restored the earlier wording",
    ).plain()


def _reversal(margin: Margin, change: Recorded, span: Span) -> list[Edit]:
    """The edits that take back what was typed, or carry moved words home."""
    working = margin.log.working
    if change.is_typed:
        gone = Span(*change.source) if change.source else change.edit.span
        return [Edit(*span, gone.of(working.draft))]
    halves = [pair for pair in changes_by_id(working).values() if pair[0].move == change.move]
    arrived = [(one, at) for one, at in halves if one.start == one.end]
    homes = {at for one, at in halves if one.start < one.end}
    if len(homes) != 1 or len({one.start for one, _ in arrived}) != 1:
        raise InputError("Those words have been moved again since. Use Undo, or move them back.")
    away = hull(at for _, at in arrived)
    return [Edit(*away, ""), Edit(*homes.pop(), away.of(working.text))]
