"""Source code: runs of lines. Pygments finds the comments, which are its only prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..spans import Span, hull
from ..structure import Block, Structure
from .builder import Builder, chunks, lines

_LEADER = re.compile(r"""\s*(?:[rbu]{0,2}(?:"{3}|'{3})|<!--|[/*#;%!'-]+|\(\*|\{-)?\s*""", re.I)
_TRAILER = re.compile(r"""(?:"{3}|'{3}|-->|\*+/|\*\)|-\})\Z""")
#: Code that was commented out, a directive to a tool, or an example in a docstring.
_NOT_WORDS = re.compile(
    r"[{}=<>|\\$]|\w\(|[;(\[]\Z|\A(?:[@:]|\.\.\.|\w+:\s*\S+\Z|import |from \S+ import)"
)
_QUOTED = re.compile(r"`+[^`]+`+|(?<!\w)'\w+'|\"\w+\"")


def read(text: str, language: str = "") -> Structure:
    """Read source code, of which only the comments are prose.

    `language` is one of Pygments' names. Without one, nothing is known to be a comment.
    """
    built = Builder(text)
    built.blocks += [Block("source", span, span) for span in chunks(text, Span(0, len(text)))]
    passages = []
    for run in _runs(text, _comments(text, language) if language else iter(())):
        passages.append(Block("source", hull(run), hull(run)))
        for line, following in pairwise(run):
            built.mark("sign", Span(line.end, following.start), " ")
        for line in run:
            for found in _QUOTED.finditer(text, *line):
                built.mark("code", Span(*found.span()))
    return built.finish(passages)


def _comments(text: str, language: str) -> Iterator[Span]:
    """Each line of a comment or docstring that is words, without its signs."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, String

    directives = Comment.Preproc, Comment.PreprocFile, Comment.Hashbang
    for at, kind, value in get_lexer_by_name(language).get_tokens_unprocessed(text + "\n"):
        # Lexers that delegate to another count from the start of the delegated part.
        placed = text.startswith(value.rstrip("\n"), at)
        lineage = kind.split()
        if placed and (Comment in lineage or String.Doc in lineage) and kind not in directives:
            for line in lines(text, Span(at, at + len(value))):
                words = _TRAILER.sub("", _LEADER.sub("", line.of(text), count=1))
                start = text.rindex(words, *line)
                if words.strip() and not _NOT_WORDS.search(_QUOTED.sub("x", words.strip())):
                    yield Span(start, start + len(words)).strip(text)


def _runs(text: str, found: Iterator[Span]) -> list[list[Span]]:
    """Group the neighbouring lines of each comment, which a sentence may run across."""
    runs: list[list[Span]] = []
    for line in found:
        between = text[runs[-1][-1].end : line.start] if runs else ""
        if between.count("\n") != 1 or not _LEADER.fullmatch(between):
            runs.append([])
        runs[-1].append(line)
    return runs
