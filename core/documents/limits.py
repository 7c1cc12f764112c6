"""How large a file and its text may be."""

from ..errors import InputError
from ..text.words import count_words, storable

MOST_BYTES = 50_000_000
MOST_CHARACTERS = 8_000_000
MOST_WORDS = 1_000_000


def checked(text: str) -> str:
    """Return the text fit to store, or raise `InputError` if it is too long."""
    if len(text) > MOST_CHARACTERS or (len(text) > MOST_WORDS and count_words(text) > MOST_WORDS):
        raise InputError(
            f"The text is over the limit of {MOST_WORDS:,} words or {MOST_CHARACTERS:,} "
            "characters. Split it into parts."
        )
    return storable(text)
