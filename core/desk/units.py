"""The one place where the editor's UTF-16 units and Stet's code points are converted.

Line ends need nothing: a draft's are LF, and the editor takes a stray CR for a character.
"""

import re
from bisect import bisect_left

from ..errors import InputError
from ..text.spans import Span
from .messages import Range

_WIDE = re.compile("[\U00010000-\U0010ffff]")


class Units:
    def __init__(self, text: str) -> None:
        self._size = len(text)
        #: Where each character of two units stands, by either count.
        self._points = [] if text.isascii() else [found.start() for found in _WIDE.finditer(text)]
        self._units = [at + rank for rank, at in enumerate(self._points)]

    def of(self, at: int) -> int:
        return at + bisect_left(self._points, at)

    def span(self, given: Range) -> Span:
        span = Span(self._point(given.start), self._point(given.end))
        if not span.start <= span.end <= self._size:
            raise InputError("That place is not in the text.")
        return span

    def _point(self, unit: int) -> int:
        before = bisect_left(self._units, unit)
        if before and self._units[before - 1] == unit - 1:
            raise InputError("That place is in the middle of a character.")
        return unit - before
