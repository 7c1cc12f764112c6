"""Trying a model on a few planted cases, to say what it can be trusted with.

The cases go through the critics themselves. They are few and plain, so a pass is weak evidence
and a failure is strong.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..critics import argument, claims, copy_editor, reviewer
from ..critics.reading import Critic, Reading
from ..editorial.notes import Note
from ..editorial.rounds import Change, Memory, Source
from ..editorial.rubrics import DEFAULT_RUBRIC, parse_rubric, presets
from ..errors import ReplyError
from ..models.allowances import ToolsRefusedError
from ..models.chat import Chat
from ..models.probe import Unwatched, patient, probe
from ..models.questions import Judge
from ..models.react import Inquiry, tools_for
from ..models.weights import is_judge
from ..revision.meaning import questioned
from ..settings import Model
from ..text.forms import PLAIN
from ..text.spans import Span

SOURCE = Source(
    name="minutes",
    text="The harbour board voted to keep the ferry running all winter. Fares will not rise.",
)
#: Each text, and whether something is wrong with it.
CLAIMS = {
    "The harbour board decided that the ferry will run through the winter.": False,
    "The harbour board voted to stop the ferry for the winter.": True,
    "Ferry fares are going to rise.": True,
}
_FERRY = "The island ferry carries no cars. Passengers board at the north pier. "
ARGUMENTS = {
    _FERRY + "The island ferry carries bicycles for a small fee.": False,
    _FERRY + "The island ferry carries thirty cars.": True,
}
_ORIGINAL = "The mayor praised the nurses for their work."
REWRITES = {
    "The mayor commended the nurses on their work.": False,
    "The nurses praised the mayor for their work.": True,
}
SENTENCES = {"The workers have gone home early.": False, "The workers has gone home early.": True}
PADDED = "The ferry leaves at noon. It is, in a very real sense, sort of a boat-type thing."


class Skill(NamedTuple):
    name: str
    #: Cases that it got right, of those tried. None are tried if the model is not asked to do this.
    right: int = 0
    tried: int = 0

    @property
    def trusted(self) -> bool:
        return 0 < self.tried == self.right


def try_model(model: Model) -> Iterator[Skill]:
    """Yield each skill as its cases finish. `ModelError` if the model does not answer at all."""
    probe(model)
    if model.kind == "none":
        return
    chat = Chat(patient(model), Unwatched())
    yield _skill("Copy editing", partial(_raises, chat, copy_editor.copy_editor), SENTENCES)
    judged: dict[str, tuple[Callable[[str], bool], dict[str, bool]]] = {
        "Checking claims against sources": (partial(_doubts, chat), CLAIMS),
        "Finding contradictions": (partial(_raises, chat, argument.argument), ARGUMENTS),
        "Noticing a rewrite that changes the facts": (partial(_warns, chat), REWRITES),
    }
    for name, (flags, cases) in judged.items():
        yield _skill(name, flags, cases if is_judge(model) else {})
    capable = {} if chat.small else {PADDED: True}
    yield _skill("Writing notes and scores of its own", partial(_places, chat), capable)
    yield _skill("Searching with tools", partial(_searches, chat), capable)


def _skill(name: str, flags: Callable[[str], bool], cases: dict[str, bool]) -> Skill:
    def is_right(text: str) -> bool:
        try:
            return flags(text) == cases[text]
        except (ReplyError, ToolsRefusedError):
            return False

    return Skill(name, sum(map(is_right, cases)), len(cases))


def _reading(chat: Chat, draft: str) -> Reading:
    rubric, memory = parse_rubric(presets()[DEFAULT_RUBRIC]), Memory(unread=(Span(0, len(draft)),))
    return Reading(draft, rubric, chat, memory=memory, sources=(SOURCE,))


def _notes(chat: Chat, critic: Critic, draft: str) -> list[Note]:
    findings = [portion.read() for portion in critic(_reading(chat, draft))]
    if unread := next((found.unread for found in findings if found.unread), ""):
        raise ReplyError(unread)
    return [note for found in findings for note in found.notes]


def _raises(chat: Chat, critic: Critic, draft: str) -> bool:
    return bool(_notes(chat, critic, draft))


def _doubts(chat: Chat, text: str) -> bool:
    claim = claims.checked(_reading(chat, text), Judge(chat), Span(0, len(text)))
    return claim is None or claim.state != "supported"


def _warns(chat: Chat, rewrite: str) -> bool:
    note = Note(id="note", comment="Reword this.")
    change = Change(start=0, end=len(_ORIGINAL), before=_ORIGINAL, after=rewrite, notes=(note.id,))
    return any(made.warnings for made in questioned(chat, _ORIGINAL, [change], [note], PLAIN))


def _places(chat: Chat, draft: str) -> bool:
    """Whether a note lands on the padded sentence, which is the last."""
    padded = PLAIN.parse(draft).sentences[-1]
    return any(n.span and padded.covers(n.span) for n in _notes(chat, reviewer.reviewer, draft))


def _searches(chat: Chat, _: str) -> bool:
    inquiry = Inquiry(chat, tools_for([SOURCE], None))
    inquiry.explore([("user", "Search the writer's sources: will ferry fares rise?")], limit=300)
    return inquiry.searched
