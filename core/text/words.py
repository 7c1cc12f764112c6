"""What counts as a word, and text that is safe to store."""

import re

import regex

# Scripts written without spaces are taken a character at a time.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+"
_WORD = r"{0}(?:(?:['’_]|(?<=\d)[.,](?=\d)){0})*"
_TOKEN = regex.compile(rf"(?V1)(?:{_WORD.format(_LETTERS)}|(?!\s)\X)\s*")
_COUNTED = regex.compile(rf"(?V1)[{_UNSPACED}]\p{{M}}*|[\p{{L}}\p{{N}}][^\s—{_UNSPACED}]*")
# Text in Latin letters needs no Unicode tables, and `re` reads it several times as fast.
_LATIN = "0-9A-Za-zÀ-ÖØ-öø-ɏ"
_NOT_LATIN = re.compile(rf"[^{_LATIN}\t\n\r -~\xa0£«°»‐-‧€]")
_LATIN_TOKEN = re.compile(rf"(?:{_WORD.format(f'[{_LATIN}]+')}|\S)\s*")
_LATIN_COUNTED = re.compile(rf"[{_LATIN}][^\s—]*")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
ADDRESS = re.compile(
    r"\b(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]'\"”’]|\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
)
#: Nobody wraps lines this long: a word processor saves text with a paragraph on each line.
LONG_LINE = 130
PARAGRAPH_BREAK = re.compile(rf"\n(?:[^\S\n]*\n|(?<=[^\n]{{{LONG_LINE}}}\n))\s*")


def tokens(text: str) -> list[str]:
    """Split text into words and marks, each with the space after it. They join to `text`."""
    found: list[str] = (_TOKEN if _NOT_LATIN.search(text) else _LATIN_TOKEN).findall(text)
    lead = len(text) - sum(map(len, found))
    return [text[:lead], *found] if lead else found


def count_words(text: str) -> int:
    return len((_COUNTED if _NOT_LATIN.search(text) else _LATIN_COUNTED).findall(text))


def unwrap(text: str) -> str:
    """Put text on one line, with single spaces."""
    return " ".join(text.split())


def shorten(text: str, length: int = 60) -> str:
    line = unwrap(text)
    return line if len(line) <= length else line[:length].rsplit(" ", 1)[0] + "…"


def word_set(listed: str) -> frozenset[str]:
    """The words of a list that is written with spaces between them."""
    return frozenset(listed.split())


def slug(name: str) -> str:
    """Its words with hyphens between them, as for a file's name. Vowel signs are part of words."""
    return "-".join(regex.findall(r"[\p{L}\p{M}\p{N}]+", name))[:60]


def storable(text: str) -> str:
    """Replace NULs and lone surrogates with U+FFFD, one for one.

    Databases refuse or mangle them.
    """
    return _UNSTORABLE.sub("\ufffd", text)


def printable(text: str) -> str:
    """Replace the control characters by which a text could command a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)
