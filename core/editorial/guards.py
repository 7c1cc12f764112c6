"""Warnings on a change that a hurried reader would regret. Code decides, never the model."""

import re
from collections import Counter
from collections.abc import Callable

from ..text.blocks import VERBATIM
from ..text.harper import is_common_word
from ..text.language import language
from ..text.spans import Span
from ..text.splice import Edit
from ..text.words import PARAGRAPH_BREAK, shorten, unwrap

#: Characters on either side of a change that are read with it, within its paragraph.
REACH = 3000

_NUMBER = re.compile(
    r"(?:[$€£¥₹]|(?<![\w-])[-−+])*\d+(?:[.,:/\u202f]\d+)*(?:\s?%|[kKmMbB]n?\b)?|[½¼¾]"
    r"|\b(?:zero|one(?= (?:hundred|thousand|million|percent|year|month|week|day|hour))|two|three"
    r"|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|half|twice|dozen|hundred|thousand"
    r"|(?:m|b|tr)illion|per ?cent)\b|[〇零二三四五六七八九十百千万亿億]+",
    re.I,
)
_QUOTATION = re.compile(
    r"“[^“”]*(?:”|\Z)|„[^„“”]*[“”]|«[^«»]*»|「[^「」]*」|『[^『』]*』"
    r"|(?<![\d\"])\"[^\"]*(?:\"|\Z)"
    r"|(?<![\w’])‘(?:[^‘’]|(?<=\w)’(?=\w))*’|(?<![\w'])'(?=\w)(?:[^']|(?<=\w)'(?=\w))*'(?!\w)"
    r"|^[ \t]*>.*(?:\n.+)*",
    re.M,
)
_NEGATION = re.compile(
    r"\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|without|cannot|hardly|scarcely"
    r"|(?:do|does|did|is|was|are|were|ca|wo|could|should|would|has|have)nt)\b|n['’]t\b",
    re.I,
)
_CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W\d_]+\b")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?:…|\n“\"‘(—])[\s\W\d]*\Z")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|Prof)\. \Z")


def warnings(draft: str, edit: Edit) -> tuple[str, ...]:
    """The paragraph is compared whole, for an edit may fall inside a number or a quotation."""
    around = _surroundings(draft, edit.span)
    before = around.of(draft)
    after = draft[around.start : edit.start] + edit.text + draft[edit.end : around.end]
    found = [_describe(what, find(before), find(after)) for what, find in _FACTS.items()]
    found.append(_describe("a name", *_names(before, after)))
    if len(_NEGATION.findall(before)) != len(_NEGATION.findall(after)):
        added = len(_NEGATION.findall(after)) > len(_NEGATION.findall(before))
        found.append("Adds a negation" if added else "Drops a negation")
    was, now = language(edit.span.of(draft)) or language(before), language(edit.text)
    if was and now and was != now:
        found.append(f"Switches language: {was} → {now}")
    return tuple(filter(None, found))


def quotations(paragraph: str) -> list[Span]:
    return [Span(*match.span()) for match in _QUOTATION.finditer(paragraph)]


_FACTS: dict[str, Callable[[str], list[str]]] = {
    "a number": lambda text: [n.lower() for n in _NUMBER.findall(VERBATIM.sub(" ", text))],
    "a quotation": lambda text: [unwrap(span.of(text)) for span in quotations(text)],
    "a link or code": VERBATIM.findall,
}


def _surroundings(draft: str, span: Span) -> Span:
    start, end = max(0, span.start - REACH), min(len(draft), span.end + REACH)
    for match in PARAGRAPH_BREAK.finditer(draft, start, span.start):
        start = match.end()
    following = PARAGRAPH_BREAK.search(draft, span.end, end)
    return Span(start, following.start() if following else end)


def _describe(what: str, before: list[str], after: list[str]) -> str | None:
    lost, gained = Counter(before) - Counter(after), Counter(after) - Counter(before)
    was, now = (shorten(", ".join(items), 70) for items in (lost, gained))
    if lost and gained:
        return f"Alters {what}" + ("" if was == now else f": {was} → {now}")
    if lost or gained:
        return f"Drops {what}: {was}" if lost else f"Adds {what}: {now}"
    return None if before == after else f"Swaps {what} with another"


def _names(before: str, after: str) -> tuple[list[str], list[str]]:
    """Names that one side has more often than the other has the word. A change of case is none."""

    def surplus(text: str, other: str) -> list[str]:
        ours, theirs = (re.findall(r"[^\W\d_]+", side) for side in (text, other))
        spare = Counter(map(str.lower, ours)) - Counter(map(str.lower, theirs))
        capitalised = (m for m in _CAPITALISED.finditer(text) if m[0][0].isupper())
        names = Counter(m[0] for m in capitalised if m[0].lower() in spare and _is_name(text, m))
        return list((names - Counter(theirs)).elements())

    return surplus(before, after), surplus(after, before)


def _is_name(text: str, word: re.Match[str]) -> bool:
    lead = text[max(0, word.start() - 12) : word.start()]
    if _TITLE.search(lead) or not _OPENS_SENTENCE.search(lead):
        return True
    return not is_common_word(word[0])
