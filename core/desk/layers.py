"""Sending a tab only what has changed in the layers over its text."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from ..runner.working import Working
from ..text.spans import Span
from ..text.touched import Touched
from ..views.layout import Item, Layout, edited, layout
from .cards import Mark
from .page import Layers
from .units import Units

#: States that are remembered, since an answer may be lost on its way.
REMEMBERED = 4
_FIELDS = {"blocks": ("kind", "level", "wrapped", "words"), "styles": ("kind", "reads", "target")}


class _State(NamedTuple):
    version: int
    layout: Layout
    marks: Mapping[str, Mapping[str, Mark]]
    #: The layout's items have no ids of their own.
    ids: dict[str, dict[Item, str]]


@dataclass
class Layering:
    #: By key, the oldest first.
    _states: dict[str, _State] = field(default_factory=dict)
    _numbers: "count[int]" = field(default_factory=count)

    def since(
        self, key: str | None, working: Working, marks: Mapping[str, Iterable[Mark]]
    ) -> Layers:
        log, old = working.log, self._states.get(key or "")
        if old and old.version > log.version:
            old = None
        touched = Touched(e.edits for e in working.since(old.version)) if old else Touched([])
        text, form = log.working.text, working.form
        page = edited(old.layout, touched, text, form) if old else layout(form.read(text), form)
        new = _State(
            log.version, page, {n: {m.id: m for m in some} for n, some in marks.items()}, {}
        )
        changes = {
            name: _changed(old.marks[name] if old else {}, some, touched)
            for name, some in new.marks.items()
        }
        for name, items in page._asdict().items():
            new.ids[name], drop, put = self._numbered(
                name, old.ids[name] if old else {}, items, touched
            )
            changes[name] = drop, put
        same = old and old.version == new.version and not any(map(any, changes.values()))
        fresh = str(key) if same else secrets.token_hex(4)
        others = [(k, s) for k, s in self._states.items() if k not in (key, fresh)]
        self._states = dict([*others[2 - REMEMBERED :], *([(str(key), old)] if old else [])])
        self._states[fresh] = new
        units = Units(text)
        sent = {
            name: {"drop": drop, "put": [_placed(mark, units) for mark in put]}
            for name, (drop, put) in changes.items()
        }
        return Layers.model_validate({"key": fresh, "since": key if old else None, **sent})

    def _numbered(
        self, name: str, old: Mapping[Item, str], items: Sequence[Item], touched: Touched
    ) -> tuple[dict[Item, str], list[str], list[Mark]]:
        """The items' ids, the old ids to drop, and the new items."""
        kept = {
            (start + by, end + by, what): id
            for (start, end, what), id in old.items()
            if (by := touched.shift(start, end)) is not None
        }
        ids, put = {}, []
        for item in dict.fromkeys(items):
            ids[item] = kept.get(item) or f"{next(self._numbers):x}"
            if item not in kept:
                fields = dict(zip(_FIELDS[name], item[2], strict=True))
                put.append(Mark(ids[item], Span(item[0], item[1]), fields))
        return ids, sorted(set(old.values()) - set(ids.values())), put


def _changed(
    old: Mapping[str, Mark], new: Mapping[str, Mark], touched: Touched
) -> tuple[list[str], list[Mark]]:
    def is_known(mark: Mark) -> bool:
        if (was := old.get(mark.id)) is None or was.fields != mark.fields:
            return False
        if was.span is None:
            return mark.span is None
        by = touched.shift(*was.span)
        return by is not None and was.span.shift(by) == mark.span

    return [id for id in old if id not in new], [m for m in new.values() if not is_known(m)]


def _placed(mark: Mark, units: Units) -> dict[str, Any]:
    start, end = map(units.of, mark.span) if mark.span else (None, None)
    return {"id": mark.id, "start": start, "end": end, **mark.fields}
