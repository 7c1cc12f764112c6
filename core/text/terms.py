"""Text as the words that a search can find it by."""

import unicodedata

import regex

LONGEST_TERM = 40
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(
    rf"([[\p{{L}}\p{{N}}]&&[{_UNSPACED}]]+)|[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]+", regex.V1
)
_MARK = regex.compile(r"\p{M}+")
#: Letters that Unicode does not take apart, as they are typed without their strokes.
_STROKED = {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}


def folded(text: str) -> str:
    """Return the text without case or accents."""
    plain = _MARK.sub("", unicodedata.normalize("NFKD", text).casefold())
    for letter, typed in _STROKED.items():
        plain = plain.replace(letter, typed)
    return plain


def terms(text: str, *, inner: bool = False) -> list[str]:
    """Each once, without case or accents. A script with no spaces gives pairs of characters.

    With `inner`, every tail of a word counts too, so that any part of it can be found.
    """
    distinct = " ".join(dict.fromkeys(text.split()))
    plain = folded(distinct)
    found: dict[str, None] = {}
    for match in _WORD.finditer(plain):
        word, length = match[0], 2 if match[1] else LONGEST_TERM
        for start in range(len(word) if inner or match[1] else 1):
            found[word[start : start + length]] = None
    return list(found)
