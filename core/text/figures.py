"""Numbers and dates in English prose, read for their values: "twelve" is 12."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from .spans import Span

Kind = Literal["money", "percent", "count", "ordinal", "year", "month", "day", "weekday"]
DATES: tuple[Kind, ...] = ("year", "month", "day", "weekday")


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + n * step for n, word in enumerate(words.split())}


_SMALL = _numbered(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    1,
) | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = _numbered("first second third fourth fifth sixth seventh eighth ninth tenth", 1)
_MONTHS = _numbered("jan feb mar apr may jun jul aug sep oct nov dec", 1)
_WEEKDAYS = _numbered("mon tue wed thu fri sat sun", 1)
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12, "k": 10**3, "m": 10**6, "b": 10**9, "bn": 10**9}
_CURRENCIES = {"dollar": "$", "pound": "£", "euro": "€"}
#: Words that bound or blur the number after them. Those in one group say the same.
QUALIFIERS = {
    "over": "over|more than|above|upwards of|in excess of",
    "under": "under|less than|fewer than|below",
    "at least": "at least|no (?:less|fewer) than",
    "at most": "at most|up to|no more than",
    "nearly": "nearly|almost",
    "about": "about|around|roughly|approximately|approx\\.|an estimated|circa",
}
#: How far a figure may be from one that it only approximates.
ROUGHLY = Decimal("0.1")

_WORD = "|".join(sorted(_SMALL, key=len, reverse=True))
_LARGE = "dozen|hundred|thousand|million|billion|trillion"
_MONTH = (
    r"(?:January|February|March|April|June|July|August|September|October|November|December"
    r"|(?<=\w )May|(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.?(?= \d))"
)
_FIGURE = re.compile(
    rf"(?<![\w.,:/])(?:(?P<month>{_MONTH})|(?P<weekday>(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)"
    rf"|(?i:(?P<ordinal>\d+(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})"
    rf"|(?P<sign>[$€£¥₹])?(?P<numeral>\d{{1,3}}(?:,\d{{3}}){{1,5}}(?:\.\d+)?|\d{{1,18}}(?:\.\d+)?"
    rf"|a(?= (?:{_LARGE}))|(?:{_WORD})(?:(?:-|(?<=ty) | (?:(?:{_LARGE}) )+(?:and )?)(?:{_WORD}))*)"
    rf"(?P<scale>(?: (?:{_LARGE}))+|bn|[kmb])?"
    r"(?P<unit> ?%| per ?cent| (?:dollar|pound|euro)s?)?))(?![\w/]|[.,:]\d)"
)
_QUALIFIED = re.compile(
    rf"\b(?:{'|'.join(f'({words})' for words in QUALIFIERS.values())}) \Z", re.I
)
_BESIDE_MONTH = re.compile(rf"{_MONTH} #|# (?:of )?{_MONTH}")


class Figure(NamedTuple):
    span: Span
    kind: Kind
    value: Decimal
    #: The digits or words alone, without a currency, a scale or a unit.
    numeral: Span
    scale: int = 1
    currency: str = ""
    #: A key of `QUALIFIERS`.
    qualifier: str = ""


def figures(text: str) -> Iterator[Figure]:
    """Find them in one line of prose. "One" alone is left out: mostly it is a pronoun."""
    for found in _FIGURE.finditer(text):
        span = Span(*found.span())
        around = f"{text[max(0, span.start - 14) : span.start]}#{text[span.end : span.end + 14]}"
        is_day = bool(_BESIDE_MONTH.search(around))
        if name := found["month"]:
            yield Figure(span, "month", Decimal(_MONTHS[name[:3].lower()]), span)
        elif name := found["weekday"]:
            yield Figure(span, "weekday", Decimal(_WEEKDAYS[name[:3].lower()]), span)
        elif name := found["ordinal"]:
            value = Decimal(_ORDINALS.get(name.lower()) or name[:-2])
            yield Figure(span, "day" if is_day else "ordinal", value, span)
        elif found[0].lower() != "one":
            yield _amount(found, is_day)


def _amount(found: re.Match[str], is_day: bool) -> Figure:
    numeral, scales = found["numeral"].lower(), (found["scale"] or "").lower().split()
    unit = (found["unit"] or "").lower().strip().removesuffix("s")
    currency, scale = found["sign"] or _CURRENCIES.get(unit, ""), 1
    for word in scales:
        scale *= _SCALES[word]
    in_digits = numeral[0].isdigit()
    value = Decimal(numeral.replace(",", "")) * scale if in_digits else _spelt(numeral, scales)
    kind: Kind = "money" if currency else "percent" if unit else "count"
    if kind == "count" and re.fullmatch(r"1[0-9]\d\d|20\d\d", found[0]):
        kind = "year"
    elif kind == "count" and is_day and value <= 31:
        kind = "day"
    before = _QUALIFIED.search(found.string[max(0, found.start() - 20) : found.start()])
    qualifier = list(QUALIFIERS)[(before.lastindex or 1) - 1] if before else ""
    return Figure(
        Span(*found.span()), kind, value, Span(*found.span("numeral")), scale, currency, qualifier
    )


def _spelt(numeral: str, scales: list[str]) -> Decimal:
    total = group = 0
    for word in [*re.findall(r"\w+", numeral), *scales]:
        if word not in _SCALES:
            group += 1 if word == "a" else _SMALL.get(word, 0)
        elif _SCALES[word] < 1000:
            group *= _SCALES[word]
        else:
            total, group = total + group * _SCALES[word], 0
    return Decimal(total + group)


def agree(one: Figure, other: Figure) -> bool:
    """Whether both could be true of one thing, allowing for rounding and "about" or "over"."""
    if one.value == other.value:
        return True
    if one.kind in DATES or one.kind == "ordinal":
        return False
    return _admits(one, other.value) or _admits(other, one.value)


def _admits(figure: Figure, value: Decimal) -> bool:
    gap = abs(figure.value - value)
    if figure.qualifier in ("over", "at least") and value > figure.value:
        return True
    if figure.qualifier in ("under", "at most") and value < figure.value:
        return True
    if figure.qualifier in ("about", "nearly") and gap <= value * ROUGHLY:
        return True
    # Its last digit that is not a zero says how far it was rounded. "Twenty" is not rounded.
    written = figure.value.normalize() if figure.value >= 100 else figure.value
    step = Decimal(10) ** int(written.as_tuple().exponent)
    return gap <= min(step / 2, value * ROUGHLY / 2)
