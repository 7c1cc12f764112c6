"""The argument: contradictions, points made twice, strays and omissions, by closed questions."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..editorial.guards import quotations
from ..editorial.notes import Evidence, Note
from ..models.questions import ONE_WORD, Judge, Question
from ..models.weights import is_judge
from ..text.blocks import sections
from ..text.cutting import removal
from ..text.gist import covered, gist
from ..text.mending import breaks
from ..text.spans import Span, hull
from ..text.splice import Edit
from ..text.words import count_words, shorten, unwrap
from .demands import Demand, demands
from .reading import JUDGED, Findings, Portion, Reading, judging
from .suspects import Pair, Stretch, pairs, strays

NAME = "Argument"
CONTRADICTION, REPETITION, FOCUS, OMISSION = "contradiction", "repetition", "focus", "omission"
ELSEWHERE = "Elsewhere in the draft"
#: Characters of a sentence, a paragraph and a subject that a question holds.
SENTENCE, PARAGRAPH, SUBJECT = 600, 500, 400
#: Log odds. The first was chosen on model-written pairs of sentences, and the rest on the tuning
#: part of `benchmarks.judgement`.
CLASHES, REPEATS, BELONGS, SAYS = 3.0, 2.0, -1.0, -1.0
#: How alike two sentences must be before it is asked whether one repeats the other.
NEARLY = 0.45
#: Of sentences this alike a model notices the few words that differ, so these log odds will do.
WORD_FOR_WORD, ECHOES = 0.8, -1.0

HOW_RELATED = Question(
    "You compare two sentences from one piece of writing. Answer with one word: Same if B only "
    "repeats the point of A, Opposite if B contradicts A, or Different if B adds something else.",
    "A: {earlier}\nB: {later}\n\nSame, Opposite or Different?",
    answers=("same", "opposite", "different"),
)
#: A contrast is "opposite" too, so a contradiction must pass this as well.
BOTH_TRUE = Question(
    f"You check a piece of writing for consistency. {ONE_WORD}",
    "A: {earlier}\nB: {later}\n\nCan A and B both be true?",
)
DOES_BELONG = Question(
    f"You check that a piece of writing keeps to its subject. {ONE_WORD}",
    "The piece:\n{subject}\n\nA later paragraph:\n{paragraph}\n\n"
    "Is the paragraph related to the subject of the piece?",
)
DOES_SAY = Question(
    f"You check what a piece of writing covers. {ONE_WORD}",
    "Text:\n{text}\n\nDoes the text mention {thing}?",
)
_RESTATES = re.compile(r"(?i)\b(?:abstract|summary|conclusions?|overview|recap|tl;?dr|takeaways)\b")


def argument(reading: Reading) -> Iterator[Portion]:
    chat = reading.chat
    if chat is None or not is_judge(chat.model) or reading.form.is_code:
        return

    def portion(span: Span, part: str, find: Callable[[Judge], Note | None]) -> Portion:
        def read(judge: Judge) -> Findings:
            return Findings(notes=(note,) if (note := find(judge)) else ())

        return Portion(NAME, span, partial(judging, reading, chat, read), part=part)

    blocks = [block for block in reading.blocks if block.kind in ("paragraph", "item")]
    # A story may well contradict itself, repeat itself and wander.
    if reading.rubric.kind != "fiction":
        spans = [span for block in blocks for span in reading.structure.sentences_of(block)]
        for pair in pairs([s for s in _stretches(reading, spans) if _is_the_writers(s.text)]):
            find = partial(_between, reading, pair)
            yield portion(pair.later.span, f"against {pair.earlier.span.start}", find)
        paragraphs = _stretches(reading, [b.span for b in blocks if b.kind == "paragraph"])
        for stray in strays(paragraphs, f"{reading.brief} {_headings(reading)}"):
            yield portion(stray.span, FOCUS, partial(_astray, reading, stray, paragraphs))
    if reading.blocks and not reading.memory.focus:
        for demand in demands(reading.brief, reading.rubric):
            yield portion(Span(0, 0), demand.thing, partial(_left_out, reading, demand))


def _stretches(reading: Reading, spans: Sequence[Span]) -> list[Stretch]:
    """Return the English spans with their words. Suspects are found by English word lists."""
    english = (span for span in spans if reading.in_english(span))
    return [Stretch(span, unwrap(reading.structure.shown(span))) for span in english]


def _is_the_writers(sentence: str) -> bool:
    """Whether it asserts something in the writer's voice. People who are quoted may disagree."""
    quoted = sum(span.end - span.start for span in quotations(sentence))
    is_statement = len(sentence) <= SENTENCE and not sentence.endswith(("?", ":"))
    return is_statement and count_words(sentence) >= 4 and quoted < len(sentence) / 2


