"""Style sheets: a house's spellings, terms and conventions, used with any rubric."""

import tomllib
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

import tomli_w
from pydantic import AfterValidator, Field, model_validator

from ..errors import InputError, validating
from ..text.words import unwrap
from .rubrics import Rubric
from .values import Text, Value

#: Every library has this sheet, and a session uses it unless another is chosen.
DEFAULT_SHEET = "house"
MOST_RULES = 3000
#: Characters of a sheet that a prompt repeats. Code checks every term whatever a model is told.
MOST_TOLD = 4000

Convention = Literal[
    "dialect", "endings", "numerals", "dates", "percent", "dashes", "marks", "curl", "serial"
]
#: A "free" rule is in a person's own words, and only a model can follow it.
Kind = Literal["term", "free"] | Convention
Line = Annotated[Text, AfterValidator(unwrap)]


class Topic(NamedTuple):
    title: str
    #: Each setting, and the rule as a note cites it.
    settings: dict[str, str]


CONVENTIONS: dict[Convention, Topic] = {
    "dialect": Topic(
        "Spelling",
        {
            name: f"Use {name.title()} spelling."
            for name in ("american", "british", "australian", "canadian", "indian")
        },
    ),
    "endings": Topic(
        "-ise or -ize",
        {"ise": "Use -ise, as in organise.", "ize": "Use -ize, as in organize."},
    ),
    "numerals": Topic(
        "Numbers",
        {
            "10": "Spell out one to nine; use figures from 10.",
            "11": "Spell out one to ten; use figures from 11.",
            "13": "Spell out one to twelve; use figures from 13.",
            "21": "Spell out one to twenty; use figures from 21.",
            "100": "Spell out one to ninety-nine; use figures from 100.",
            "101": "Spell out one to one hundred; use figures from 101.",
            "0": "Use figures for all numbers.",
        },
    ),
    "dates": Topic(
        "Dates",
        {
            "dmy": "Write dates in the form 5 March 2026.",
            "mdy": "Write dates in the form March 5, 2026.",
            "dmy-th": "Write dates in the form 5th March 2026.",
            "mdy-th": "Write dates in the form March 5th, 2026.",
            "iso": "Write dates in the form 2026-03-05.",
        },
    ),
    "percent": Topic(
        "Percentages",
        {
            "%": "Write percentages in the form 5%.",
            "per cent": "Write percentages in the form 5 per cent.",
            "percent": "Write percentages in the form 5 percent.",
        },
    ),
    "dashes": Topic(
        "Dashes",
        {
            "em": "Use em dashes with no spaces—like this.",
            "spaced em": "Use em dashes with spaces — like this.",
            "spaced en": "Use en dashes with spaces – like this.",
        },
    ),
    "marks": Topic(
        "Quotation marks",
        {"double": "Use double quotation marks.", "single": "Use single quotation marks."},
    ),
    "curl": Topic(
        "Curly or straight",
        {
            "curly": "Use curly quotation marks and apostrophes.",
            "straight": "Use straight quotation marks and apostrophes.",
        },
    ),
    "serial": Topic(
        "Serial comma",
        {
            "always": "Use the serial comma: red, white, and blue.",
            "never": "Use no serial comma: red, white and blue.",
        },
    ),
}


