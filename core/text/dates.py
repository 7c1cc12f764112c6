"""Dates as English prose writes them."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from .spans import Span

# Not from `calendar`, whose names follow the machine's locale.
MONTHS = re.findall(
    r"\w+", "January February March April May June July August September October November December"
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_MONTH = (
    rf"(?P<month>(?:{'|'.join(MONTHS)})\b"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b(?:\.(?= \d))?)"
)
_DAY = r"(?P<day>[0-3]?\d)(?P<th>st|nd|rd|th)?\b"
_YEAR = r"(?:,? (?P<year>[12]\d{3})\b)?"
_ALONE = r"(?<![\w.,:/$£€–-])"
_PATTERNS = {
    "dmy": re.compile(rf"{_ALONE}(?:(?P<the>the) (?=\w+ of))?{_DAY} (?P<of>of )?{_MONTH}{_YEAR}"),
    "mdy": re.compile(rf"\b{_MONTH} {_DAY}(?![.,:]\d| ?%){_YEAR}"),
    "iso": re.compile(rf"{_ALONE}(?P<year>[12]\d{{3}})-(?P<month>\d\d)-(?P<day>\d\d)(?![\w/-])"),
    "figures": re.compile(rf"{_ALONE}(?P<day>\d\d?)/(?P<month>\d\d?)/(?P<year>[12]\d{{3}})\b"),
}


class Written(NamedTuple):
    span: Span
    #: "dmy", "mdy", either with "-th", "iso", "of" (the 5th of March) or "figures" (5/3/2026).
    style: str
    day: int
    month: int
    year: int | None
    #: Whether day and month could be the other way round.
    unclear: bool = False

    def as_style(self, style: str) -> str | None:
        """Write the date in that style. None if that would take a guess."""
        day = f"{self.day}{_ordinal(self.day)}" if style.endswith("-th") else str(self.day)
        month = MONTHS[self.month - 1]
        if self.unclear:
            return None
        if style.startswith("dmy"):
            return f"{day} {month} {self.year}" if self.year else f"{day} {month}"
        if style.startswith("mdy"):
            return f"{month} {day}, {self.year}" if self.year else f"{month} {day}"
        return (
            f"{self.year}-{self.month:02}-{self.day:02}" if self.year and style == "iso" else None
        )

    @property
    def weekday(self) -> str | None:
        """Britain and America changed their calendar in 1752."""
        if self.unclear or not self.year or self.year <= 1752:
            return None
        return WEEKDAYS[date(self.year, self.month, self.day).weekday()]


def dates(text: str) -> list[Written]:
    found: list[Written] = []
    for written in sorted(_all(text)):
        if not found or found[-1].span.end <= written.span.start:
            found.append(written)
    return found


def _all(text: str) -> Iterator[Written]:
    for style, pattern in _PATTERNS.items():
        for match in pattern.finditer(text):
            parts = match.groupdict()
            day, month = int(parts["day"]), _month(parts["month"])
            if style == "figures" and month > 12:
                day, month = month, day
            year = int(parts["year"]) if parts["year"] else None
            try:
                date(year or 2000, month, day)
            except ValueError:
                continue
            named = "of" if parts.get("of") else f"{style}-th" if parts.get("th") else style
            unclear = style == "figures" and day <= 12 and day != month
            yield Written(Span(*match.span()), named, day, month, year, unclear)


def _month(written: str) -> int:
    if written.isdigit():
        return int(written)
    return [month[:3] for month in MONTHS].index(written[:3]) + 1


def _ordinal(day: int) -> str:
    return "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
