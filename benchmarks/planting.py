"""Faults of consistency, planted in a published text.

Where the text has the right material (its own compounds, names, dashes), one place is altered.
Where it has none, sentences are added. Nothing here asks the critic what it can see.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from core.text.forms import Form
from core.text.spans import Span
from core.text.splice import Edit, Splice

#: The edits to make. The last is the fault.
Plant = list[Edit]

SPELLINGS = [
    pair.split("/")
    for pair in re.findall(
        r"\S+",
        "colour/color behaviour/behavior favour/favor honour/honor labour/labor centre/center "
        "neighbour/neighbor defence/defense travelled/traveled modelling/modeling grey/gray "
        "organise/organize realised/realized optimisation/optimization analyse/analyze "
        "judgement/judgment catalogue/catalog fibre/fiber sceptical/skeptical fulfil/fulfill",
    )
]
COMPOUNDS = ["e-mail", "co-operation", "on-line", "non-profit", "data-set", "pre-existing"]
TERMS = ["Steering Committee", "Advisory Board", "Internet", "Finance Director", "Programme"]
NAMES = [
    pair.split("/")
    for pair in re.findall(
        r"\S+",
        "Katherine/Catherine Stephen/Steven Philip/Phillip Sara/Sarah MacDonald/McDonald "
        "Andersen/Anderson Geoffrey/Jeffrey Mohammed/Muhammad Okonkwo/Okonwko Müller/Muller "
        "Lindsay/Lindsey Alan/Allan Thompson/Thomson Teresa/Theresa",
    )
]
DEFINED = [
    ("NAO", "National Audit Office", "National Archives Office"),
    ("CLT", "community land trust", "central limit theorem"),
    ("DfE", "Department for Education", "Directorate for Energy"),
    ("SLA", "service-level agreement", "student loan account"),
]
THINGS = ["cost", "speed", "the weather", "staff time", "a lack of space", "safety"]


class Planter:
    def __init__(self, text: str, format: str, chance: random.Random) -> None:
        self.text, self.format, self.chance = text, format, chance
        self.structure = structure = Form(format).read(text)
        # A quotation must be left alone, so no paragraph that has one is used.
        self.paragraphs = [
            block.body
            for block in structure.passages
            if block.kind == "paragraph"
            and re.fullmatch(r"[^\"“”`]{150,}[a-z]\.", block.body.of(text))
            and not re.search(r"(?:\A|\s)['‘]", block.body.of(text))
        ]

    def found(self, pattern: str) -> list[re.Match[str]]:
        """In those paragraphs, outside markup."""
        return [
            match
            for body in self.paragraphs
            for match in re.compile(pattern).finditer(self.text, *body)
            if not self.structure.marks_in(Span(match.start() - 1, match.end() + 1))
        ]

    def added(self, *sentences: str) -> Plant:
        """Each at the end of a paragraph, in any order."""
        ends = [body.end for body in self.chance.choices(self.paragraphs, k=len(sentences))]
        return [Edit(end, end, f" {words}") for end, words in zip(ends, sentences, strict=True)]

    def in_order(self, first: str, second: str) -> Plant:
        ends = sorted(body.end for body in self.chance.sample(self.paragraphs, 2))
        return [Edit(ends[0], ends[0], f" {first}"), Edit(ends[1], ends[1], f" {second}")]

    def varied(self, usual: str, odd: str) -> Plant:
        frames = ["We asked about {} last week.", "Nobody had mentioned {}.", "It turns on {}."]
        return self.added(*(f.format(w) for f, w in zip(frames, (usual, usual, odd), strict=True)))

    def altered(self, pattern: str, change: Callable[[str], str], least: int = 3) -> Plant:
        """One place of something that the text has several times."""
        found = self.found(pattern)
        counts = Counter(match[0] for match in found)
        common = [match for match in found if counts[match[0]] >= least]
        if not common:
            return []
        match = self.chance.choice(common)
        return [Edit(*match.span(), change(match[0]))]

    def either(self, own: Plant, usual: str, odd: str) -> Plant:
        return own if own and self.chance.random() < 0.5 else self.varied(usual, odd)

    def hyphenation(self) -> Plant:
        own = self.altered(r"(?<= )[a-z]+-[a-z]+(?=[ ,.])", lambda word: word.replace("-", ""))
        word = self.chance.choice(COMPOUNDS)
        return self.either(own, f"the {word}", f"the {word.replace('-', '')}")

    def spelling(self) -> Plant:
        twins = {a: b for pair in SPELLINGS for a, b in (pair, pair[::-1])}
        own = self.altered(rf"(?<= )(?:{'|'.join(twins)})\b", twins.__getitem__)
        pair = self.chance.choice(SPELLINGS)
        signs = (
            (r"is(?:ed|ation)\b", r"iz(?:ed|ation)\b")
            if "iz" in pair[1]
            else (r"[blvn]i?our", r"(?:col|behavi|hon|fav)or")
        )
        british = len(re.findall(signs[0], self.text)) > len(re.findall(signs[1], self.text))
        usual, odd = pair if british else pair[::-1]
        return self.either(own, f"the word {usual}", f"the word {odd}")

    def capitals(self) -> Plant:
        own = self.altered(r"(?<=[a-z] the )[A-Z][a-z]+(?: [A-Z][a-z]+)*(?=[,.]| [a-z])", str.lower)
        term = self.chance.choice(TERMS)
        return self.either(own, f"the {term}", f"the {term.lower()}")

    def names(self) -> Plant:
        def slip(name: str) -> str:
            at = self.chance.randrange(2, len(name) - 2)
            return name[:at] + self.chance.choice([name[at] * 2, ""]) + name[at + 1 :]

        own = self.altered(r"(?<=[a-z] )[A-Z][a-z]{5,}\b", slip)
        return self.either(own, *self.chance.choice(NAMES))

    def quotation_marks(self) -> Plant:
        curly = len(re.findall("[“’]", self.text)) > len(re.findall("[\"']", self.text))
        usual, odd = ("“{}”", '"{}"') if curly else ('"{}"', "“{}”")
        own = self.altered(r"(?<=[a-z])['’](?=[a-z])", lambda mark: "'" if curly else "’")
        return (
            []
            if self.format == "latex"
            else self.either(own, *(q.format("it") for q in (usual, odd)))
        )

    def dashes(self) -> Plant:
        forms = ["—", " — ", " – ", "--"]
        usual = max(forms, key=lambda dash: len(re.findall(rf"\w{dash}\w", self.text)))
        odd = self.chance.choice([dash for dash in forms if dash != usual])
        own = self.altered(rf"(?<=\w){usual}(?=\w)", lambda _: odd)
        return (
            []
            if self.format == "latex"
            else self.either(own, f"this{usual}or that", f"this{odd}or that")
        )

    def _day(self) -> date:
        return date(1990, 1, 1) + timedelta(self.chance.randrange(15_000))

    def dates(self) -> Plant:
        styles = ["{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0:%Y}", "{0:%Y-%m-%d}"]
        usual, odd = self.chance.sample(styles, 2)
        # More than the text has of its own, so that the planted date is the odd one.
        days = [usual.format(self._day()) for _ in range(12)]
        return self.added(
            f"We met on {' and on '.join(days)}.", f"It ended on {odd.format(self._day())}."
        )

    def percent(self) -> Plant:
        sign = "\\%" if self.format == "latex" else "%"
        return self.varied(f"the 40{sign}", f"the 12 {self.chance.choice(['per cent', 'percent'])}")

    def abbreviation_early(self) -> Plant:
        short, long, _ = self.chance.choice(DEFINED)
        return self.in_order(f"We wrote to the {short}.", f"The {long} ({short}) replied.")[::-1]

    def abbreviation_twice(self) -> Plant:
        short, long, other = self.chance.choice(DEFINED)
        again = self.chance.choice([long, other])
        return self.in_order(
            f"We wrote to the {long} ({short}).", f"The {again} ({short}) replied."
        )

    def weekday(self) -> Plant:
        day = self._day()
        wrong = day + timedelta(self.chance.randint(1, 6))
        style = self.chance.choice(["{1:%A} {0.day} {0:%B %Y}", "{1:%A}, {0:%B} {0.day}, {0:%Y}"])
        return self.added(f"We met on {style.format(day, wrong)}.")

    def count(self) -> Plant:
        promised, listed = self.chance.sample([2, 3, 4, 5], 2)
        word, items = (
            ["two", "three", "four", "five"][promised - 2],
            self.chance.sample(THINGS, listed),
        )
        serial = self.chance.choice([",", ""]) if listed > 2 else ""
        ways = [
            f" {', '.join(items[:-1])}{serial} and {items[-1]}.",
            f" {'; '.join(f'({n}) {item}' for n, item in enumerate(items, 1))}.",
        ]
        if self.format != "latex":
            ways.append("\n\n" + "\n".join(f"- {item}" for item in items))
        noun = self.chance.choice(["reasons", "main worries", "obstacles"])
        return self.added(f"There are {word} {noun}:{self.chance.choice(ways)}")

    def reference(self) -> Plant:
        kind = self.chance.choice(["Figure", "Table"])
        return self.added(self.chance.choice(["See {} 19.", "{} 19 shows this."]).format(kind))

    def repeat(self) -> Plant:
        if not (found := self.found(r"(?<=[a-z]{3}\.\s)[A-Z][A-Za-z ,\n-]{45,}\.")):
            return []
        sentence = self.chance.choice(found)
        later = [body.end for body in self.paragraphs if body.end >= sentence.end()]
        at = self.chance.choice([sentence.end(), self.chance.choice(later)])
        return [Edit(at, at, f" {sentence[0]}")]

    def unclosed(self) -> Plant:
        word = self.chance.choice(self.found(r"(?<=[a-z] )[a-z]+(?= )"))
        signs = "(" if self.format == "latex" else '(["“'
        return [Edit(*word.span(), self.chance.choice(signs) + word[0])]

    def leftover(self) -> Plant:
        word = self.chance.choice(self.found(r"(?<=[a-z] )[a-z]+(?= )"))
        return [Edit(*word.span(), self.chance.choice(["TK", "[TK]", "TODO: check", "(TODO)"]))]


#: Each kind, with words by which its note is known.
KINDS: dict[str, tuple[Callable[[Planter], Plant], str]] = {
    "Hyphenation": (Planter.hyphenation, "Hyphenation"),
    "Spelling variants": (Planter.spelling, "Spelling"),
    "Capitals": (Planter.capitals, "Capitals"),
    "Names": (Planter.names, "Name"),
    "Straight and curly": (Planter.quotation_marks, "Quotation marks"),
    "Dashes": (Planter.dashes, "Dashes"),
    "Date formats": (Planter.dates, "Dates"),
    "Per cent": (Planter.percent, "Percentages"),
    "Abbreviation used early": (Planter.abbreviation_early, "before it is defined"),
    "Abbreviation defined again": (Planter.abbreviation_twice, "defined"),
    "Weekday": (Planter.weekday, "the day or the date"),
    "Count before a list": (Planter.count, "promises"),
    "Missing figure or table": (Planter.reference, "figure|table"),
    "Repeated sentence": (Planter.repeat, "twice"),
    "Left open": (Planter.unclosed, "never closed"),
    "TK and TODO": (Planter.leftover, "note to self"),
}
#: Kinds that are planted together. An open quotation would hide the rest of its paragraph, and
#: those in the second set would add a rival date or definition.
_APART = ("Left open",), ("Weekday", "Abbreviation defined again", "Repeated sentence")
SETS = (*_APART, tuple(kind for kind in KINDS if not any(kind in apart for apart in _APART)))


def planted(planter: Planter, kinds: Iterable[str]) -> tuple[str, dict[str, Span]]:
    """The text with a fault of each of those kinds that its format allows, and where each is."""
    if len(planter.paragraphs) < 3:
        return planter.text, {}
    edits: list[Edit] = []
    faults = {}
    for kind in kinds:
        plant = KINDS[kind][0]
        new = plant(planter)
        while any(
            a.span.touches(b.span) and (a.end > a.start or b.end > b.start)
            for a in new
            for b in edits
        ):
            new = plant(planter)
        edits += new
        faults |= {kind: new[-1]} if new else {}
    # A list goes after anything else that was added to its paragraph.
    splice = Splice(sorted(edits, key=lambda edit: "\n\n" in edit.text))
    placed = dict(zip(splice.edits, splice.placed, strict=True))
    return splice.apply(planter.text), {kind: placed[edit] for kind, edit in faults.items()}
