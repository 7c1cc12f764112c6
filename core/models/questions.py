"""Closed questions: those that a model answers with one of a few words.

A small model that cannot write a sound critique can still answer these. Code chooses what to ask
and writes the note.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..editorial.values import fingerprint
from ..errors import ReplyError
from .chat import Chat, Message
from .replies import without_thinking
from .tokens import RIVALS, Token, tokens_of

#: Log odds are held within this. A bare answer from a server that gives none clears every bar.
SURE = 10.0
ONE_WORD = "Answer with one word: Yes or No."
_FIRST_WORD = re.compile(r"\W*(?:answer\W+)?(\w+)", re.I)


class NoAnswerError(ReplyError):
    """The model gave none of the answers that it was offered."""


class Question(NamedTuple):
    system: str
    #: With fields for the texts. What several questions share comes first, and so stays cached.
    template: str
    examples: Sequence[tuple[str, str]] = ()
    #: In lower case, and each with its own first letter.
    answers: tuple[str, ...] = ("yes", "no")

    def messages(self, **texts: str) -> list[Message]:
        shown = (
            turn for text, said in self.examples for turn in [("user", text), ("assistant", said)]
        )
        return [("system", self.system), *shown, ("user", self.template.format(**texts))]


#: Asked of a draft's claims, and of what a rewrite adds.
IS_SUPPORTED = Question(
    "You check claims against a source. Answer with one word.",
    "Source:\n{source}\n\nClaim: {claim}\n\n"
    "Is every part of the claim supported by the source? Yes or No.",
)


@dataclass
class Judge:
    """Asks closed questions, each at most once."""

    chat: Chat
    #: The answers of earlier rounds.
    known: Mapping[str, float] = field(default_factory=dict)
    #: Every answer that it has used, for the next round.
    answers: dict[str, float] = field(default_factory=dict)

    def odds(self, question: Question, answer: str = "yes", /, **texts: str) -> float:
        """Return the log odds of that answer against the likeliest other."""
        messages = question.messages(**texts)
        keys = {a: fingerprint(self.chat.model.label, messages, a) for a in question.answers}
        if keys[answer] in self.known:
            self.answers[keys[answer]] = self.known[keys[answer]]
        elif keys[answer] not in self.answers:
            given = self._ask(messages, question.answers)
            self.answers |= {key: given[word] for word, key in keys.items()}
        return self.answers[keys[answer]]

    def _ask(self, messages: Sequence[Message], answers: Sequence[str]) -> dict[str, float]:
        body: dict[str, Any] = {"logprobs": True, "top_logprobs": RIVALS}
        if self.chat.local:
            body["chat_template_kwargs"] = {"enable_thinking": False}
        # A small model goes on to explain, which is slow. One that thinks first needs the room.
        for limit in (1, 600):
            reply = self.chat.reply(messages, limit=limit, body=body, whole=False)
            first = _FIRST_WORD.match(without_thinking(reply.text))
            if first and (said := _begun(first[1], answers)):
                return _log_odds(said, answers, tokens_of(reply.response_metadata))
        raise NoAnswerError("The model gave none of the answers that it was offered.")


def _begun(token: str, answers: Sequence[str]) -> str | None:
    """Return the answer that starts so. "Opposite" is more than one token."""
    start = token.strip().lower()
    return next((word for word in answers if len(start) > 1 and word.startswith(start)), None)


def _log_odds(said: str, answers: Sequence[str], tokens: Sequence[Token]) -> dict[str, float]:
    """Read them from the reply's first token, if that is the answer and came with its rivals."""
    if not tokens or _begun(tokens[0].text, answers) != said or len(tokens[0].rivals) < 2:
        return {word: SURE if word == said else -SURE for word in answers}
    rivals = sorted(tokens[0].rivals, key=lambda rival: rival[1])
    found = {_begun(text, answers): logprob for text, logprob in rivals}
    of = {word: found.get(word, rivals[0][1]) for word in answers}
    gaps = {word: of[word] - max(of[w] for w in answers if w != word) for word in answers}
    return {word: round(max(-SURE, min(SURE, gap)), 2) for word, gap in gaps.items()}
