"""Whole numbers to one hundred, in words and in figures."""

import re

_SMALL: list[str] = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
#: A number below a hundred, in words.
IN_WORDS = (
    rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL[::-1])})\b"
)


def in_words(number: int) -> str:
    if number == 100:
        return "one hundred"
    if number < 20:
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


_VALUES = {in_words(number).replace("-", " "): number for number in range(101)}


def value_of(written: str) -> int | None:
    """Read a number in figures, or in words up to one hundred."""
    if written.isdecimal() and len(written) < 10:
        return int(written)
    return _VALUES.get(written.lower().replace("-", " "))
