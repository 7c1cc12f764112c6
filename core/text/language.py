"""Which language a text is in."""

from functools import cache
from typing import Any

from .words import ADDRESS, count_words, word_set

SURE = 0.6
#: Words that no neighbouring language has. Most English is known by them, which is far quicker.
_ENGLISH = word_set("and from have his it not she that the they this were which with would you")


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # slow, and often not needed

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def language(text: str) -> str | None:
    """An ISO 639 code, or None when the text is too short or too mixed to tell."""
    prose = ADDRESS.sub(" ", text[:2000])
    if count_words(prose) < 3:
        return None
    code, chance = _identifier().classify(prose)
    if chance < SURE:
        return None
    return "en" if code == "pcm" else str(code)  # faulty English is often taken for Pidgin


def is_english(text: str, otherwise: bool = True) -> bool:
    """Whether text is English.

    `otherwise` answers if it is in Latin letters and too short to tell.
    """
    words = text[:2000].lower().split()
    if sum(word in _ENGLISH for word in words) >= max(2, len(words) / 10):
        return True
    if code := language(text):
        return code == "en"
    letters = [c for c in text[:2000] if c.isalpha()]
    return otherwise and sum(c.isascii() for c in letters) >= 0.8 * len(letters)
