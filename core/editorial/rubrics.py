"""Rubrics: what a piece is judged by, and in whose voice."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal, Self

import tomli_w
from pydantic import Field, StringConstraints, model_validator

from ..errors import InputError, validating
from ..text.forms import CODE, DEFAULT_FORMAT, Form
from .values import Text, Value

DEFAULT_RUBRIC = "general"
CODE_RUBRIC = "code-review"
Term = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Prompts(Value):
    writer: Text = Field(min_length=1)
    critic: Text = Field(min_length=1)
    reviser: Text = Field(min_length=1)


class Rubric(Value):
    title: Text = Field(min_length=1)
    description: Text = ""
    prompts: Prompts
    #: Each criterion's name, and what earns a high score on it.
    criteria: dict[Text, Text] = Field(min_length=1)
    pass_mark: float = Field(8, ge=0, le=10)
    every_criterion_must_pass: bool = False
    #: Further reviewers, each a name and a prompt, who read beside the critic.
    personas: dict[Text, Text] = Field({}, max_length=8)
    #: "fiction" leaves voice and dialogue alone; "code" gets no prose rules and keeps white space.
    kind: Literal["prose", "fiction", "code"] = "prose"
    min_words: int | None = Field(None, ge=1)
    max_words: int | None = Field(None, ge=1)
    banned: tuple[Term, ...] = ()
    #: A term, and the one to use instead.
    preferred: dict[Term, Text] = {}

    @model_validator(mode="after")
    def _limits_in_order(self) -> Self:
        if self.min_words and self.max_words and self.min_words > self.max_words:
            raise ValueError("min_words is more than max_words")
        return self

    @property
    def form(self) -> Form:
        return self.form_for(DEFAULT_FORMAT)

    def form_for(self, format: str) -> Form:
        """How a draft of that format is read. A rubric for code takes any draft for code."""
        return CODE if self.kind == "code" and not Form(format).is_code else Form(format)

    def as_toml(self) -> str:
        return tomli_w.dumps(self.model_dump(exclude_defaults=True))

    def passes(self, scores: Mapping[str, float]) -> bool:
        if set(scores) != set(self.criteria):
            return False
        marks = list(scores.values())
        lowest_or_mean = min(marks) if self.every_criterion_must_pass else sum(marks) / len(marks)
        return lowest_or_mean >= self.pass_mark


@lru_cache(maxsize=64)
def parse_rubric(source: str) -> Rubric:
    try:
        fields = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The rubric is not valid TOML: {error}.") from None
    with validating("The rubric"):
        return Rubric.model_validate(fields)


@cache
def presets() -> dict[str, str]:
    """The TOML of each rubric that ships with Stet, by name."""
    files = sorted(Path(__file__).with_name("presets").glob("*.toml"))
    return {file.stem: file.read_text("utf-8") for file in files}
