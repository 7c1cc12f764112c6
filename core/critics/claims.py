"""Each factual sentence against its sources: by code first, and then by closed questions."""

import re
from collections.abc import Iterator, Sequence

from ..editorial.guards import quotations
from ..editorial.notes import Claim, Evidence, Note
from ..models.questions import IS_SUPPORTED, Judge, Question
from ..models.sources import CONSIDERED, bearing_on, by_sentence, search_sources, vocabulary
from ..text.gist import Gist, covered, covering, gist, stem
from ..text.spans import Span
from ..text.splice import Edit
from ..text.structure import Block, Prose
from ..text.words import count_words
from .misquotation import misquoted
from .particulars import Mismatch, mismatches, statement
from .reading import JUDGED, Reading
from .remarks import harms_markup

CATEGORY = "fact"
#: Characters. A longer run of words with no full stop is no single claim.
LONGEST = 1200
#: The share of a sentence's telling words that the passages must have for it to be about them;
#: for it to be drawn from them, so that what they lack is worth a note; and for that to hold
#: however short it is.
ABOUT, DRAWN_FROM, NEARLY_ALL = 0.3, 0.6, 0.8
#: Fewer shared words may be no more than the piece's subject. Names count as one between them.
MANY_WORDS = 5
#: Log odds. A small model leans to False whenever a source is silent, so that needs more.
SUPPORTED, CONTRADICTED = 0.0, 2.0
#: The log odds of Yes and of True, added up, that overturn a hesitant No; and those of Opinion.
BORNE_OUT, JUDGEMENT = 1.0, 0.5
#: The most sentences that are cited for a claim, and the share of its words that each must add.
CITED, ADDS = 3, 1 / 8

_SYSTEM = "You check claims against a source. Answer with one word."
_BOTH = "Source:\n{source}\n\nClaim: {claim}\n\n"
#: Asked "Does the source contradict it?", a small model says No to whatever is not supported.
IS_TRUE = Question(
    _SYSTEM,
    _BOTH + "Answer True if the source says so, False if it says otherwise, or Unknown if it "
    "does not say.",
    answers=("true", "false", "unknown"),
)
IS_OPINION = Question(
    "Answer Fact if the sentence reports something that could be checked, and Opinion if it gives "
    "the writer's own judgement.",
    "{sentence}",
    answers=("fact", "opinion"),
)

_OPINION = re.compile(
    r"(?i)\b(?:should|ought|must|let us|let['’]s|in (?:my|our) (?:view|opinion)"
    r"|(?:I|we) (?:think|believe|feel|hope|wish|urge))\b|\?\W*\Z"
)
#: The model reads a sentence alone, so it cannot tell whether a source's "I" is this one's "He".
_POINTS_BACK = re.compile(r"\W*(?:He|His|She|Her|They|Their|It|Its)\b")


def miscopied(reading: Reading, block: Block) -> Iterator[Note]:
    """Find the figures, dates, names and quotations that differ from a source's."""
    whole, sources = reading.structure.prose(block.body), reading.sources
    quoted = [Span(0, len(whole.text))] if block.kind == "quote" else quotations(whole.text)
    notes = [_note(reading, whole, m) for q in quoted for m in misquoted(whole.text, q, sources)]
    yield from notes
    for span in reading.structure.sentences_of(block):
        prose = reading.structure.prose(span)
        if len(prose.text) <= LONGEST and _has_particulars(prose.text):
            said = by_sentence(search_sources(sources, prose.text, CONSIDERED))
            for mismatch in mismatches(prose.text, said, vocabulary(sources)):
                place = prose.source(mismatch.edit.span)
                if not any(note.span and note.span.overlaps(place) for note in notes):
                    yield _note(reading, prose, mismatch)


