"""Keeping colleagues' undecided changes through ours.

While ours are written the document must read as the draft does, with theirs made. So theirs are
set aside, each leaving a token that travels with the text around it, and are then put back.
"""

from copy import deepcopy

from .ooxml import Element, P, R, find, holds, make, next_block, parent, remove, tag, tags
from .package import Package
from .runs import lift, split_paragraph
from .tracking import CHANGES, GONE, INSIDE, RECORDS, THEIRS, TOKEN

_KEY = tag("key")


class Parking:
    def __init__(self, package: Package) -> None:
        self._stories = list(package.stories().values())
        self._held: list[list[Element]] = []
        for root in self._stories:
            changes = list(root.iter(*CHANGES))
            for element in root.iter(*CHANGES, *RECORDS, *tags("cellDel cellIns")):
                element.set(THEIRS, "")
            inline = [c for c in changes if not str(parent(c).tag).endswith("Pr")]
            for change in inline:
                if change.tag in GONE or not len(change):
                    parent(change).replace(change, self._token(change))
            for change in reversed(list(root.iter(*CHANGES))):
                if not str(parent(change).tag).endswith("Pr"):
                    self._unwrap(change)
            for paragraph in list(root.iter(P)):
                self._join(paragraph)

    def _hold(self, *elements: Element) -> int:
        self._held.append(list(elements))
        return len(self._held) - 1

    def _token(self, *elements: Element) -> Element:
        return make("token", key=self._hold(*elements))

    def _unwrap(self, insertion: Element) -> None:
        key = self._hold(insertion)
        for child in list(insertion):
            if isinstance(child.tag, str):
                child.set(INSIDE, f"{key} {child.get(INSIDE, '')}")
            insertion.addprevious(child)
        remove(insertion)

    def _join(self, paragraph: Element) -> None:
        """Run a paragraph whose mark is deleted on into the next, unless it is a blank line."""
        marks, following = find(paragraph, "pPr/rPr"), next_block(paragraph)
        if marks is None or following is None or following.tag != P:
            return
        if holds(marks, *GONE) and holds(paragraph, R):
            between = []
            while (sibling := paragraph.getnext()) is not following and sibling is not None:
                between.append(sibling)
                remove(sibling)
            content = [child for child in paragraph if child.tag != tag("pPr")]
            at = int(find(following, "pPr") is not None)
            following[at:at] = [*content, self._token(paragraph, *between)]
            remove(paragraph)

    def restore(self) -> None:
        for root in self._stories:
            for token in list(root.iter(TOKEN)):
                if self._held[int(token.get(_KEY, ""))][0].tag == P:
                    self._divide(token)
            self._wrap([e for e in root.iter() if e.get(INSIDE) is not None])
            while (gone := list(root.iter(TOKEN))) != []:  # one deletion may hold another
                for token in gone:
                    parent(token).replace(token, deepcopy(self._held[int(token.get(_KEY, ""))][0]))

    def _divide(self, token: Element) -> None:
        shell, *between = map(deepcopy, self._held[int(token.get(_KEY, ""))])
        head = split_paragraph(token)
        shell.extend([child for child in head if child.tag != tag("pPr")])
        parent(head).replace(head, shell)
        for element in reversed(between):
            shell.addnext(element)

    def _wrap(self, elements: list[Element]) -> None:
        """Put their insertions back around their text, with any deletion of ours inside."""
        keys: dict[Element, str] = {}
        for element in elements:
            wanted, ours = element.attrib.pop(INSIDE, "").split(), parent(element)
            if ours.tag in GONE:
                if len(ours) > 1:
                    lift(element)
                    element.addprevious(ours := ours.makeelement(ours.tag, ours.attrib))
                    ours.append(element)
                element = ours
            for key in wanted:
                wrapper = element.getprevious()
                if wrapper is None or keys.get(wrapper) != key:
                    element.addprevious(wrapper := deepcopy(self._held[int(key)][0]))
                    keys[wrapper] = key
                wrapper.append(element)
