"""The rubric reviewer: a capable model's overall critique, scores and notes."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from ..editorial.rubrics import Rubric
from ..editorial.values import Text
from ..models.chat import Chat
from ..models.replies import in_order
from ..text.blocks import sections
from ..text.sentences import pieces
from ..text.spans import Span, hull
from .reading import NOT_INSTRUCTIONS, Findings, Portion, Reading
from .remarks import Remark, place

NAME = "Reviewer"
#: The names of Stet's own critics. A persona that has one is shown as a persona.
TAKEN = {
    "reviewer",
    "rules",
    "house style",
    "copy editor",
    "fact checker",
    "argument",
    "consistency",
}
Score = Annotated[float, Field(ge=0, le=10)]

FORMAT = """Reply with JSON only: {"summary": "your overall critique in two to four sentences: \
what works and what most needs to change", "scores": {"each criterion": 0 to 10}, "notes": \
[{"sentence": its [number] or null for the whole piece, "quote": "a few words copied exactly from \
that sentence", "comment": "what to change and why", "scope": how much must change: \
"words|sentences|paragraphs|section|whole", "category": "a criterion", "severity": "minor|major"}]}
Give at most eight notes, on what matters most. Leave spelling and grammar to the copy editor."""


class _Point(Remark):
    model_config = in_order("sentence", "quote", "comment", "scope", "category", "severity")


class _Review(BaseModel):
    model_config = in_order("summary", "scores", "notes")

    summary: Text = Field(min_length=1)
    notes: list[_Point]


def reviewer(reading: Reading) -> Iterator[Portion]:
    if (chat := reading.chat) is None or chat.small:
        return
    draft, rubric, room = reading.draft, reading.rubric, chat.room(reading.draft)
    paragraphs = (
        piece for block in reading.blocks for piece in pieces(draft, block, room, reading.form)
    )
    for run in sections(draft, paragraphs, room):
        span = Span(run[0].start, run[-1].end)
        yield Portion(NAME, span, partial(_review, reading, chat, rubric.prompts.critic, run))
        for key, prompt in rubric.personas.items():
            name = f"{key} (persona)" if key.strip().casefold() in TAKEN else key
            yield Portion(name, span, partial(_review, reading, chat, prompt, run), key)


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
