"""A reference to a figure or a table that the draft does not have."""

import re
from collections.abc import Iterator

from ...editorial.notes import Note
from ...editorial.values import fingerprint
from ...text.spans import Span
from ..running import Running

_NUMBER = r"\d{1,3}(?:[.-]\d{1,3})?"
_MENTION = re.compile(
    rf"\b(?P<kind>Fig(?:ure|\.)?|Table|(?<=see )(?:figure|table)) (?P<number>{_NUMBER})(?!\d)"
)
#: What follows a caption's number. In "Table 2 shows", the words are a sentence's.
_CAPTIONS = re.compile(r"[.:|]|\s*\Z|\s*[–—-]|\s+[A-Z(]")
#: Another work's figure, or one that is published apart.
_THEIRS = re.compile(
    r"(?i)(?:\b(?:their|his|her|its|supplement\w+|extended data|appendix)|[\d\ufffc],|['’]s) \Z"
)
_ELSEWHERE = re.compile(r"\w? (?:of|in|from) (?:the )?(?:[A-Z\ufffc\[]|report|paper|appendix)")
#: Names given to figures and tables in LaTeX and Pandoc, with what shows one to be a definition.
_LABEL = re.compile(
    r"(?P<defines>label[{=]|#(?<=[{ ]#))?\b(?P<name>(?P<kind>fig|tab|tbl)[:][\w:-]*\w)"
)
_PICTURE = re.compile(r"!\[|<img\b|\\begin\{figure|(?:figure|image)::", re.I)
_TABLE = re.compile(r"<table\b|\\begin\{(?:deluxe|long)?table|table::", re.I)


def missing_references(running: Running) -> Iterator[Note]:
    yield from _by_number(running)
    yield from _by_label(running)


def _by_number(running: Running) -> Iterator[Note]:
    captioned: dict[str, set[str]] = {"figure": set(), "table": set()}
    reading = running.reading
    # A caption may be in italics, in a picture's own text or in markup, so the source is read.
    for match in _MENTION.finditer(reading.draft.replace("\xa0", " ")):
        lead = reading.draft[max(0, match.start() - 40) : match.start()]
        rest = reading.draft[match.end() : match.end() + 20].partition("\n")[0].lstrip("*_")
        if re.search(r"(?:\A|\n\s*\n|[)|>]\n|[>\[{])[\W_]*\Z", lead) and _CAPTIONS.match(rest):
            captioned[_kind(match)].add(match["number"])
    tables = sum(block.kind == "table" for block in reading.structure.blocks)
    present = {
        "figure": len(_PICTURE.findall(reading.draft)),
        "table": max(tables, len(_TABLE.findall(reading.draft))),
    }
    for match in _MENTION.finditer(running.own):
        kind, number, span = _kind(match), match["number"], Span(*match.span())
        if number in captioned[kind] or _THEIRS.search(running.before(span.start)):
            continue
        if _ELSEWHERE.match(running.after(span.end)):
            continue
        if captioned[kind]:
            known = ", ".join(sorted(captioned[kind], key=lambda n: (len(n), n))[:12])
            yield running.note(span, f"There is no {kind} {number}. The captions have {known}.")
        elif not present[kind] and reading.form.format != "word":
            note = running.note(span, f"The draft refers to a {kind}, but has none.")
            yield note.but(group=fingerprint("no", kind))
        elif present[kind] and number.isdigit() and int(number) > present[kind]:
            yield running.note(span, f"There is no {kind} {number}. The draft has {present[kind]}.")


def _kind(mention: re.Match[str]) -> str:
    return "figure" if mention["kind"][0] in "Ff" else "table"


def _by_label(running: Running) -> Iterator[Note]:
    """A draft that defines no such label may be one file of several."""
    draft, structure = running.reading.draft, running.reading.structure
    labels = list(_LABEL.finditer(draft))
    defined = {label["name"] for label in labels if label["defines"]}
    kinds = {label["kind"] for label in labels if label["defines"]}
    for label in labels:
        span = Span(*label.span("name"))
        shown = any(mark.kind in ("reference", "citation") for mark in structure.marks_in(span))
        if shown and label["kind"] in kinds and label["name"] not in defined:
            comment = f"Nothing in the draft has the label “{label['name']}”."
            yield Note(comment=comment, group=fingerprint("no label")).at(span, draft)