def _note(reading: Reading, prose: Prose, mismatch: Mismatch) -> Note:
    edit = Edit(*prose.source(mismatch.edit.span), mismatch.edit.text)
    safe = not harms_markup(reading.draft, edit.span, edit, reading.form)
    return Note(
        comment=mismatch.comment,
        replacement=edit.text if safe else None,
        category=CATEGORY,
        severity="major",
        evidence=(mismatch.evidence,),
    ).at(edit.span, reading.draft)


def _has_particulars(text: str) -> bool:
    return bool(statement(text).figures or statement(text).names)


def checked(reading: Reading, judge: Judge, span: Span) -> Claim | None:
    """Check a sentence against the sources. None if it states no fact that they could hold."""
    text = reading.structure.shown(span)
    passages = bearing_on(reading.sources, text)
    claim = Claim(start=span.start, end=span.end, quote=span.of(reading.draft), state="not_found")
    specific = _has_particulars(text) or bool(quotations(text))
    if len(text) > LONGEST or count_words(text) < 4 or (_OPINION.search(text) and not specific):
        return None
    if _share(text, passages) < ABOUT:
        return claim if specific else None
    text = " ".join(text.split())
    claim = judged(judge, claim, text, passages)
    # No source supports a writer's judgement, and a small model takes that for a fault.
    if claim.state != "supported" and judge.odds(IS_OPINION, "opinion", sentence=text) > JUDGEMENT:
        return None
    return claim


def judged(judge: Judge, claim: Claim, text: str, passages: Sequence[Evidence]) -> Claim:
    """Return the claim with what these passages say of it. `text` is its words as read."""
    texts = {"source": "\n\n".join(passage.quote for passage in passages), "claim": text}
    claim = claim.but(evidence=_nearest(gist(text), by_sentence(passages)))
    if (support := judge.odds(IS_SUPPORTED, **texts)) > SUPPORTED:
        return claim.but(state="supported")
    # A source can contradict only what it speaks of, and a small model cannot tell.
    if not _is_drawn_from(claim) and _share(text, claim.evidence) < NEARLY_ALL:
        return claim.but(state="not_found")
    if support + judge.odds(IS_TRUE, "true", **texts) > BORNE_OUT:
        return claim.but(state="supported")
    contradicted = judge.odds(IS_TRUE, "false", **texts) > CONTRADICTED
    return claim.but(state="contradicted" if contradicted else "not_found")


def note_on(claim: Claim) -> Note | None:
    """Return the note that a checked claim calls for, if any.

    Most of what the sources lack is no fault: a piece may say more than they do.
    """
    stands_alone = not _POINTS_BACK.match(claim.quote)
    if claim.state == "contradicted":
        note = Note(comment="The source seems to say otherwise.", severity="major")
    elif claim.state == "not_found" and stands_alone and _is_drawn_from(claim):
        note = Note(comment="This follows a source, which does not seem to say all of it.")
    else:
        return None
    place = {"start": claim.start, "end": claim.end, "quote": claim.quote}
    return note.but(**place, category=CATEGORY, evidence=claim.evidence, warnings=(JUDGED,))


def _is_drawn_from(claim: Claim) -> bool:
    wanted, found = gist(claim.quote), gist(" ".join(e.quote for e in claim.evidence))
    names = {stem(name.of(claim.quote)) for name in statement(claim.quote).names}
    in_common = {"" if term in names else term for term in wanted.keys() & found.keys()}
    return covered(wanted, found) >= DRAWN_FROM and len(in_common) >= MANY_WORDS


def _share(text: str, passages: Sequence[Evidence]) -> float:
    return covered(gist(text), gist(" ".join(passage.quote for passage in passages)))


def _nearest(wanted: Gist, sentences: Sequence[Evidence]) -> tuple[Evidence, ...]:
    """Return the sentence most like a claim, and any others that the claim draws on."""
    gists = {found: gist(found.quote) for found in sentences}
    return tuple(covering(wanted, gists, CITED, ADDS * sum(wanted.values())))
