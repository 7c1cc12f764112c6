"""Warnings on a change that a hurried reader would regret. Code decides, never the model."""

import re
from collections import Counter
from collections.abc import Callable

from ..text.figures import QUALIFIERS
from ..text.forms import PROSE, Form
from ..text.harper import is_common_word
from ..text.language import language
from ..text.mending import breaks
from ..text.spans import Span
from ..text.splice import Edit
from ..text.structure import Structure
from ..text.words import shorten, unwrap

BROKEN = "Leaves markup broken"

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
)
_QUALIFIER = "|".join(f"({words})" for words in QUALIFIERS.values())
_QUALIFIED = re.compile(rf"\b(?:{_QUALIFIER}) +(?:an? )?(?={_NUMBER.pattern})", re.I)
#: What each kind of mark or pair is called in a warning.
_MARKUP = {
    **dict.fromkeys(["code", "address", "note", "tag", "reference", "link"], "a link or code"),
    **dict.fromkeys(["em", "strong"], "emphasis"),
    **dict.fromkeys(["command", "comment", "group", "block"], "markup"),
    "math": "math",
    "citation": "a citation",
}
_NEGATION = re.compile(
    r"\b(?:not|no|never|none|nobody|nothing|nowhere|neither|nor|without|cannot|hardly|scarcely"
    r"|(?:do|does|did|is|was|are|were|ca|wo|could|should|would|has|have)nt)\b|n['’]t\b",
    re.I,
)
_CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W\d_]+\b")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?:…|\n“\"‘(—])[\s\W\d]*\Z")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|Prof)\. \Z")


def warnings(draft: str, edit: Edit, form: Form = PROSE) -> tuple[str, ...]:
    """The paragraph is compared whole, for an edit may fall inside a number or a quotation."""
    around = form.excerpt(draft, edit.span)
    old = form.parse(around.of(draft))
    new = form.parse(draft[around.start : edit.start] + edit.text + draft[edit.end : around.end])
    before, after = (read.prose(Span(0, len(read.text))).text for read in (old, new))
    found = [_describe(what, find(before), find(after)) for what, find in _FACTS.items()]
    found.append(_describe("a name", *_names(before, after)))
    if len(_NEGATION.findall(before)) != len(_NEGATION.findall(after)):
        added = len(_NEGATION.findall(after)) > len(_NEGATION.findall(before))
        found.append("Adds a negation" if added else "Drops a negation")
    now = language(new.prose(Span(0, len(edit.text)).shift(edit.start - around.start)).text)
    was = now and (language(form.read(draft).prose(edit.span).text) or language(before))
    if was and was != now:
        found.append(f"Switches language: {was} → {now}")
    if not form.is_code:
        found += _of_markup(form.read(draft), old, new, edit)
        found.append(BROKEN if breaks(draft, [edit], form) else None)
    return tuple(dict.fromkeys(filter(None, found)))


def quotations(paragraph: str) -> list[Span]:
    return [Span(*match.span()) for match in _QUOTATION.finditer(paragraph)]


def _worded(quotation: str) -> str:
    """Which marks enclose it is a matter of style. Only its words are the speaker's."""
    inner = re.sub("[‘'\"“”]", "’", unwrap(quotation)[1:])
    return f"“{inner[:-1]}”" if inner.endswith("’") else unwrap(quotation)


_FACTS: dict[str, Callable[[str], list[str]]] = {
    "a number": lambda text: _NUMBER.findall(
        re.sub(r"(?<=\d) ?(?:per ?cent\b|%)", "%", text.lower())
    ),
    "a number's qualifier": lambda text: [
        list(QUALIFIERS)[(found.lastindex or 1) - 1] for found in _QUALIFIED.finditer(text)
    ],
    "a quotation": lambda text: [_worded(span.of(text)) for span in quotations(text)],
}


def _of_markup(whole: Structure, old: Structure, new: Structure, edit: Edit) -> list[str | None]:
    """`old` and `new` are the excerpt. Some things can be told only from the `whole` draft."""
    before, after = _markup(old), _markup(new)
    if not edit.text.strip():  # the emphasis went with its words
        before["emphasis"] = after["emphasis"]
    for mark in whole.marks_in(edit.span):
        source = mark.span.of(whole.text)
        if (what := _MARKUP.get(mark.kind)) and source not in new.text:
            before[what] += [] if source in before[what] else [source]
    found = [_describe(what, before[what], after[what]) for what in before]
    for block in whole.blocks_in(edit.span):
        if block.kind == "quote" and unwrap(edit.span.of(whole.text)) != unwrap(edit.text):
            found.append("Alters a quotation")
        elif not block.is_read:
            found.append("Alters code" if block.kind == "code" else "Alters markup")
    return found


def _markup(read: Structure) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {what: [] for what in _MARKUP.values()}
    for mark in read.marks:
        if mark.kind in _MARKUP:
            found[_MARKUP[mark.kind]].append(mark.span.of(read.text))
    for pair in read.pairs:
        if pair.kind != "code":
            found[_MARKUP[pair.kind]].append(pair.target or pair.open.of(read.text).strip())
    return found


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
