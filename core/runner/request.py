"""What each kind of request at a pause makes, from the text and the review as they now stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..editorial import anchoring, colleagues
from ..editorial.asks import LONGEST_QUESTION, Asked
from ..editorial.following import still_standing
from ..editorial.log import Log
from ..editorial.margin import EDITED, Margin
from ..editorial.notes import OVERRIDE, Note
from ..editorial.placing import live_spans, relocated
from ..editorial.proposals import Proposal
from ..editorial.review import ANSWER, QUESTION, Reply, Review
from ..editorial.sheets import styled
from ..editorial.values import fingerprint, now
from ..errors import InputError
from ..models.chat import Chat, chat_with
from ..models.work import Work
from ..revision.answers import answer
from ..revision.manuscript import Manuscript
from ..revision.steps import steps
from ..revision.wordings import wordings
from ..text.spans import merge
from ..text.working import WorkingText
from .library import Library
from .session import Session
from .working import Working

#: The author of an answer about a note that no critic wrote.
CRITIC = "Reviewer"
NOT_HERE = "This round has no note with the id {!r}."


def margin_for(library: Library, session: Session, *, working: bool) -> Margin:
    """Return the margin at the desk or, for a program, that of the draft with nothing unsent."""
    if working:
        return Working.read(library, session).margin()
    blank = Log(working=WorkingText(session.round.draft))
    return Margin(session.round, session.critique, Review(), blank, asked=session.asked)


def subject(margin: Margin, id: str, text: WorkingText) -> Note:
    """Return a note as it now reads, placed in `text`. Raises `InputError` if it cannot be."""
    if id == OVERRIDE and (override := margin.review.override.get("text")):
        return Note(id=id, comment=override, category=OVERRIDE, own=True)
    if (one := margin.notes.get(id)) is None:
        raise InputError(NOT_HERE.format(id))
    bare = one.note.but(proposal=None, alternatives=())
    if bare.span is None:
        return bare
    note = relocated(text, bare, one.anchor) or relocated(
        text, bare.but(replacement=None), one.anchor
    )
    given = margin.offered.get(id, one).note.proposal
    if given and not (note and note.quote):  # it is about typed words
        span = text.find(given.touched or given.edits[0].characters).span
        note = bare.at(span, text.text) if span.of(text.text).strip() else note
    if note is None:
        raise InputError(EDITED)
    return note.but(proposal=given and anchoring.placed(text, given, margin.log.began))


@dataclass
class Request:
    library: Library
    session: Session
    margin: Margin
    asked: Asked
    work: Work

    def run(self) -> tuple[Asked, Reply | None]:
        """Return the request with what it has made, and the answer if it was a question."""
        if self.asked.what == "answer":
            return self.asked, self._answer()
        make = {"wordings": self._wordings, "plan": self._plan, "fit": self._fit}
        return make[self.asked.what](), None

    def _wordings(self) -> Asked:
        note, text, began, count = self._note, self._text, self.margin.log.began, self.asked.count
        seen = self.margin.wordings.get(note.id, {}).values()
        unlike = [note.proposal, *(anchoring.placed(text, one, began) for one in seen)]
        made = wordings(
            self._manuscript, note, self._chat("reviser"), count, list(filter(None, unlike))
        )
        fresh = (self._checked(one) for one in made if one != note.proposal)
        kept = (anchoring.anchored(text, one, began) for one in fresh)
        return self.asked.but(
            proposals=tuple(one.but(id=fingerprint(note.id, one.edits, one.began)) for one in kept),
            notice="" if len(made) == count else f"Only {len(made)} of {count} could be made.",
        )

    def _plan(self) -> Asked:
        planned = steps(self._manuscript, self._note, self._chat("reviser"))
        return self.asked.but(notes=self._kept(planned), about=self._note.comment)

    def _fit(self) -> Asked:
        from ..revision.fit import cut_to_fit  # slow to import

        if not (target := self.session.setup.words):
            raise InputError("The word target was taken away.")
        fit = cut_to_fit(self._manuscript, target, self._chat("reviser"))
        return self.asked.but(notes=self._kept(fit.notes), notice=fit.notice)

    def _answer(self) -> Reply:
        """Ask the critic. Of the thread it reads only earlier questions and its own answers."""
        note, asked, session = self._note, self.asked, self.session
        earlier = (one for one in session.asked if one.note == note.id and one.state == "done")
        ids = {id for one in earlier for id in (one.id + QUESTION, one.id + ANSWER)}
        thread = [(reply.author, reply.text) for reply in session.replies if reply.id in ids]
        said = answer(self._manuscript, note, asked.question, self._chat("critic"), thread)
        return Reply(
            id=asked.id + ANSWER,
            round=session.round.number,
            note=note.id,
            author=note.author if note.critic and note.author else CRITIC,
            at=now(),
            text=said.strip()[:LONGEST_QUESTION],
        )

    def _kept(self, notes: Sequence[Note]) -> tuple[Note, ...]:
        """Place new notes in the draft, under ids that no earlier request's notes have."""
        checked = (n.but(proposal=n.proposal and self._checked(n.proposal)) for n in notes)
        named = (note.but(id=fingerprint(self.asked.id, n)) for n, note in enumerate(checked))
        return tuple(anchoring.anchored_note(self._text, n, self.margin.log.began) for n in named)

    def _checked(self, proposal: Proposal) -> Proposal:
        from ..critics.rewrites import proposal_held_to_style  # slow to import

        setup, rubric = self.session.setup, self._manuscript.rubric
        sheet = self.library.house.sheet(setup.style)
        return proposal_held_to_style(self._text.text, proposal, rubric, sheet, setup.format)

    def _chat(self, role: Literal["critic", "reviser"]) -> Chat | None:
        return chat_with(self.library.settings().model_for(role), self.work)

    @cached_property
    def _text(self) -> WorkingText:
        return self.margin.without(self.asked.note)

    @cached_property
    def _note(self) -> Note:
        return subject(self.margin, self.asked.note, self._text)

    @cached_property
    def _manuscript(self) -> Manuscript:
        text, margin, house = self._text, self.margin, self.library.house
        setup, memory = self.session.setup, self.session.round.memory
        refused = [one.note for one in margin.standings.values() if one.state == "rejected"]
        waiting = colleagues.undecided(margin.critique.tracked, margin.review.verdicts)
        theirs = ((span,) for span in colleagues.held(text.draft, waiting))
        anchors = (*margin.protections.values(), *theirs)
        held = (span for anchor in anchors for span in live_spans(text, anchor))
        return Manuscript(
            text=text.text,
            rubric=styled(house.rubric(setup.rubric), house.sheet(setup.style)),
            setup=setup,
            protected=merge(held),
            sources=self.library.sessions.sources(self.session.id),
            rejected=[*still_standing(text, memory.rejected, {}), *refused],
            focus=merge(span for chapter in memory.focus for span in live_spans(text, (chapter,))),
        )