def _headings(reading: Reading) -> str:
    return " ".join(reading.structure.shown(b.body) for b in reading.blocks if b.kind == "heading")


def _between(reading: Reading, pair: Pair, judge: Judge) -> Note | None:
    earlier, later = pair.earlier, pair.later
    texts, other = {"earlier": earlier.text, "later": later.text}, shorten(earlier.text, 160)
    opposite = judge.odds(HOW_RELATED, "opposite", **texts) > CLASHES
    repeats = ECHOES if pair.likeness >= WORD_FOR_WORD else REPEATS
    if opposite and judge.odds(BOTH_TRUE, "no", **texts) > CLASHES:
        comment = f"This seems to contradict “{other}” Make the two agree."
        note = Note(comment=comment, category=CONTRADICTION, severity="major")
        note = note.at(later.span, reading.draft)
    elif _may_repeat(reading, pair) and judge.odds(HOW_RELATED, "same", **texts) > repeats:
        note = Note(comment=f"This point is already made: “{other}”", category=REPETITION)
        note = _cutting(reading, note, later.span)
    else:
        return None
    return note.but(evidence=(_place(reading, earlier.span),), warnings=(JUDGED,))


def _may_repeat(reading: Reading, pair: Pair) -> bool:
    """Whether the later sentence may be a needless repeat.

    A summary is meant to say things again.
    """
    starts = pair.earlier.span.start, pair.later.span.start
    headings = [block for block in reading.blocks if block.kind == "heading"]
    above = (next((h for h in reversed(headings) if h.span.start < at), None) for at in starts)
    in_summary = any(h and _RESTATES.search(h.body.of(reading.draft)) for h in above)
    return pair.likeness >= NEARLY and not pair.sums_up and not in_summary


def _astray(
    reading: Reading, stray: Stretch, paragraphs: Sequence[Stretch], judge: Judge
) -> Note | None:
    others = [paragraph for paragraph in paragraphs if paragraph != stray]
    opening = next((p for p in others if count_words(p.text) >= 10), others[0])
    before = next((p for p in reversed(others) if opening < p < stray), None)
    subject = [reading.brief, opening.text, before.text if before else ""]
    texts = {
        "subject": "\n".join(shorten(text, SUBJECT) for text in subject if text),
        "paragraph": shorten(stray.text, PARAGRAPH),
    }
    if judge.odds(DOES_BELONG, **texts) > BELONGS:
        return None
    what = "the brief" if reading.brief else "the subject"
    comment = f"This paragraph strays from {what}. Cut it, or show how it bears on the rest."
    given = Evidence(source="The brief", quote=shorten(reading.brief, SUBJECT))
    first = reading.structure.sentences_of(reading.structure.blocks_in(opening.span)[0])[0]
    evidence = given if reading.brief else _place(reading, first).but(source="The opening")
    note = Note(
        comment=comment, category=FOCUS, severity="major", evidence=(evidence,), warnings=(JUDGED,)
    )
    return _cutting(reading, note, stray.span)


def _left_out(reading: Reading, demand: Demand, judge: Judge) -> Note | None:
    draft, wanted = reading.draft, gist(demand.thing)
    if covered(wanted, gist(draft)) == 1:
        return None
    runs = sections(draft, (block.span for block in reading.blocks), judge.chat.room(draft))
    texts = (reading.structure.shown(hull(run))[: judge.chat.room(draft)] for run in runs)
    if any(judge.odds(DOES_SAY, text=text, thing=demand.thing) > SAYS for text in texts):
        return None
    return Note(
        comment=f"{demand.asked.source} asks for “{demand.thing}”. The draft seems to lack it.",
        category=OMISSION,
        severity="major",
        rule=demand.thing,
        evidence=(demand.asked,),
        warnings=(JUDGED,),
    )


def _place(reading: Reading, span: Span) -> Evidence:
    return Evidence(source=ELSEWHERE, quote=span.of(reading.draft), **span._asdict())


def _cutting(reading: Reading, note: Note, span: Span) -> Note:
    """Return the note on that span, with the offer to cut it if that leaves the markup whole."""
    cut = removal(reading.draft, span) or span
    if breaks(reading.draft, [Edit(*cut, "")], reading.form):
        return note.at(span, reading.draft)
    return note.at(cut, reading.draft).but(replacement="")
