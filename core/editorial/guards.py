"""Warnings on a change that a hurried reader would regret. Code decides, never the model."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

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
    r"(?:[$€£¥₹]|(?<![\w-])[-−+])*\d+(?:[.,:/\u202f]\d+)*"
    r"(?:\s?%|[kKmMbB]n?\b| (?:m|b|tr)illion\b)?|[½¼¾]"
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
    """Return the warnings that an edit calls for.

    The paragraph is compared whole, for an edit may fall inside a number or a quotation.
    """
    around, old, new = _compared(draft, edit, form)
    before, after = _prose(old), _prose(new)
    found = [_describe(what, find(before), find(after)) for what, find in _FACTS.items()]
    found.append(_describe("a name", *_names(old, new)))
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


def losses(draft: str, edit: Edit, form: Form = PROSE) -> tuple[str, ...]:
    """Name every number, name, quotation, link and citation that an edit takes from its place."""
    _, old, new = _compared(draft, edit, form)
    lost = _lacking(old, new)
    for what, was in _markup(old).items():
        if what not in ("emphasis", "markup"):
            lost[what] = list(Counter(was) - Counter(_markup(new)[what]))
    named = {what: ", ".join(shorten(one, 200) for one in items) for what, items in lost.items()}
    return tuple(f"Drops {what}: {items}" for what, items in named.items() if items)


def gained(draft: str, edit: Edit, form: Form = PROSE) -> list[str]:
    """Return the numbers, names and quotations that an edit brings to its place."""
    _, old, new = _compared(draft, edit, form)
    return [one for items in _lacking(new, old).values() for one in items]


def _lacking(one: Structure, other: Structure) -> dict[str, list[str]]:
    """Return, by kind, the facts that `one` has and `other` has not."""
    shown = [read.shown(Span(0, len(read.text))) for read in (one, other)]
    texts = {"a number": [_prose(one), _prose(other)], "a quotation": shown}
    found = {
        what: list(Counter(_FACTS[what](ours)) - Counter(_FACTS[what](theirs)))
        for what, (ours, theirs) in texts.items()
    }
    return found | {"a name": list(dict.fromkeys(_names(one, other)[0]))}


def _compared(draft: str, edit: Edit, form: Form) -> tuple[Span, Structure, Structure]:
    """Return the excerpt that an edit is judged in, and its reading before and after."""
    around = form.excerpt(draft, edit.span)
    edited = draft[around.start : edit.start] + edit.text + draft[edit.end : around.end]
    return around, form.parse(around.of(draft)), form.parse(edited)


def _prose(read: Structure) -> str:
    return read.prose(Span(0, len(read.text))).text


def quotations(paragraph: str) -> list[Span]:
    return [Span(*match.span()) for match in _QUOTATION.finditer(paragraph)]


def _worded(quotation: str) -> str:
    """Return a quotation in standard marks, since only its words are the speaker's."""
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
    """Return the warnings on what an edit does to markup.

    `old` and `new` are the excerpt. Some things can be told only from the `whole` draft.
    """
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


def _names(old: Structure, new: Structure) -> tuple[list[str], list[str]]:
    """Return the names that each side has more often than the other has the word, in any case."""

    def surplus(read: Structure, other: Structure) -> list[str]:
        ours, theirs = (re.findall(r"[^\W\d_]+", _prose(side)) for side in (read, other))
        spare = Counter(map(str.lower, ours)) - Counter(map(str.lower, theirs))
        words = [word for word in _name_words(read) if word[0].lower() in spare]
        extra = Counter(word[0] for word in words) - Counter(theirs)
        names: list[str] = []
        follows = None
        for word in (word for word in words if word[0] in extra):
            joined = follows == word.string[: word.start()]
            names.append(f"{names.pop()} {word[0]}" if joined else word[0])
            follows = word.string[: word.end()] + " "
        return names

    return surplus(old, new), surplus(new, old)


def _name_words(read: Structure) -> Iterator[re.Match[str]]:
    """Find the names. In a title, only a word that is no common word is taken for one."""
    for block in read.blocks:
        text = read.prose(block.span).text
        is_title = block.kind == "heading" or _is_title_case(text)
        for word in _CAPITALISED.finditer(text):
            lead = text[max(0, word.start() - 12) : word.start()]
            marked = _TITLE.search(lead) or not (is_title or _OPENS_SENTENCE.search(lead))
            if word[0][0].isupper() and (marked or not is_common_word(word[0])):
                yield word


def _is_title_case(line: str) -> bool:
    """Whether it is a headline with no markup: no full stop, and every longer word capitalised."""
    words = re.findall(r"[^\W\d_]{4,}", line)
    is_line = len(line) < 120 and not line.rstrip().endswith(".")
    return is_line and len(words) >= 3 and all(word[0].isupper() for word in words)
