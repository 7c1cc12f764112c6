"""The things that a brief or a criterion tells a piece to contain."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..editorial.notes import Evidence
from ..editorial.rubrics import Rubric
from ..text.forms import PLAIN
from ..text.gist import gist
from ..text.words import count_words, unwrap

MOST = 12
#: Words. More than this is a description of the piece, and not one thing to look for.
LONGEST = 14
_OPENS = r"(?:the|an?|our|its|their|that|how|why|what|who|when|where|whether)\b"
_ASKS = re.compile(
    r"(?i)(?:\A\W*(?:it )?|\b(?:also|please|must|should|(?:needs?|has|sure|remember) to) |[;:] )"
    r"(?:(?:mention|include|cover|explain|describe|discuss|specif(?:y|ie)|identif(?:y|ie))s?:? "
    # These are nouns too, or ask for a manner: "Name recognition matters", "Give it more punch".
    rf"|(?:state|give|name|list|address|cite|say|outline|provide)s? (?:clearly )?(?={_OPENS}))"
    r"(?P<things>[^.;!?]+)"
)
_FORBIDS = re.compile(r"(?i)\b(?:not|never|no|avoid|without|nothing)\b|n['’]t\b")
#: "The costs and benefits of a move" is one thing; "the cost and the date" is two.
_GOES_ON = r"(?:and|but|so|then|which|with|in|for|as|if|using|keep|make|end|use|be|give|do)\b"
_BETWEEN = re.compile(rf"(?i),? and (?={_OPENS}|{_GOES_ON})|, (?:and |or )?")


class Demand(NamedTuple):
    thing: str
    #: The sentence that asks for it.
    asked: Evidence


def demands(brief: str, rubric: Rubric) -> list[Demand]:
    """List what the brief and the criteria ask the piece to contain.

    Only plain requests count, such as "Mention the cost". "Be vivid" is a matter of degree.
    """
    texts = {"The brief": brief} | {
        f"The criterion “{name}”": meaning for name, meaning in rubric.criteria.items()
    }
    found = (
        Demand(thing, Evidence(source=source, quote=sentence))
        for source, text in texts.items()
        for sentence in (unwrap(span.of(text)) for span in PLAIN.parse(text).sentences)
        for thing in _things(sentence)
    )
    return list({demand.thing.casefold(): demand for demand in found}.values())[:MOST]


def _things(sentence: str) -> Iterator[str]:
    for asking in _ASKS.finditer(sentence):
        if _FORBIDS.search(sentence[: asking.start("things")]):
            return
        for part in _BETWEEN.split(asking["things"]):
            if re.match(_GOES_ON, part, re.I) or _FORBIDS.match(part):
                break
            if gist(part) and count_words(part) <= LONGEST:
                yield part.strip()
