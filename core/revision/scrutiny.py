"""Warnings on a model's rewrite that may be no rewrite at all, or may have lost something."""

import re
from collections.abc import Iterator

from ..text.diff import edits
from ..text.usage import zipf
from ..text.words import PARAGRAPH_BREAK, count_words, shorten, tokens

#: On the Zipf scale. Commoner words are the glue of a sentence, and carry little of its sense.
GLUE = 5.9
#: So many words in a row are copied, and not alike by chance.
ECHO = 7
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
SHORTER = re.compile(
    r"(?i)\b(?:short|tight|cut|trim|delet|remov|drop|omit|concis|condens|word(?:y|iness)|brief"
    r"|redundan|repet|simplif|fewer|halve|reduc|summar|padding|filler|lose|unnecessar"
    r"|merg|combin|replace th(?:e|is) (?:ending|lead|paragraph))"
)
LONGER = re.compile(
    r"(?i)\b(?:add|expand|length|longer|elaborat|develop|example|detail|explain|merg|combin)"
)
_SPLIT = re.compile(r"(?i)\b(?:paragraph|split|break|list)")
_ABOUT_THE_TASK = re.compile(
    r"(?i)\b(?:re(?:writ|word|vis|phras)\w+|passages?|instructions?|requests?|as an AI"
    r"|language model|(?:your|the|this) (?:original|sentence|text|edit)|changes? made"
    r"|I(?:['’]ve| have)? (?:changed|replaced|kept|removed|made|cannot|can['’]t|apologi[sz]e))\b"
)


def doubts(passage: str, rewrite: str, asked: str) -> tuple[str, ...]:
    """Return the warnings on a rewrite.

    `asked` is the instructions. Doing what they say is no ground for doubt.
    """
    return tuple(_doubts(passage, rewrite, asked))


def doubts_of_new(text: str, asked: str, around: str) -> tuple[str, ...]:
    """Return the warnings on a new paragraph.

    `around` is the draft near it. What `asked` quotes is meant to recur.
    """
    said = _runs(text)
    talk = [found for found in _ABOUT_THE_TASK.findall(text) if found.lower() not in asked.lower()]
    if said & _runs(_QUOTED.sub(" | ", asked)):
        return ("May repeat the instruction, and not carry it out",)
    if said & _runs(around):
        return ("Repeats words that stand nearby",)
    return (f"May be the model talking, not your text: “{talk[0]}”",) if talk else ()


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+|\|", text.lower())
    return {tuple(words[at : at + ECHO]) for at in range(len(words) - ECHO + 1)}


def _doubts(passage: str, rewrite: str, asked: str) -> Iterator[str]:
    old, new = _sense(passage), _sense(rewrite)
    known = f"{passage} {asked}".lower()
    talk = [
        found for found in _ABOUT_THE_TASK.findall(rewrite) if found.lower() not in passage.lower()
    ]
    words, now = count_words(passage), count_words(rewrite)
    more_paragraphs = len(PARAGRAPH_BREAK.findall(rewrite)) > len(PARAGRAPH_BREAK.findall(passage))
    if talk and not all(found.lower() in known for found in talk):
        yield f"May be the model talking, not your text: “{talk[0]}”"
    elif now and len(old) > 1 and not old & new:
        yield "Keeps none of the passage's words: check that it is a rewrite"
    elif now > words * 2 + 5 and not LONGER.search(asked):
        yield f"Adds {now - words} words that were not asked for"
    elif more_paragraphs and not (LONGER.search(asked) or _SPLIT.search(asked)):
        yield "Adds a paragraph that was not asked for"
    if not SHORTER.search(asked):
        yield from _lost_clause(passage, rewrite, old, new)


def _lost_clause(passage: str, rewrite: str, old: set[str], new: set[str]) -> Iterator[str]:
    """Warn of words that are gone, with next to nothing in their place."""
    for edit in edits(passage, rewrite):
        gone = edit.span.of(passage)
        if count_words(gone) >= 3 and len(_sense(gone) - new) >= 2 + 2 * len(
            _sense(edit.text) - old
        ):
            yield f"Drops words that were not asked to go: “{shorten(gone.strip(' ,;.'), 70)}”"
            return


def _sense(text: str) -> set[str]:
    """The words that carry it, cut short so that "prevail" and "prevailed" are one."""
    words = (token.strip().lower() for token in tokens(text))
    return {word[:4] for word in words if word[:1].isalnum() and zipf(word) < GLUE}
