"""The characters of one Word paragraph, and the Markdown marks that go between them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from ...text.spans import Span
from .ooxml import NOTE_REFERENCES, OBJECTS, Element, P, R, T, shown, tag, tags
from .outline import NOTE_MARK, PLAIN, Look
from .styles import Styles

_CHARACTERS = {tag("tab"): "\t", tag("ptab"): "\t", tag("noBreakHyphen"): "\u2011"}
_BREAKS = tags("br cr")
_NOT_TEXT = tags("pPr rPr sdtPr rt")
_LINE_ENDS = re.compile("[\r\n\x85\u2028\u2029]")
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"(?:.*\\l\s+"([^"]+)")?')
_UNSAFE_IN_ADDRESS = re.compile(r'[\s()<>|"\[\]*]')


class Letter(NamedTuple):
    char: str
    look: Look
    leaf: Element
    offset: int


@dataclass
class _Field:
    code: str = ""
    in_result: bool = False


class Speller:
    """Reads the paragraphs of one part. It needs them in order, since a field can span several."""

    def __init__(
        self, styles: Styles, addresses: dict[str, str], label: Callable[[Element], str]
    ) -> None:
        self._styles, self._addresses, self._label = styles, addresses, label
        self._fields: list[_Field] = []

    def letters(self, paragraph: Element, *, one_line: bool) -> list[Letter]:
        """Read a paragraph, less the spaces at its ends and line ends, which Markdown drops."""
        found = _close_gaps(self._walk(paragraph, PLAIN, " " if one_line else "\n"))
        # A field whose code never ends must not hide the rest of the document.
        self._fields = [field for field in self._fields if field.in_result]
        text = "".join(letter.char for letter in found)
        kept: list[Letter] = []
        for line in re.finditer(r"\S(?:[^\n]*\S)?", text):
            if kept:
                kept.append(found[text.rindex("\n", 0, line.start())])
            kept += found[line.start() : line.end()]
        return kept

    def _walk(self, element: Element, look: Look, line_end: str) -> Iterator[Letter]:
        for child in shown(element):
            if child.tag == T:
                text = _LINE_ENDS.sub(" ", child.text or "")
                yield from (Letter(char, look, child, i) for i, char in enumerate(text))
            elif child.tag in _BREAKS:
                yield Letter(line_end, look, child, 0)
            elif child.tag in _CHARACTERS:
                yield Letter(_CHARACTERS[str(child.tag)], look, child, 0)
            elif child.tag in NOTE_REFERENCES:
                if label := self._label(child):
                    yield Letter(NOTE_MARK, Look(note=label), child, 0)
            elif child.tag in OBJECTS:
                yield Letter("", look, child, 0)
            elif child.tag == R:
                self._follow_fields(child)
                if all(field.in_result for field in self._fields):
                    yield from self._walk(child, self._look(child, look.link), line_end)
            elif child.tag != P and child.tag not in _NOT_TEXT:
                link = self._address(child) or look.link
                yield from self._walk(child, look._replace(link=link), line_end)

    def _look(self, run: Element, link: str) -> Look:
        for field in self._fields:
            link = link or _field_address(field.code)
        if self._styles.is_code(run):
            return Look(code=True, link=link)
        return Look(self._styles.is_on(run, "b"), self._styles.is_on(run, "i"), link=link)

    def _address(self, element: Element) -> str:
        if element.tag == tag("hyperlink"):
            target = self._addresses.get(element.get(tag("r:id"), ""), "")
            return _address(target, element.get(tag("anchor")))
        return _field_address(element.get(tag("instr"), ""))

    def _follow_fields(self, run: Element) -> None:
        for child in run.iterchildren(tag("fldChar"), tag("instrText")):
            step = child.get(tag("fldCharType"))
            if step == "begin":
                self._fields.append(_Field())
            elif self._fields and step == "end":
                self._fields.pop()
            elif self._fields and step == "separate":
                self._fields[-1].in_result = True
            elif self._fields:
                self._fields[-1].code += child.text or ""


def _close_gaps(letters: Iterator[Letter]) -> list[Letter]:
    """Drop pictures, which are empty letters, and one of the two spaces around each."""
    kept: list[Letter] = []
    after_object = False
    for letter in letters:
        if letter.char and not (after_object and kept and kept[-1].char == letter.char == " "):
            kept.append(letter)
        after_object = not letter.char
    return kept


def markup(letters: list[Letter]) -> dict[int, str]:
    """Return the Markdown for links, code and emphasis, by the index of the letter after it."""
    text = "".join(letter.char for letter in letters)
    marks: dict[int, str] = defaultdict(str)
    for link, stretch in _stretches([letter.look.link for letter in letters], 0):
        words = stretch.strip(text)
        linked = bool(link and words.of(text))
        if linked:
            marks[words.start] += "["
        within = letters[stretch.start : stretch.end]
        for mark, span in _stretches(list(map(_sign, within)), stretch.start):
            span = span.strip(text)
            apart = _can_emphasise(text, span) and not marks[span.start].endswith("*")
            if span.of(text) and (mark == "`" or (mark and apart)):
                marks[span.start] += mark
                marks[span.end] += mark
        if linked:
            marks[words.end] += f"]({link})"
    return {index: mark for index, mark in marks.items() if mark}


def _sign(letter: Letter) -> str:
    """Return a letter's Markdown sign. Code is marked by the line, and around its own backticks."""
    if letter.look.code:
        return "" if letter.char in "\n`" else "`"
    return ("**" if letter.look.bold else "") + ("*" if letter.look.italic else "")


def _stretches(keys: list[str], at: int) -> Iterator[tuple[str, Span]]:
    for key, group in groupby(keys):
        span = Span(at, at + len(list(group)))
        yield key, span
        at = span.end


def _can_emphasise(text: str, span: Span) -> bool:
    """Say whether stars would be read rightly: not inside a word, or beside the writer's own."""
    around = text[max(span.start - 1, 0) : span.start] + text[span.end : span.end + 1]
    apart = all(c.isspace() or c == NOTE_MARK or unicodedata.category(c)[0] == "P" for c in around)
    return apart and "*" not in around + span.of(text) and any(map(str.isalnum, span.of(text)))


def _field_address(code: str) -> str:
    found = _LINK_FIELD.match(code)
    return _address(found[1], found[2]) if found else ""


def _address(target: str, anchor: str | None) -> str:
    """Build a link's address. One within the document has none, to keep contents readable."""
    whole = f"{target}#{anchor}" if target and anchor else target
    return _UNSAFE_IN_ADDRESS.sub(lambda char: quote(char[0]), whole)
