"""Keeping what the Inbox shows of a session, so that it never has to open one."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..editorial.notes import Critique
from ..editorial.review import Review
from ..editorial.rounds import Round
from ..editorial.threads import waiting
from ..storage.search import texts_of
from ..text.forms import Form

if TYPE_CHECKING:
    from ..graph.thread import Head
    from .library import Library


def summarise(library: "Library", id: str, head: "Head") -> None:
    """Index a resting session's round, and count its words and open notes."""
    round, replies = head.round, library.replies.of(id)
    review = library.reviews.get(id, round.number)
    written = [head.setup.brief, *_own_words(review), *(reply.text for reply in replies)]
    read = Form(head.setup.format).read(round.draft)
    shown = [" ".join(read.shown(block.body).split()) for block in read.blocks]
    library.search.add(id, [*texts_of([round]), *written])
    library.search.keep(id, [*shown, *texts_of([round.but(draft="")]), *written], afresh=True)
    words = Form(head.setup.format).count_words(round.draft)
    recount(library, id, round, round.critique or Critique(), review, words)


def reviewed(
    library: "Library", id: str, round: Round, critique: Critique, before: Review, after: Review
) -> None:
    """Bring the index and the counts up to date after a change to the unsent review."""
    if written := set(_own_words(after)) - set(_own_words(before)):
        note_words(library, id, written)
    if after.verdicts.keys() != before.verdicts.keys():
        recount(library, id, round, critique, after)


def note_words(library: "Library", id: str, texts: Iterable[str]) -> None:
    """Make what a person has just written searchable."""
    written = list(texts)
    library.search.add(id, written)
    library.search.keep(id, written)


def recount(
    library: "Library",
    id: str,
    round: Round,
    critique: Critique,
    review: Review,
    words: int | None = None,
) -> None:
    notes = list(waiting(round, critique, review, library.replies.of(id)))
    library.sessions.count(id, len(notes), words)


def _own_words(review: Review) -> list[str]:
    reworded = (given.wording for given in review.verdicts.values() if given.wording)
    comments = (item.comment for item in (*review.added.values(), *reworded))
    return [*filter(None, comments), *review.override.values()]
