"""How sure a model was of each change that it made while retyping a sentence."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from rapidfuzz.distance import Prefix

from ..models.tokens import RIVALS as RIVALS  # programs import these from here
from ..models.tokens import Token as Token
from ..models.tokens import tokens_of as tokens_of
from ..text.diff import edits
from ..text.spans import Span
from ..text.splice import Splice


def margins(sentence: str, tokens: Sequence[Token]) -> dict[Span, float]:
    """Return the log odds of each change to `sentence`, against a plain copy."""
    partings = list(_partings(sentence, tokens))
    if any(len(tokens[index].rivals) < 2 for _, index, _ in partings):
        return {}
    return {span: _margin(tokens[index], copy) for span, index, copy in partings}


def with_rivals(
    sentence: str, tokens: Sequence[Token], after: Callable[[str], Sequence[Token]]
) -> list[Token]:
    """Ask again for the probabilities that `margins` needs and the server left out.

    `after` gives the token that follows a beginning of the reply. The last is asked for first,
    so that each beginning is still in the server's cache, and costs one token.
    """
    filled = list(tokens)
    for index in sorted({index for _, index, _ in _partings(sentence, tokens)}, reverse=True):
        text, _, known = tokens[index]
        if not known and (again := after("".join(token.text for token in tokens[:index]))):
            rivals = again[0].rivals
            least = min((logprob for _, logprob in rivals), default=0)
            filled[index] = Token(text, dict(rivals[::-1]).get(text, least), rivals)
    return filled


def _partings(sentence: str, tokens: Sequence[Token]) -> Iterator[tuple[Span, int, str]]:
    """Each change, the token where reply and sentence part, and what a copy would have put there.

    Later tokens only follow from that one.
    """
    if not tokens:
        return
    typed = "".join(token.text for token in tokens)
    ends = list(accumulate(len(token.text) for token in tokens))
    changes = edits(sentence, typed, readable=False)
    for change, placed in zip(changes, Splice(changes).placed, strict=True):
        shared = Prefix.similarity(sentence[change.start :], typed[placed.start :])
        parting = placed.start + shared
        index = next((n for n, end in enumerate(ends) if end > parting), len(tokens) - 1)
        if tokens[index].text and ends[index] <= parting:
            continue  # it stopped early, and a streamed reply leaves out the token that ends it
        start = ends[index] - len(tokens[index].text)
        yield change.span, index, typed[start:parting] + sentence[change.start + shared :]


def _margin(token: Token, copy: str) -> float:
    """An empty token ends the reply, so it copies only the end of the sentence."""
    faithful = [
        logprob
        for text, logprob in token.rivals
        if text != token.text and (copy.startswith(text) if text else not copy)
    ]
    least = min((logprob for _, logprob in token.rivals), default=token.logprob)
    return token.logprob - max(faithful, default=least)
