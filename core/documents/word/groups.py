"""Which of a document's tracked elements make one change, such as a word typed over another."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from .ooxml import NOTE_REFERENCES, OBJECTS, Element, P, T, find, holds, parent, tag, tags
from .package import Package, note_key
from .source_map import Position
from .tracking import CHANGES
from .values import Mark

TRACKED = (*CHANGES, *tags("cellIns cellDel"))
_STARTS = tags("moveFromRangeStart moveToRangeStart")
_ENDS = tags("moveFromRangeEnd moveToRangeEnd")
_LEAVES = (T, *tags("delText tab br"), *NOTE_REFERENCES)


class Groups:
    """Numbers the runs of one author's tracked elements that have nothing untracked between."""

    def __init__(self, package: Package, where: dict[Element, Position]) -> None:
        self._where = where
        self.marks: list[list[Mark]] = []
        #: Where each begins, and the groups that each piece of text comes or goes with.
        self.starts: list[Position] = []
        self.owners: dict[Position, tuple[int, ...]] = {}
        #: Text and groups, in the order of the file.
        self._order: list[Position | int | None] = []
        self._leaders: list[int] = []
        self._open = False
        self._moves: dict[str, list[int]] = defaultdict(list)
        self._ranges: dict[str, list[Element]] = defaultdict(list)
        self._moving: dict[str | None, tuple[str, str]] = {}
        self._cited: dict[object, tuple[int, ...]] = {}
        if any(holds(root, *TRACKED) for root in package.stories().values()):
            self._read(package)

    def _read(self, package: Package) -> None:
        self._walk(package.body, ())
        for key, note in package.notes().items():
            self._order.append(None)
            self._open, first, cited = False, len(self.marks), self._cited.get(key, ())
            self._walk(note, cited)
            if cited:  # a note comes and goes with its mark
                self.join([*cited, *range(first, len(self.marks))])
        for name, groups in self._moves.items():
            self.join(groups)
            self.marks[groups[0]] += [Mark(self._where[e], "range") for e in self._ranges[name]]

    def _walk(self, element: Element, within: tuple[int, ...]) -> None:
        for child in element:
            if child.tag in TRACKED:
                self._walk(child, (*within, self._add(child, child)))
            elif child.tag in _LEAVES:
                self._leaf(child, within)
            elif child.tag in (*_STARTS, *_ENDS):
                self._range(child)
            elif child.tag == P:
                self._walk(child, within)
                if not self._own(child, "pPr/rPr") and not within:
                    self._open = False
            elif child.tag in tags("tr tc"):
                holder = "trPr" if child.tag == tag("tr") else "tcPr"
                self._walk(child, (*within, *self._own(child, holder)))
            elif child.tag not in tags("pPr trPr tcPr mc:Fallback"):
                self._open &= bool(within) or child.tag not in OBJECTS
                self._walk(child, within)

    def _own(self, element: Element, path: str) -> list[int]:
        """Add the changes to a paragraph's mark, a row or a cell, and return their groups."""
        holder = find(element, path)
        found = () if holder is None else holder.iterchildren(*TRACKED)
        return [self._add(change, element) for change in found]

    def _add(self, change: Element, changed: Element) -> int:
        author, date = (change.get(tag(name), "") for name in ("author", "date"))
        kind = str(change.tag).rpartition("}")[2]
        last = self.marks[-1][-1] if self._open else None
        if not last or (last.author, last.kind[:4] == "move") != (author, kind[:4] == "move"):
            self._leaders.append(len(self.marks))
            self.marks.append([])
            ending = [*changed.iter(tag("*"))][-1] if changed.tag == P else changed
            self.starts.append(self._where[ending]._replace(element=self._where[ending][1] + 1))
        group, self._open = len(self.marks) - 1, True
        shows = changed.tag != P and holds(changed, *OBJECTS)
        self.marks[group].append(Mark(self._where[change], kind, author, date, shows))
        self._order.append(group)
        for name, side in self._moving.values():
            if side.startswith(str(change.tag)):
                self._moves[name].append(group)
        if kind[:4] == "move" and parent(change).tag == tag("rPr") and last is None:
            self._moves[self._range_in(changed)].append(group)
        return group

    def _range_in(self, paragraph: Element) -> str:
        """Name the move that begins in a paragraph. Some programs end its range before the mark."""
        starts = (start.get(tag("name"), "") for start in paragraph.iter(*_STARTS))
        return next(starts, str(self._where[paragraph]))

    def _leaf(self, leaf: Element, within: tuple[int, ...]) -> None:
        self._order.append(self._where[leaf])
        self.owners[self._where[leaf]] = within
        self._open &= bool(within)
        if leaf.tag in NOTE_REFERENCES:
            self._cited[note_key(leaf)] = within

    def _range(self, marker: Element) -> None:
        key = marker.get(tag("id"))
        if marker.tag in _STARTS:
            self._moving[key] = marker.get(tag("name"), ""), str(marker.tag)
        if key in self._moving:
            self._ranges[self._moving[key][0]].append(marker)
        if marker.tag in _ENDS:
            self._moving.pop(key, None)

    def following(self, anchors: Container[Position]) -> dict[Position | None, list[int]]:
        """List the groups after each anchor, and under None those before the first."""
        found: dict[Position | None, list[int]] = defaultdict(list)
        groups = found[None]
        for entry in self._order:
            if isinstance(entry, int):
                groups.append(entry)
            elif entry is None:
                groups = []
            elif entry in anchors:
                groups = found[entry]
        return found

    def join(self, groups: Iterable[int]) -> None:
        """Join groups that can only be decided together."""
        leaders = set(map(self._leader, groups))
        first = min(leaders)
        for leader in leaders:
            self._leaders[leader] = first

    def _leader(self, group: int) -> int:
        while self._leaders[group] != group:
            self._leaders[group] = self._leaders[self._leaders[group]]
            group = self._leaders[group]
        return group

    def joined(self) -> Iterator[list[int]]:
        members: dict[int, list[int]] = defaultdict(list)
        for group in range(len(self.marks)):
            members[self._leader(group)].append(group)
        return iter(members.values())
