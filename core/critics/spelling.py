"""Notes on single words: misspellings, missing capitals and another dialect's spellings."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ..text.harper import is_common_word, is_spelt_in
from ..text.spans import Span
from ..text.spelling import Respelling, in_dialect, respellings
from ..text.structure import OBJECT, composed
from ..text.usage import zipf
from .reading import Reading

#: A word in plain letters. One with a digit, an accent or a capital inside it is somebody's name
#: for something, and one that touches code or math is part of that.
_WORD = re.compile(rf"(?<![\w{OBJECT}])(?<!\w['’])[A-Za-z][a-z]+(?![\w{OBJECT}]|['’](?!s\b))")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?]\s)\W*\Z")
_NO_APOSTROPHE = re.compile(
    r"((?:do|does|did|is|was|are|were|could|should|would|has|have|had)n)(t)"
    r"|(they|you)(re|ve|ll)|(that|there)(s)"
)


class Slip(NamedTuple):
    span: Span
    comment: str
    #: The likeliest first.
    fixes: tuple[str, ...]
    #: Whether the first is nearly certain.
    clear: bool = True


def is_in_code(text: str, word: Span) -> bool:
    """Whether it is part of a file name, path, option, handle or call that is not marked as one."""
    before, after = text[max(0, word.start - 3) : word.start], text[word.end : word.end + 2]
    return bool(re.search(r"(?:[/\\@#$&=`<%]|\w[._]|::|(?:\A|[\s\[])--?)\Z", before)) or bool(
        re.match(r"[/\\=(`>]|[._]\w|::", after)
    )


class Speller:
    """Reads the given stretches of one draft. Their words are looked up together, once."""

    def __init__(self, reading: Reading, texts: Iterable[str]) -> None:
        self._reading = reading
        self._wrong = respellings(word.lower() for text in texts for word in _WORD.findall(text))
        self._own = {composed(word) for word in reading.dictionary}

    def slips(self, text: str, *, guessing: bool) -> Iterator[Slip]:
        """Find the misspelt words.

        Without `guessing`, a word that is on no list of misspellings is left alone.
        """
        for found in _WORD.finditer(text):
            word, span = found[0], Span(*found.span())
            slip = self._slip(word, span, guessing)
            if slip and word.lower() not in self._own and not is_in_code(text, span):
                if word.islower():
                    yield slip
                elif _OPENS_SENTENCE.search(text[: span.start][-8:]) and self._is_no_name(word):
                    yield slip._replace(fixes=tuple(fix.capitalize() for fix in slip.fixes))

    def _slip(self, word: str, span: Span, guessing: bool) -> Slip | None:
        lower, dialect = word.lower(), self._reading.dialect
        if (meant := self._wrong.get(lower)) and (
            meant.listed or self._is_a_guess(word, meant, guessing)
        ):
            return Slip(span, f"“{word}” is not in the dictionary.", meant.words, meant.clear)
        if short := _NO_APOSTROPHE.fullmatch(lower):
            fix = self._apostrophe.join(filter(None, short.groups()))
            return Slip(span, f"“{word}” lacks its apostrophe.", (fix,))
        if word.islower() and _is_a_proper_name(word) and self._reading.uses[word] <= 2:
            return Slip(span, f"“{word.title()}” takes a capital.", (word.title(),))
        # A style sheet's dialect is the house style critic's to hold, and to cite.
        ours = dialect != "auto" and not self._reading.sheet.setting("dialect")
        if ours and (twin := in_dialect(lower, dialect)):
            return Slip(span, f"“{word}” is not the {dialect.capitalize()} spelling.", (twin,))
        return None

    def _is_a_guess(self, word: str, meant: Respelling, guessing: bool) -> bool:
        """Whether a misspelling that is on no list is worth a note.

        A word that the draft uses twice, or that a source uses, is meant.
        """
        # A model reads the sentence, so its fix is better than an unsure one that would hide it.
        wanted = self._reading.chat is None or (
            meant.clear and OSA.distance(word.lower(), meant.words[0]) == 1
        )
        # With a capital it is likelier a name, unless it has just the letters of a common word.
        plain = word.islower() or (len(word) > 5 and set(word.lower()) == set(meant.words[0]))
        return guessing and wanted and plain and self._reading.uses[word.lower()] <= word.islower()

    def _is_no_name(self, word: str) -> bool:
        """Whether a word that opens a sentence has its capital for that reason alone."""
        named = re.search(rf"[a-z,] {word}\b", self._reading.draft)
        slight = word.lower() in self._wrong and len(word) < 5
        return (
            not named
            and not slight
            and (word.lower() not in self._wrong or not is_spelt_in("american", word))
        )

    @cached_property
    def _apostrophe(self) -> str:
        return "’" if "’" in self._reading.draft else "'"


@lru_cache(maxsize=65_536)
def _is_a_proper_name(word: str) -> bool:
    """Whether it is a well-known name, such as "france", that is no word without its capital."""
    known = len(word) > 4 and 4.4 <= zipf(word) < 5.6
    return known and not is_common_word(word) and is_spelt_in("american", word.title())
