"""One thing written in several ways: what they all share, and spellings and conventions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...editorial.sheets import CONVENTIONS, Convention, Rule
from ...text.spans import Span
from ...text.variants import Twins
from ..conventions import FINDERS, Use, spellings, spelt
from ..running import Running

_LABELS: dict[Convention, dict[str, str]] = {
    "dates": {
        "dmy": "5 March 2026",
        "mdy": "March 5, 2026",
        "dmy-th": "5th March 2026",
        "mdy-th": "March 5th, 2026",
        "iso": "2026-03-05",
    },
    "percent": {form: form for form in ("%", "per cent", "percent")},
    "dashes": {
        "em": "em—dash",
        "spaced em": "em — dash",
        "spaced en": "en – dash",
        "--": "two--hyphens",
        " -- ": "two -- hyphens",
        " - ": "one - hyphen",
    },
    "curl": {"curly": "“curly”", "straight": '"straight"'},
}


class Variation(NamedTuple):
    topic: str
    #: In the order of the text, in at least two forms.
    uses: Sequence[Use]
    #: For a form that is not its own label.
    labels: Mapping[str, str] = {}
    #: The sheet's convention that has the forms for its settings. With none, the forms are terms.
    convention: Convention | None = None
    #: Whether the choice could hold for other pieces too.
    lasting: bool = True

    @property
    def of_words(self) -> bool:
        return self.convention in (None, "dialect", "endings")

    def rules(self, form: str) -> tuple[Rule, ...]:
        """Return the rules that a style sheet needs, to keep to that form."""
        if self.convention:
            known = form in CONVENTIONS[self.convention].settings
            return (Rule(kind=self.convention, value=form),) if known else ()
        others = dict.fromkeys(use.form for use in self.uses if use.form != form)
        fits = self.lasting and all(len(term) <= 100 for term in (form, *others))
        return tuple(Rule(value=other, use=form) for other in others) if fits else ()


def varies(uses: Sequence[Use]) -> bool:
    return len({use.form for use in uses}) > 1


def conventions(running: Running) -> Iterator[Variation]:
    """Those on which the style sheet is silent."""
    for kind, labels in _LABELS.items():
        if not running.reading.sheet.setting(kind):
            uses = [use for use in FINDERS[kind](running) if use.form in labels]
            topic = "Quotation marks and apostrophes" if kind == "curl" else CONVENTIONS[kind].title
            if varies(uses):
                yield Variation(topic, uses, labels, kind)


def spelling(running: Running) -> Iterator[Variation]:
    """Find words that are spelt two ways.

    A dialect is one choice for all its words, and so is -ise or -ize.
    """
    families: dict[str, list[tuple[Span, Twins]]] = defaultdict(list)
    for span, pair in spellings(running):
        families[pair.american[:5] if pair.kind == "either" else pair.kind].append((span, pair))
    if running.reading.dialect != "auto":  # the rules already hold the draft to it
        families.pop("dialect", None)
    if running.reading.dialect in ("american", "canadian"):
        families.pop("endings", None)
    for found in families.values():
        shortest = min((pair for _, pair in found), key=lambda pair: len(pair.british))
        stem = shortest.british[:5]
        convention: Convention | None
        if shortest.kind == "either" or all(pair.british.startswith(stem) for _, pair in found):
            forms, convention = shortest[1:], None
        elif shortest.kind == "dialect":
            forms, convention = ("british", "american"), "dialect"
        else:
            forms, convention = ("ise", "ize"), "endings"
        uses = [spelt(running, span, pair, forms) for span, pair in found]
        if varies(uses):
            labels = {form: _label(running, form, uses) for form in forms} if convention else {}
            yield Variation("Spelling", uses, labels, convention)


def _label(running: Running, form: str, uses: Sequence[Use]) -> str:
    words = dict.fromkeys(use.span.of(running.text).lower() for use in uses if use.form == form)
    name = f"-{form}" if form in ("ise", "ize") else form.title()
    return f"{name} ({', '.join(list(words)[:2])})"
