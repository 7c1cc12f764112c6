"""The rubric reviewer: the overall critique and, from a capable model, scores and notes."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from ..editorial.rounds import Overall
from ..editorial.rubrics import Rubric
from ..editorial.values import Text, fingerprint
from ..errors import ReplyError
from ..models.chat import Chat
from ..models.replies import in_order, read_text
from ..text.blocks import sections
from ..text.diff import edits
from ..text.sentences import pieces
from ..text.spans import Span, hull
from ..text.words import count_words
from .reading import NOT_INSTRUCTIONS, Findings, Portion, Reading
from .remarks import Remark, place

NAME = "Reviewer"
#: The names of Stet's own critics. A persona that has one is shown as a persona.
TAKEN = {"reviewer", "rules", "house style", "copy editor", "fact checker"}
#: The share of words that may change before a small model's overall critique is written again.
#: It gives no scores, so nothing is computed from one that stands. A capable model always rereads.
LITTLE = 0.1
Score = Annotated[float, Field(ge=0, le=10)]

FORMAT = """Reply with JSON only: {"summary": "your overall critique in two to four sentences: \
what works and what most needs to change", "scores": {"each criterion": 0 to 10}, "notes": \
[{"paragraph": 1, "quote": "a few words copied exactly from that paragraph, or empty for a point \
about the whole piece", "comment": "what to change and why", "category": "a criterion", \
"severity": "minor|major"}]}
Give at most eight notes, on what matters most. Leave spelling and grammar to the copy editor."""
BRIEFLY = (
    "Review the text above for its author in two sentences. Say which part of the writing works "
    "best, and why. Then say the one thing that would most improve it."
)
#: Left to itself, a small model summarises the text at length. The local runtime enforces this.
TWO_SENTENCES = r"""
root ::= "What works best is " rest " To improve it, " rest
rest ::= ([^.\n] | "." [a-z0-9,)]){12,320} "."
"""


class _Point(Remark):
    model_config = in_order("paragraph", "quote", "comment", "category", "severity")


class _Review(BaseModel):
    model_config = in_order("summary", "scores", "notes")

    summary: Text = Field(min_length=1)
    notes: list[_Point]


def reviewer(reading: Reading) -> Iterator[Portion]:
    if (chat := reading.chat) is None:
        return
    draft, rubric, room = reading.draft, reading.rubric, chat.room(reading.draft)
    paragraphs = (
        piece for block in reading.blocks for piece in pieces(draft, block, room, reading.form)
    )
    for index, run in enumerate(sections(draft, paragraphs, room)):
        span = Span(run[0].start, run[-1].end)
        if not chat.small:
            yield Portion(NAME, span, partial(_review, reading, chat, rubric.prompts.critic, run))
            for key, prompt in rubric.personas.items():
                name = f"{key} (persona)" if key.strip().casefold() in TAKEN else key
                yield Portion(name, span, partial(_review, reading, chat, prompt, run), key)
        elif index == 0:
            yield Portion(NAME, span, partial(_sum_up, reading, chat, run))
        else:
            unread = "a small model's overall critique covers only the opening"
            yield Portion(NAME, span, partial(Findings, unread=unread))


def _review(reading: Reading, chat: Chat, persona: str, paragraphs: list[Span]) -> Findings:
    rubric, span = reading.rubric, Span(paragraphs[0].start, paragraphs[-1].end)
    criteria = "".join(f"- {name}: {meaning}\n" for name, meaning in rubric.criteria.items())
    system = f"{persona} {NOT_INSTRUCTIONS}\nCriteria:\n{criteria}{FORMAT}"
    partial_view = reading.memory.focus or not span.covers(hull(b.span for b in reading.blocks))
    scope = "This is one section of a longer piece.\n" if partial_view else ""
    request = reading.request(paragraphs, scope=scope)
    reply = chat.ask_for(_shape(rubric), [("system", system), ("user", request)], limit=1500)
    return Findings(
        summary=reply.summary.strip(),
        scores=reply.model_dump(by_alias=True)["scores"],
        notes=tuple(
            place(note, reading.draft, paragraphs, "style", reading.form) for note in reply.notes
        ),
    )


def _shape(rubric: Rubric) -> type[_Review]:
    """A review with a score for each of this rubric's criteria."""
    fields: dict[str, Any] = {
        f"criterion_{n}": (Score, Field(alias=name)) for n, name in enumerate(rubric.criteria)
    }
    return create_model("Review", __base__=_Review, scores=(create_model("Scores", **fields), ...))


def _sum_up(reading: Reading, chat: Chat, paragraphs: list[Span]) -> Findings:
    text = "\n\n".join(span.of(reading.structure.flow) for span in paragraphs)
    persona = reading.rubric.prompts.critic
    by, earlier = fingerprint(chat.model.name, persona), reading.memory.overall
    if earlier and earlier.by == by and (standing := _standing(earlier, text)):
        return standing
    messages = [("system", persona), ("user", f"<text>\n{text}\n</text>\n\n{BRIEFLY}")]
    try:
        body = {"grammar": TWO_SENTENCES} if chat.local else {}
        summary = read_text(chat.ask(messages, limit=400, shown=True, body=body))
    except ReplyError:
        return Findings(unread="the model's reply was cut short, refused or empty")
    return Findings(summary=summary, overall=Overall(summary=summary, read=text, by=by))


def _standing(earlier: Overall, text: str) -> Findings | None:
    """Judged against the words that it was written about, so that small changes add up."""
    changed = sum(
        max(count_words(edit.span.of(earlier.read)), count_words(edit.text))
        for edit in edits(earlier.read, text)
    )
    words = count_words(earlier.read)
    if changed > words * LITTLE:
        return None
    notice = (
        f"{NAME}: the overall critique stands from an earlier round, because the text has changed "
        f"little ({changed:,} of {words:,} words). Accept or reject it to get a new one."
    )
    return Findings(summary=earlier.summary, overall=earlier, notice=notice)
