"""Which comment answers which, and which are resolved. Word keeps that in a part of its own."""

from itertools import count

from lxml import etree

from .ooxml import NAMESPACES, Element, P, make, tag
from .package import WORD_TYPE, Package

KIND = "commentsExtended"
_RELATIONSHIP = f"http://schemas.microsoft.com/office/2011/relationships/{KIND}"
_ID, _OWN, _PARENT = tag("w14:paraId"), tag("w15:paraId"), tag("w15:paraIdParent")
_DONE = tag("w15:done")


class Threads:
    """The commentsExtended part, which names a comment by the id of its last paragraph."""

    def __init__(self, package: Package) -> None:
        self._package = package
        root, comments = package.part(KIND), package.part("comments")
        self._entries = {entry.get(_OWN, "").upper(): entry for entry in _children(root)}
        self._comments = {
            paragraph.get(_ID, "").upper(): comment
            for comment in _children(comments)
            for paragraph in comment.iter(P)
            if paragraph.get(_ID)
        }
        self._fresh = (
            name
            for taken in [{e.get(_ID) for s in package.stories().values() for e in s.iter(P)}]
            for name in map("{:08X}".format, count(0x57E70001))
            if name not in taken and name not in self._comments
        )

    def _entry(self, comment: Element) -> Element | None:
        names = (paragraph.get(_ID, "").upper() for paragraph in comment.iter(P))
        return next((self._entries[name] for name in names if name in self._entries), None)

    def first_of(self, comment: Element) -> Element:
        """The comment that began its thread."""
        passed = []
        while comment not in passed and (entry := self._entry(comment)) is not None:
            passed.append(comment)
            comment = self._comments.get(entry.get(_PARENT, "").upper(), comment)
        return passed[0] if passed and comment is not passed[-1] and comment in passed else comment

    def is_resolved(self, comment: Element) -> bool:
        entry = self._entry(comment)
        return entry is not None and entry.get(_DONE) in ("1", "true", "on")

    def join(self, reply: Element, first: Element) -> None:
        if self.first_of(reply) is not first:
            name = self._ensure(first).get(_OWN, "")
            self._ensure(reply).set(_PARENT, name)

    def resolve(self, comment: Element, resolved: bool) -> None:
        if self.is_resolved(comment) != resolved:
            self._ensure(comment).set(_DONE, str(int(resolved)))

    def _ensure(self, comment: Element) -> Element:
        if (entry := self._entry(comment)) is not None:
            return entry
        if comment.find(P) is None:
            comment.append(make("p"))
        last = comment.findall(P)[-1]
        name = last.get(_ID) or next(self._fresh)
        _declare_w14(self._package.ensure("comments"))
        last.set(_ID, name)
        root = self._package.part(KIND)
        if root is None:
            root = etree.Element(tag("w15:commentsEx"), nsmap={"w15": NAMESPACES["w15"]})
            self._package.attach_beside(root, KIND, _RELATIONSHIP, WORD_TYPE.format(KIND))
        entry = etree.SubElement(root, tag("w15:commentEx"), {_OWN: name, _DONE: "0"})
        self._entries[name.upper()], self._comments[name.upper()] = entry, comment
        return entry


def _children(root: Element | None) -> list[Element]:
    return [] if root is None else list(root.iterchildren("*"))


def _declare_w14(root: Element) -> None:
    """Declare the w14 prefix as ignorable, so that a Word from before 2010 opens the file."""
    ignorable = root.get(tag("mc:Ignorable"), "").split()
    if "w14" not in ignorable:
        needed = {prefix: NAMESPACES[prefix] for prefix in ("mc", "w14")}
        kept = [prefix for prefix in (*root.nsmap, *needed) if prefix]
        etree.cleanup_namespaces(root, top_nsmap=needed, keep_ns_prefixes=kept)
        root.set(tag("mc:Ignorable"), " ".join([*ignorable, "w14"]))
