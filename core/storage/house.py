"""What a house keeps between pieces: rubrics, style sheets, lessons and dictionary."""

from collections import Counter
from typing import NamedTuple

from ..editorial.rubrics import DEFAULT_RUBRIC, Rubric, parse_rubric, presets
from ..editorial.sheets import Sheet
from ..editorial.values import fingerprint
from ..errors import InputError
from ..text.words import slug, storable, unwrap
from .sheets import PATIENCE, Sheets, checked_title, unused, unused_name
from .store import Store

LONGEST_RUBRIC = 100_000
LONGEST_LESSON = 300


class Lesson(NamedTuple):
    id: int
    text: str


class House:
    def __init__(self, database: Store) -> None:
        self._database, self._run = database, database.run
        self.sheets = Sheets(database)

    def sheet(self, name: str) -> Sheet:
        return self.sheets.get(name)

    def rubrics(self) -> dict[str, Rubric]:
        """Those on offer for a new session, by name."""
        own = self._run("SELECT name, source FROM rubrics WHERE listed ORDER BY name")
        return {name: parse_rubric(source) for name, source in [*presets().items(), *own]}

    def rubric_titles(self) -> dict[str, str]:
        """Return, by name, a title for each rubric that no other has."""
        titles = {name: rubric.title for name, rubric in self.rubrics().items()}
        counts = Counter(titles.values())
        return {name: t if counts[t] == 1 else f"{t} ({name})" for name, t in titles.items()}

    def removed_rubrics(self) -> dict[str, Rubric]:
        rows = self._run("SELECT name, source FROM rubrics WHERE NOT listed ORDER BY name")
        return {name: parse_rubric(source) for name, source in rows}

    def rubric(self, name: str) -> Rubric:
        return parse_rubric(self.rubric_source(name))

    def rubric_source(self, name: str) -> str:
        rows = self._run("SELECT source FROM rubrics WHERE name = ?", name)
        if not rows and name not in presets():
            raise InputError(
                f"There is no rubric {name!r}. Choose from: {', '.join(self.rubrics())}."
            )
        return str(rows[0][0]) if rows else presets()[name]

    def save_rubric(self, name: str, source: str) -> str:
        """Save a rubric, and return its name as stored.

        Under a preset's name it replaces the preset.
        """
        name = _slug(name)
        if len(source) > LONGEST_RUBRIC:
            raise InputError(f"The rubric is over the limit of {LONGEST_RUBRIC:,} characters.")
        parse_rubric(source := storable(source))
        self._run(
            "INSERT INTO rubrics (name, source) VALUES (?, ?) "
            "ON CONFLICT (name) DO UPDATE SET source = excluded.source, listed = TRUE",
            *(name, source),
        )
        return name

    def add_rubric(self, name: str, source: str) -> str:
        if _slug(name) in self.rubrics():
            raise InputError(f"There is already a rubric named {_slug(name)}. Choose another name.")
        return self.save_rubric(name, source)

    def keep_rubric(self, rubric: Rubric) -> str:
        """Keep it beside the others, under a name and a title of its own. Returns the name."""
        with self._database.lock("rubrics", PATIENCE):
            listed = self.rubrics()
            taken = {other.title.casefold() for other in listed.values()}
            title = unused(checked_title(rubric.title), taken)
            name = unused_name(title, listed | self.removed_rubrics())
            return self.save_rubric(name, rubric.but(title=title).as_toml())

    def change_rubric(self, name: str, rubric: Rubric) -> None:
        """Save an edit. The TOML of a rubric that is unchanged stays as it was written."""
        before = self.rubric(name)
        taken = {other.title.casefold() for key, other in self.rubrics().items() if key != name}
        if rubric.title != before.title and checked_title(rubric.title).casefold() in taken:
            raise InputError(f"There is already a rubric called {rubric.title}.")
        if rubric != before:
            self.save_rubric(name, rubric.as_toml())

    def import_rubric(self, name: str, source: str) -> tuple[str, str]:
        """Keep a rubric from a file, never in a preset's place. Returns its name and any notice."""
        name, notice = _slug(name), ""
        if name in presets():
            notice = f"The preset {name} is unchanged; your file is kept as the rubric {name}-file."
            name += "-file"
        elif name in self.rubrics() and self.rubric_source(name) != source:
            notice = f"Your file has replaced the earlier rubric named {name}."
        return self.save_rubric(name, source), notice

    def adopt_rubric(self, name: str, rubric: Rubric | None) -> str:
        """The rubric of an imported session, as its last critique recorded it."""
        if rubric is None:
            return DEFAULT_RUBRIC
        return self.save_rubric(name, rubric.as_toml())

    def remove_rubric(self, name: str) -> None:
        """Remove a rubric. A preset returns to how it shipped; sessions under any other keep it."""
        if name in presets():
            self._run("DELETE FROM rubrics WHERE name = ?", name)
        else:
            self._run("UPDATE rubrics SET listed = FALSE WHERE name = ?", name)

    def lessons(self, rubric: str) -> list[Lesson]:
        rows = self._run(
            "SELECT id, text FROM lessons WHERE rubric = ? AND text IS NOT NULL ORDER BY id", rubric
        )
        return [Lesson(*row) for row in rows]

    def unanswered(self, rubric: str, proposals: list[str]) -> list[str]:
        seen = {
            row[0] for row in self._run("SELECT proposal FROM lessons WHERE rubric = ?", rubric)
        }
        spelt = [f"Leave “{word}”".lower() for word in self.dictionary()]
        fresh = [text for text in proposals if fingerprint(text) not in seen]
        return [text for text in fresh if not text.lower().startswith(tuple(spelt))]

    def answer_lesson(self, rubric: str, proposal: str, *, approved: bool) -> None:
        """Approve or decline a proposed lesson.

        Of a declined one only a fingerprint is kept, so that it is not proposed again.
        """
        self._run(
            "INSERT INTO lessons (rubric, proposal, text) VALUES (?, ?, ?) "
            "ON CONFLICT (rubric, proposal) DO UPDATE SET text = excluded.text",
            *(rubric, fingerprint(proposal), _lesson(proposal) if approved else None),
        )

    def edit_lesson(self, id: int, text: str | None) -> None:
        """Reword a lesson. None removes it."""
        self._run(
            "UPDATE lessons SET text = ? WHERE id = ?", None if text is None else _lesson(text), id
        )

    def dictionary(self) -> frozenset[str]:
        return frozenset(row[0] for row in self._run("SELECT word FROM dictionary"))

    def add_word(self, word: str) -> None:
        if len(word.split()) != 1 or len(word) > 100:
            raise InputError("The dictionary takes one word at a time.")
        self._run(
            "INSERT INTO dictionary VALUES (?) ON CONFLICT DO NOTHING",
            storable(word.strip().lower()),
        )

    def remove_word(self, word: str) -> None:
        self._run("DELETE FROM dictionary WHERE word = ?", word.lower())


def _slug(name: str) -> str:
    if not (stored := slug(name.lower())):
        raise InputError("A rubric needs a name, such as grant-proposal.")
    return stored


def _lesson(text: str) -> str:
    if not 0 < len(line := storable(unwrap(text))) <= LONGEST_LESSON:
        raise InputError(f"A lesson is one line of at most {LONGEST_LESSON} characters.")
    return line
