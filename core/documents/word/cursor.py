"""The point where new runs go, and getting it into and out of links and fields."""

from collections.abc import Callable

from .ooxml import Element, P, above, find, make, parent, remove, tag, tags
from .runs import fields, lift

_LINKS = tags("hyperlink fldSimple")
_WRAPPERS = (*_LINKS, *tags("sdtContent smartTag customXml"))


class Cursor:
    def __init__(self, place: Callable[[Element], None], link: str, *, replacing: bool) -> None:
        """Start at a place in a paragraph. `link` is the address of the text beside it.

        Text that is `replacing` part of a content control or cross-reference stays inside it.
        """
        self._marker = make("cursor")
        place(self._marker)
        self._link, self._replacing = link, replacing
        if not link:
            self._step_out()

    def enter(self, link: str, hyperlink: Callable[[str], Element]) -> None:
        """Make the text that is added from here on link to this address, or to none."""
        if link == self._link:
            return
        self._replacing = False
        self._step_out()
        while (holder := above(self._marker, P, *_LINKS)) is not None and holder.tag != P:
            lift(self._marker)
        if link:
            self.add(holder := hyperlink(link))
            holder.append(self._marker)
        self._link = link

    def add(self, element: Element) -> None:
        self._marker.addprevious(element)

    def close(self) -> None:
        remove(self._marker)

    def _step_out(self) -> None:
        """Move out of a field at its edge, where Word's next update would erase new text."""
        while not self._replacing and (self._leave_field() or self._leave_wrapper()):
            pass

    def _leave_field(self) -> bool:
        before, after = self._marker.getprevious(), self._marker.getnext()
        if after is not None and _field_step(after) == "end":
            after.addnext(self._marker)
            return True
        paragraph = above(self._marker, P)
        if paragraph is not None and _field_step(before) == "separate":
            for field in fields(paragraph):
                if before in field:
                    field[0].addprevious(self._marker)
                    return True
        return False

    def _leave_wrapper(self) -> bool:
        holder = parent(self._marker)
        if holder.tag not in _WRAPPERS:
            return False
        whole = parent(holder) if holder.tag == tag("sdtContent") else holder
        if self._marker.getnext() is None:
            whole.addnext(self._marker)
        elif self._marker.getprevious() is None:
            whole.addprevious(self._marker)
        return parent(self._marker) is not holder


def _field_step(run: Element | None) -> str | None:
    mark = find(run, "fldChar")
    return None if mark is None else mark.get(tag("fldCharType"))
