"""The one place that knows how a draft of each format is read."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from pygments import lexers

from ..errors import InputError
from .conform import conform
from .spans import Span, hull, merge, overlapping
from .structure import Block, Structure
from .words import count_words


class Format(NamedTuple):
    title: str
    #: The first is the usual one.
    suffixes: tuple[str, ...]


#: "word" is the Markdown that Stet makes of a .docx. "code" may be followed by ":" and a language.
FORMATS = {
    "markdown": Format("Markdown", (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".mdown")),
    "text": Format("Plain text", (".txt", ".text")),
    "latex": Format("LaTeX", (".tex", ".latex", ".ltx")),
    "html": Format("HTML", (".html", ".htm", ".xhtml")),
    "rst": Format("reStructuredText", (".rst", ".rest")),
    "asciidoc": Format("AsciiDoc", (".adoc", ".asciidoc")),
    "code": Format("Source code", (".txt",)),
    "word": Format("Word", (".md",)),
}
DEFAULT_FORMAT = "markdown"
#: Characters on either side of an edit that are read with it, within its blocks.
REACH = 3000
#: What a model's rewrite cannot touch. A change to any other mark carries a warning.
_HELD = ("code", "address", "note", "tag", "rule")


@dataclass(frozen=True)
class Form:
    """Prose has sentences and wraps; code has lines, and keeps its spaces."""

    format: str

    @property
    def is_code(self) -> bool:
        return self.format.startswith("code")

    @property
    def title(self) -> str:
        return FORMATS[self.format.partition(":")[0]].title

    @property
    def suffix(self) -> str:
        """For a file of a draft that did not come from one."""
        name, _, language = self.format.partition(":")
        patterns = lexers.find_lexer_class_by_name(language).filenames if language else ()
        suffixes = (pattern[1:] for pattern in patterns if pattern[2:].isalnum())
        return next(suffixes, FORMATS[name].suffixes[0])

    def read(self, draft: str) -> Structure:
        """Return the draft's structure.

        It is remembered, since everything that handles a draft asks.
        """
        return _remembered(self, draft)

    def parse(self, text: str) -> Structure:
        """The same, for an excerpt that is read once."""
        name, _, language = self.format.partition(":")
        try:
            if self.is_code:
                return _reader("source")(text, language)
            if name == "word":
                return _reader("markdown")(text, from_word=True)
            return _reader("plain" if name == "text" else name)(text)
        except RecursionError:  # nested too deeply to read; the critique says that it went unread
            whole = Span(0, len(text)).strip(text)
            return Structure(text, (Block("code", whole, whole),), ())

    def blocks(self, draft: str) -> tuple[Block, ...]:
        return self.read(draft).blocks

    def blocks_in(self, text: str, focus: Sequence[Span]) -> tuple[Block, ...]:
        """All of them when `focus` is empty."""
        return tuple(b for b in self.blocks(text) if not focus or overlapping(focus, b.span))

    def flow(self, draft: str) -> str:
        """The text as a reader or a model should see it, with the same offsets."""
        return self.read(draft).flow

    def widen(self, draft: str, span: Span) -> Span:
        """Grow `span` to whole sentences, or in code to whole lines.

        A bare point takes the sentence that it ends or starts.
        """
        if self.is_code:
            end = draft.find("\n", max(span.start, span.end - 1))
            return Span(draft.rfind("\n", 0, span.start) + 1, len(draft) if end < 0 else end)
        core = span.strip(draft) if span.of(draft).strip() else Span(span.start - 1, span.end + 1)
        read = self.read(draft)
        near = (sentence for block in read.blocks_in(core) for sentence in read.sentences_of(block))
        hit = [sentence for sentence in near if sentence.overlaps(core)]
        return hull(hit) if hit else span

    def count_words(self, draft: str) -> int:
        """Count the words that a reader sees.

        Tags and commands are no words. Markdown's signs hardly count, and are not looked for.
        """
        if self.format in ("html", "latex"):
            read = self.read(draft)
            return sum(count_words(read.prose(passage.body).text) for passage in read.passages)
        return count_words(draft)

    def excerpt(self, draft: str, span: Span) -> Span:
        """Return what must be read to judge an edit.

        That is its blocks, and both signs of any pair in it.
        """
        read = self.read(draft)
        near = (block.span for block in read.blocks_in(Span(span.start - 1, span.end + 1)))
        within = hull([span, *near]).clip(Span(span.start - REACH, span.end + REACH))
        start, end = hull([within, *(pair.span for pair in read.pairs_in(span))])
        if self.format == "rst":  # where indents nest, the first line needs its own
            while draft[start - 1 : start] == " ":
                start -= 1
            return Span(start, end)
        return Span(min(span.start, Span(start, end).strip(draft).start), end)

    def conform(self, original: str, retyped: str) -> str:
        """Return `retyped` in the original's typography."""
        return retyped if self.is_code else conform(original, retyped)

    def markup(self, draft: str, within: Span) -> list[Span]:
        """Find what a prose edit must leave alone: code, addresses, tags and table rules."""
        if self.is_code:
            return []
        read = self.read(draft)
        found = [block.span for block in read.blocks_in(within) if not block.is_read]
        for mark in read.marks_in(within):
            if mark.kind in _HELD or (mark.reads == "\n" and mark.span.of(draft).startswith("<")):
                found.append(mark.span)
        for sign, pair in read.signs_in(within):
            if pair.kind in ("code", "block") or (pair.kind == "link" and len(sign.of(draft)) > 2):
                found.append(sign)
        return merge(found)


@lru_cache(maxsize=8)
def _remembered(form: Form, draft: str) -> Structure:
    return form.parse(draft)


def _reader(module: str) -> Callable[..., Structure]:
    """Import a format's reader when first needed, for most sessions need only one parser."""
    read: Callable[..., Structure] = import_module(f".formats.{module}", __package__).read
    return read


PROSE, PLAIN, WORD, CODE = map(Form, (DEFAULT_FORMAT, "text", "word", "code"))


def languages() -> dict[str, str]:
    """The format for source code in each language, by the language's name."""
    known = sorted(lexers.get_all_lexers(plugins=False), key=lambda lexer: lexer[0].lower())
    return {name: f"code:{aliases[0]}" for name, aliases, files, _ in known if aliases and files}


def format_named(given: str) -> str:
    """The format that a person means by its name, title or extension, or by a language's name."""
    name = given.strip().lower().removeprefix(".")
    for key, format in FORMATS.items():
        names = key, format.title.lower(), format.title.lower().split()[0]
        if key != "word" and (name in names or f".{name}" in format.suffixes):
            return key
    with suppress(ValueError):
        return f"code:{lexers.find_lexer_class_by_name(name.removeprefix('code:')).aliases[0]}"
    known = ", ".join(key for key in FORMATS if key != "word")
    raise InputError(f"There is no format {given!r}. Choose from {known}, or name a language.")


def checked_format(stored: str) -> str:
    """Check the format of a session from a file, which may have been altered."""
    return stored if stored in FORMATS else format_named(stored)


def format_of(file_name: str) -> str:
    """Tell a file's format by its extension. With none that is known, it is read as pasted text."""
    suffix = PurePath(file_name).suffix.lower()
    for key, format in FORMATS.items():
        if suffix in format.suffixes:
            return key
    if suffix[1:].isdigit():  # "chapter.1" is no manual page
        return DEFAULT_FORMAT
    find = lexers.find_lexer_class_for_filename
    lexer = find(file_name) or find(file_name.lower())
    return f"code:{lexer.aliases[0]}" if lexer and lexer.aliases else DEFAULT_FORMAT
