"""The copy editor: exact fixes, for the sentences that it has not read before."""

from collections.abc import Iterator
from functools import partial

from pydantic import BaseModel

from ..models.chat import Chat
from ..models.replies import in_order
from ..text.blocks import sections
from ..text.spans import Span, overlapping
from ..text.words import count_words
from .reading import NOT_INSTRUCTIONS, Findings, Portion, Reading
from .remarks import Remark, place
from .sentence_editor import edit_sentence

NAME = "Copy editor"
#: Characters a request. Given more at once, models overlook faults.
SECTION = 6000

PROMPT = f"""You are a copy editor. Find faults of spelling, grammar and punctuation, and plain \
wordiness. Leave sound sentences, the author's voice, quotations, code and links alone. \
{NOT_INSTRUCTIONS}
Each sentence has a [number], which is not part of the text.
Reply with JSON only: {{"edits": [{{"sentence": 1, "quote": "the fewest words that are unique in \
that sentence, copied exactly", "replacement": "what they become", "comment": "why, briefly", \
"category": "spelling|grammar|punctuation|style"}}]}}"""


class _Edit(Remark):
    model_config = in_order("sentence", "quote", "replacement", "comment", "category")


class _Edits(BaseModel):
    edits: list[_Edit]


def copy_editor(reading: Reading) -> Iterator[Portion]:
    if (chat := reading.chat) is None or reading.form.is_code:
        return
    unread = _unread(reading)
    if chat.small:
        for sentence in (span for paragraph in unread for span in paragraph):
            yield Portion(NAME, sentence, partial(edit_sentence, reading, chat, sentence))
        return
    size = min(SECTION, chat.room(reading.draft))
    runs = (run for paragraph in unread for run in sections(reading.draft, paragraph, size))
    for section in sections(reading.draft, (Span(r[0].start, r[-1].end) for r in runs), size):
        span = Span(section[0].start, section[-1].end)
        yield Portion(NAME, span, partial(_edit_section, reading, chat, section))


def _unread(reading: Reading) -> list[list[Span]]:
    """Return the unread sentences by paragraph.

    Headings, tables, code and quotations are left out.
    """
    return [
        [
            sentence
            for sentence in reading.structure.sentences_of(block)
            if overlapping(reading.memory.unread, sentence)
            and count_words(reading.structure.prose(sentence).text) >= 3
        ]
        for block in reading.blocks
        if block.kind in ("paragraph", "item") and overlapping(reading.memory.unread, block.span)
    ]


def _edit_section(reading: Reading, chat: Chat, paragraphs: list[Span]) -> Findings:
    messages = [("system", PROMPT), ("user", reading.request(paragraphs))]
    reply = chat.ask_for(_Edits, messages, limit=2000)
    notes = (
        place(edit, reading.draft, paragraphs, "grammar", reading.form) for edit in reply.edits
    )
    usable = tuple(note for note in notes if note.replacement is not None)
    useless = "none of the model's edits could be used" if reply.edits and not usable else ""
    return Findings(notes=usable, unread=useless)
