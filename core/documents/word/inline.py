"""Markdown within one paragraph, as characters that each know their offset in the draft."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .literals import SHOW
from .outline import NOTE_MARK, PLAIN, Look

LABEL = re.compile(r"\[\^([^\[\]\s]+)\]")
_LINK_END = re.compile(r"""\](?:\((?:"[^"]*"|[^()]|\([^()]*\))*\)|\[(?!\^)[^\[\]]*\])?|>""")
_WRAP = 45, 125


def note_mark(state: StateInline, silent: bool) -> bool:
    """An inline rule for `[^label]`, where the label is one of `env["notes"]`."""
    found = LABEL.match(state.src, state.pos, state.posMax)
    if not found or found[1] not in state.env["notes"]:
        return False
    if not silent:
        state.push("note", "", 0).content = found[1]
    state.pos = found.end()
    return True


def stretches(
    source: str, tokens: Sequence[Token], *, join_wraps: bool
) -> Iterator[tuple[str, Look, int]]:
    """Each stretch of text, with its look and its offset in `source`.

    The parser keeps no offsets, so they are found by following its tokens through the source.
    """
    looks, at = [PLAIN], 0
    longest = max(map(len, source.split("\n")))
    for token in tokens:
        look = looks[-1]
        if token.type in ("text", "code_inline"):
            at = max(at, source.find(token.content, at, at + len(token.content) + 8))
            yield token.content, look._replace(code=token.type != "text"), at
            at += len(token.content) + len(token.markup) * (token.type != "text")
        elif token.type == "text_special":
            yield token.content, look, at
            at += len(token.markup)
        elif token.type == "note":
            yield NOTE_MARK, Look(note=token.content), at
            at += len(token.content) + len("[^]")
        elif token.type in ("softbreak", "hardbreak"):
            at = max(at, source.find("\n", at))
            joined = join_wraps and token.type == "softbreak" and _is_wrap(source, at, longest)
            yield " " if joined else "\n", look, at
            at += 1
            while source[at : at + 1] in (" ", "\t"):
                at += 1
        elif token.type == "image":
            address = str(token.attrs["src"])
            yield token.content or address, look._replace(link=address), at + len("![")
            at = _past_link(source, at + len("![") + len(token.content))
        elif token.nesting > 0:
            looks.append(_within(token, look))
            at += 1 if token.type == "link_open" else len(token.markup)
        else:
            looks.pop()
            at = _past_link(source, at) if token.type == "link_close" else at + len(token.markup)


def _within(token: Token, look: Look) -> Look:
    if token.type == "link_open":
        return look._replace(link=str(token.attrs["href"]).translate(SHOW))
    return look._replace(bold=True) if token.type == "strong_open" else look._replace(italic=True)


def _past_link(source: str, at: int) -> int:
    found = _LINK_END.match(source, at)
    return found.end() if found else at


def _is_wrap(source: str, at: int, longest: int) -> bool:
    """Verse and addresses keep their lines, and so does text typed a paragraph to a line.

    Judged by the longest line, so that an edit which shortens one line changes nothing.
    """
    if longest > _WRAP[1]:
        return source[at - 1 : at] not in '.!?"”。'
    return longest >= _WRAP[0]
