"""The style sheets, which everyone who uses the library shares."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from ..editorial.sheets import DEFAULT_SHEET, Rule, Sheet
from ..errors import InputError
from ..text.words import slug, unwrap
from .store import Store

#: Seconds to wait for someone else's change to a sheet.
PATIENCE = 30


class Edited(NamedTuple):
    #: The rules that went, by request or to make way for a new one.
    removed: Sequence[Rule]
    #: Takes back this edit alone, whatever others have done to the sheet since.
    undo: Callable[[], object]


class Sheets:
    def __init__(self, database: Store) -> None:
        self._database, self._run = database, database.run

    def listed(self) -> dict[str, Sheet]:
        """Those on offer for a new session, by name."""
        own = self._run("SELECT name, sheet FROM sheets WHERE listed ORDER BY name")
        return {DEFAULT_SHEET: Sheet()} | {name: _parsed(sheet) for name, sheet in own}

    def removed(self) -> dict[str, Sheet]:
        rows = self._run("SELECT name, sheet FROM sheets WHERE NOT listed ORDER BY name")
        return {name: _parsed(sheet) for name, sheet in rows}

    def get(self, name: str) -> Sheet:
        rows = self._run("SELECT sheet FROM sheets WHERE name = ?", name)
        if not rows and name != DEFAULT_SHEET:
            known = ", ".join(self.listed())
            raise InputError(f"There is no style sheet {name!r}. Give a file, or one of: {known}.")
        return _parsed(rows[0][0]) if rows else Sheet()

    def add(self, sheet: Sheet) -> str:
        """Keep it beside the others, under a name and a title of its own. Returns the name."""
        with self._database.lock("sheets", PATIENCE):
            listed = self.listed()
            title = unused(sheet.title, {other.title.casefold() for other in listed.values()})
            name = unused_name(title, listed | self.removed())
            self._put(name, Sheet(title=title, rules=sheet.rules))
        return name

    def create(self, title: str, rules: Iterable[Rule] = ()) -> str:
        self._check_free(title)
        return self.add(Sheet(title=checked_title(title), rules=tuple(rules)))

    def adopt(self, sheet: Sheet) -> str:
        """The name of a sheet from outside. One that is here already is not added again."""
        for name, other in self.listed().items():
            if other.rules == sheet.rules and other.title.startswith(sheet.title):
                return name
        return self.add(sheet)

    def edit(self, name: str, add: Iterable[Rule] = (), remove: Iterable[Rule] = ()) -> Edited:
        """Change the sheet as it now is, so that two people's changes both last."""
        with self._database.lock("sheets", PATIENCE):
            before = self.get(name)
            self._put(name, after := before.without(remove).with_rules(add))
        old, new = set(before.rules), set(after.rules)
        removed = [rule for rule in before.rules if rule not in new]
        return Edited(removed, lambda: self.edit(name, add=removed, remove=new - old))

    def add_rules(self, name: str, rules: Iterable[Rule]) -> None:
        self.edit(name, add=rules)

    def rename(self, name: str, title: str) -> None:
        with self._database.lock("sheets", PATIENCE):
            self._check_free(title, name)
            self._put(name, Sheet(title=checked_title(title), rules=self.get(name).rules))

    def _check_free(self, title: str, name: str = "") -> None:
        others = (sheet.title.casefold() for key, sheet in self.listed().items() if key != name)
        if unwrap(title).casefold() in others:
            raise InputError(f"There is already a style sheet called {unwrap(title)}.")

    def remove(self, name: str) -> None:
        """Remove a sheet. Sessions that use it keep it, and `restore` brings it back."""
        if name == DEFAULT_SHEET:
            raise InputError("New sessions start with this sheet, so it stays. Remove its rules.")
        self._run("UPDATE sheets SET listed = FALSE WHERE name = ?", name)

    def restore(self, name: str) -> None:
        with self._database.lock("sheets", PATIENCE):
            sheet = self.get(name)
            taken = {s.title.casefold() for key, s in self.listed().items() if key != name}
            self._put(name, Sheet(title=unused(sheet.title, taken), rules=sheet.rules))
            self._run("UPDATE sheets SET listed = TRUE WHERE name = ?", name)

    def _put(self, name: str, sheet: Sheet) -> None:
        self._run(
            "INSERT INTO sheets (name, sheet) VALUES (?, ?) "
            "ON CONFLICT (name) DO UPDATE SET sheet = excluded.sheet",
            *(name, sheet.model_dump_json(exclude_defaults=True)),
        )


def checked_title(title: str) -> str:
    if not 0 < len(line := unwrap(title)) <= 100:
        raise InputError("Give it a title of up to 100 characters.")
    return line


def unused(title: str, taken: Container[str]) -> str:
    """The title, with a number if it is among those `taken`, which are in lower case."""
    numbered = (f"{title[:190]} ({n})" for n in count(2))
    return next(one for one in chain([title], numbered) if one.casefold() not in taken)


def unused_name(title: str, taken: Container[str]) -> str:
    stem = slug(title.lower())[:55].rstrip("-") or "untitled"
    return next(one for one in chain([stem], (f"{stem}-{n}" for n in count(2))) if one not in taken)


@lru_cache(maxsize=32)
def _parsed(stored: str) -> Sheet:
    return Sheet.model_validate_json(stored)
