"""Lists: the numbers that Word shows, and definitions for new lists."""

from typing import NamedTuple

from .ooxml import Element, find, integer, make, put, tag, tags, value
from .package import Package
from .styles import Styles

LEVELS = 9
#: In twentieths of a point, for each level.
INDENT = 720


class Item(NamedTuple):
    list_id: str
    level: int
    #: None for a bullet.
    number: int | None


class Counter:
    """Numbers list items. It needs the paragraphs in reading order."""

    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        self._counts: dict[str, dict[int, int]] = {}
        self._levels: dict[tuple[str, int], tuple[str, int]] = {}
        root = package.part("numbering")
        if root is None:
            return
        shared = {d.get(tag("abstractNumId")): d for d in root.iterchildren(tag("abstractNum"))}
        for entry in root.iterchildren(tag("num")):
            key = entry.get(tag("numId"), "")
            definition = shared.get(value(entry, "abstractNumId"), entry)
            for level in [*definition.iter(tag("lvl")), *entry.iter(tag("lvl"))]:
                form = value(level, "numFmt") or "decimal", integer(value(level, "start"), 1)
                self._levels[key, integer(level.get(tag("ilvl")))] = form
            for override in entry.iter(tag("lvlOverride")):
                at = key, integer(override.get(tag("ilvl")))
                if at in self._levels and find(override, "startOverride") is not None:
                    start = integer(value(override, "startOverride"))
                    self._levels[at] = self._levels[at][0], start

    def count(self, paragraph: Element) -> Item | None:
        key = self._styles.setting(paragraph, "numPr/numId")
        if key is None or key == "0":
            return None
        level = integer(self._styles.setting(paragraph, "numPr/ilvl"))
        form, start = self._levels.get((key, level), ("bullet", 1))
        if form == "none":
            return None
        counts = {at: n for at, n in self._counts.get(key, {}).items() if at <= level}
        counts[level] = counts.get(level, max(start, 0) - 1) + 1
        self._counts[key] = counts
        return Item(key, level, None if form == "bullet" else counts[level])


def add_list(package: Package, start: int | None) -> int:
    """Add a list, numbered from `start` or with bullets, and return its id."""
    root = package.ensure("numbering")
    ids = (entry.get(tag("numId")) or entry.get(tag("abstractNumId")) for entry in root)
    key = max(map(integer, ids), default=0) + 1
    levels = (
        make(
            "lvl",
            make("start", val=1 if start is None else start),
            make("numFmt", val="bullet" if start is None else "decimal"),
            make("lvlText", val="•◦▪"[level % 3] if start is None else f"%{level + 1}."),
            make("pPr", make("ind", left=INDENT * (level + 1), hanging=INDENT // 2)),
            ilvl=level,
        )
        for level in range(LEVELS)
    )
    definitions = tags("numPicBullet abstractNum")
    put(root, make("abstractNum", *levels, abstractNumId=key), after=definitions)
    entry = make("num", make("abstractNumId", val=key), numId=key)
    put(root, entry, after=(*definitions, tag("num")))
    return key