class Rule(Value):
    kind: Kind = "term"
    #: The term to avoid, a convention's setting, or the free rule itself.
    value: Line
    #: What to write in a term's place. With none, the term is banned.
    use: Line = ""
    reason: Line = ""
    #: A term matches only as it is written, and not in its inflections.
    exact: bool = False
    #: The words of the style guide that it was read from.
    source: Line = ""

    @model_validator(mode="after")
    def _usable(self) -> Self:
        longest = 100 if self.kind == "term" else 500
        if not 0 < len(self.value) <= longest or len(self.use) > 100:
            raise ValueError("a term has 1 to 100 characters, and any other rule up to 500")
        if len(self.reason) > 500 or len(self.source) > 1000:
            raise ValueError("a reason has at most 500 characters, and a source 1,000")
        if self.kind == "term" and self.use == self.value:
            raise ValueError(f"“{self.value}” cannot be both the term to avoid and the one to use")
        if self.kind in CONVENTIONS and self.value not in CONVENTIONS[self.kind].settings:
            raise ValueError(f"{self.kind} is one of {', '.join(CONVENTIONS[self.kind].settings)}")
        return self

    @property
    def key(self) -> tuple[str, str]:
        """A sheet holds one rule for each."""
        return self.kind, "" if self.kind in CONVENTIONS else self.value.casefold()

    @property
    def wording(self) -> str:
        """As a note cites it and a model is told it."""
        if self.kind == "term":
            said = (
                f"Write “{self.use}”, not “{self.value}”." if self.use else f"Avoid “{self.value}”."
            )
        else:
            said = (
                self.value if self.kind == "free" else CONVENTIONS[self.kind].settings[self.value]
            )
        stop = "." if self.reason[-1:].isalnum() else ""
        return f"{said} {self.reason[:1].upper()}{self.reason[1:]}{stop}".strip()

    def reverses(self, other: "Rule") -> bool:
        """Whether it asks for the very term that `other` avoids."""
        return self.kind == other.kind == "term" and self.use == other.value


class Sheet(Value):
    title: Line = Field("House style", min_length=1, max_length=200)
    rules: tuple[Rule, ...] = Field((), max_length=MOST_RULES)

    def of_kind(self, kind: Kind) -> list[Rule]:
        return [rule for rule in self.rules if rule.kind == kind]

    @cached_property
    def conventions(self) -> dict[Convention, Rule]:
        return {kind: rule for kind in CONVENTIONS for rule in self.of_kind(kind)}

    def setting(self, kind: Convention) -> str:
        return self.conventions[kind].value if kind in self.conventions else ""

    @property
    def summary(self) -> str:
        counts = {
            "convention": len(self.conventions),
            "term": len(self.of_kind("term")),
            "other rule": len(self.of_kind("free")),
        }
        told = [f"{n:,} {what}{'' if n == 1 else 's'}" for what, n in counts.items() if n]
        return ", ".join(told) or "No rules yet"

    def displaced_by(self, rule: Rule) -> list[Rule]:
        return [other for other in self.rules if other.key == rule.key or rule.reverses(other)]

    def with_rules(self, rules: Iterable[Rule]) -> "Sheet":
        """Add rules.

        Each takes the place of one on the same point, and of one that says the reverse.
        """
        new = {rule.key: rule for rule in rules}
        wanted = {rule.use for rule in new.values() if rule.kind == "term"}
        kept = {r.key: r for r in self.rules if r.kind != "term" or r.value not in wanted}
        return self._holding((kept | new).values())

    def without(self, rules: Iterable[Rule]) -> "Sheet":
        gone = {rule.key for rule in rules}
        return self._holding(rule for rule in self.rules if rule.key not in gone)

    def _holding(self, rules: Iterable[Rule]) -> "Sheet":
        if len(held := tuple(rules)) > MOST_RULES:
            raise InputError(f"A style sheet holds at most {MOST_RULES:,} rules.")
        return Sheet(title=self.title, rules=held)

    @property
    def instructions(self) -> str:
        """For a model: first what only a model can follow, then as many terms as fit."""
        told, room = [], MOST_TOLD
        for rule in [*self.of_kind("free"), *self.conventions.values(), *self.of_kind("term")]:
            line = f"- {rule.wording}\n"
            if rule.kind == "term" and len(line) > room:
                break
            told.append(line)
            room -= len(line)
        return "".join(told)

    def as_toml(self) -> str:
        rules = [rule.model_dump(exclude_defaults=True) for rule in self.rules]
        return tomli_w.dumps({"title": self.title, "rules": rules})


def parse_sheet(source: str) -> Sheet:
    try:
        fields = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The style sheet is not valid TOML: {error}.") from None
    with validating("The style sheet"):
        return Sheet.model_validate(fields)


def styled(rubric: Rubric, sheet: Sheet) -> Rubric:
    """The rubric, with the sheet added to what its writer and its reviser are told."""
    if not sheet.rules or rubric.kind == "code":
        return rubric
    told = f"\nKeep to this house style, except in quotations and names:\n{sheet.instructions}"
    prompts = rubric.prompts
    return rubric.but(
        prompts=prompts.but(writer=prompts.writer + told, reviser=prompts.reviser + told)
    )
