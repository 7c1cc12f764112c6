"""The baseline: the usual reflection loop, given every chance.

One message list grows. The critic answers in free text, and the writer returns the whole piece.
Both have the rubric's own prompts, and a reply may run on until the context is full.
"""

from collections.abc import Iterable

from core.editorial.notes import Usage
from core.editorial.rubrics import DEFAULT_RUBRIC, parse_rubric, presets
from core.models.chat import Chat, Message, text_of
from core.models.probe import Unwatched
from core.models.replies import read_text
from core.settings import Model

RUBRIC = parse_rubric(presets()[DEFAULT_RUBRIC])
CRITERIA = "".join(f"- {name}: {meaning}\n" for name, meaning in RUBRIC.criteria.items())
CRITIC = f"{RUBRIC.prompts.critic} Critique the latest draft, and score it. Criteria:\n{CRITERIA}"
REVISE = (
    "Revise the text to carry out this critique. Change nothing else, and keep every number, link "
    "and quotation. Reply with the whole revised text only."
)


class Meter(Unwatched):
    """`Work` that keeps its bill in memory."""

    def __init__(self) -> None:
        super().__init__()
        self.usage: list[Usage] = []

    def spend(self, usage: Usage) -> None:
        self.usage.append(usage)

    def spent(self) -> list[Usage]:
        return self.usage


class Reflection:
    def __init__(self, model: Model, draft: str) -> None:
        self._chat = Chat(model, Meter())
        #: Drafts and critiques by turns.
        self._turns = [draft]

    @property
    def usage(self) -> list[Usage]:
        """One entry a call."""
        return self._chat.work.spent()

    def critique(self) -> str:
        roles = ("user", "assistant")
        turns = ((roles[n % 2], text) for n, text in enumerate(self._turns))
        return self._ask([("system", CRITIC), *turns])

    def revise(self, approved: str) -> str:
        """`approved` is the critique as a person left it."""
        self._turns.append(approved)
        first, *later = self._turns
        turns = [("assistant" if n % 2 else "user", text) for n, text in enumerate(later)]
        # The first draft is the person's, not the model's, so it opens their first message.
        turns[0] = "user", f"Text:\n{first}\n\nCritique:\n{later[0]}"
        turns[-1] = "user", f"{turns[-1][1]}\n\n{REVISE}"
        draft = read_text(self._ask([("system", RUBRIC.prompts.reviser), *turns]), first)
        self._turns.append(draft)
        return draft

    def _ask(self, messages: list[Message]) -> str:
        return text_of(self._chat.reply(messages, limit=self._chat.context, whole=False))


def load(model: Model) -> None:
    """Start the model's server, so that neither side is timed waiting for it."""
    Chat(model, Unwatched()).reply([("user", "Hello.")], limit=1, whole=False)


def in_prose(notes: Iterable[tuple[str, str]]) -> str:
    """Quotes and comments, as a free-text critique would give them."""
    return "\n".join(f"- “{quote}”: {comment}" for quote, comment in notes)
