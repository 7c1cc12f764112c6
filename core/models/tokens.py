"""A reply's tokens, with how likely the model found them and their rivals."""

from collections.abc import Mapping
from typing import Any, NamedTuple

#: Asked for beside each token. One that is not among them was far from the model's mind.
RIVALS = 10


class Token(NamedTuple):
    text: str
    logprob: float
    rivals: list[tuple[str, float]]


def tokens_of(metadata: Mapping[str, Any]) -> list[Token]:
    """Empty when the server gave no probabilities, or none in OpenAI's form."""
    try:
        return [
            Token(
                str(token["token"]),
                float(token["logprob"]),
                [(str(top["token"]), float(top["logprob"])) for top in token["top_logprobs"]],
            )
            for token in metadata["logprobs"]["content"]
        ]
    except (KeyError, TypeError, ValueError):
        return []
