"""The consistency critic: planted faults found, cards on published texts, and its cost.

The checks were written while reading their cards on the first set of texts, and not the second.
"""

import random
import re
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from core.critics.consistency import consistency
from core.critics.reading import Reading
from core.editorial.notes import Note
from core.editorial.rubrics import parse_rubric, presets
from core.text.forms import format_of
from core.text.words import count_words, shorten

from .common import print_table, prose, verdict
from .planting import KINDS, SETS, Planter, planted
from .rules import python

TEXTS = {
    "first": [
        "texts/frankenstein-1818.txt",
        "markdown/i128-layout-update.md",
        "markdown/keyword-generics.md",
        "science/phenoplier.md",
        "science/emcee-blobs.rst",
    ],
    "second": [
        "texts/frankenstein-1831.txt",
        "texts/civil-disobedience.txt",
        "markdown/async-fn-rpit-in-traits.md",
        "markdown/metrics.md",
        "science/emcee.tex",
    ],
}
TRIALS = 3
#: Characters of a book that faults are planted in.
PART = 90_000
#: Prints the CPU seconds of the rules, and then of the critics that follow them in a critique.
TIMED = """
import sys, time
from core.critics.consistency import consistency
from core.critics.house_style import house_style
from core.critics.reading import Reading
from core.critics.rules import rules
from core.editorial.rubrics import parse_rubric, presets
from core.editorial.sheets import CONVENTIONS, Rule, Sheet
from core.text.usage import familiar_words
text = open(sys.argv[1], encoding="utf-8").read()
def seconds(critics, **more):
    started = time.process_time()
    reading = Reading(text, parse_rubric(presets()["general"]), format="text", **more)
    for portion in (portion for critic in critics for portion in critic(reading)):
        portion.read()
    print(time.process_time() - started)
seconds([rules])
seconds([house_style, consistency])
own = {"dialect": "british", "endings": "ise", "dashes": "em", "curl": "straight"}
sheet = [Rule(kind=k, value=own.get(k, next(iter(t.settings)))) for k, t in CONVENTIONS.items()]
sheet += [Rule(value=word, use="other") for word in familiar_words("s")[-500:]]
seconds([house_style, consistency], sheet=Sheet(rules=sheet))
"""


def notes_on(text: str, format: str) -> tuple[Note, ...]:
    [portion] = consistency(Reading(text, parse_rubric(presets()["general"]), format=format))
    return portion.read().notes


def found_in(data: Path, names: list[str]) -> tuple[Counter[str], Counter[str]]:
    """By kind: how many faults got a note of that kind on their words, and how many there were."""
    found, tried = Counter[str](), Counter[str]()
    for name in names:
        whole, format = (data / name).read_text("utf-8"), format_of(name)
        text = whole if len(whole) < 2 * PART else whole[: whole.index("\n\n", PART)]
        for trial, kinds in product(range(TRIALS), SETS):
            faulty, faults = planted(Planter(text, format, random.Random(f"{name}{trial}")), kinds)
            notes = notes_on(faulty, format)
            for kind, span in faults.items():
                there = (note for note in notes if note.span and note.span.overlaps(span))
                found[kind] += any(re.search(KINDS[kind][1], note.comment) for note in there)
                tried[kind] += 1
    return found, tried


def cards_on(data: Path, names: list[str]) -> None:
    rows, words = [], 0
    for name in names:
        text = (data / name).read_text("utf-8")
        cards = {
            note.group or index: note for index, note in enumerate(notes_on(text, format_of(name)))
        }
        rows += [[Path(name).name, shorten(n.quote, 40), n.comment] for n in cards.values()]
        words += count_words(text)
    print(f"{len(rows)} cards in {words:,} words. The target allows {words // 2000} wrong ones.\n")
    print_table(["Text", "Words", "Card"], rows)


def run(data: Path) -> None:
    results = [found_in(data, names) for names in TEXTS.values()]
    print_table(
        ["Planted", *(f"Found, {name} set" for name in TEXTS), "90% in each"],
        (
            [
                kind,
                *(f"{found[kind]} of {tried[kind]}" for found, tried in results),
                verdict(all(found[kind] >= 0.9 * tried[kind] for found, tried in results)),
            ]
            for kind in KINDS
        ),
    )
    for names in TEXTS.values():
        cards_on(data, names)
    with tempfile.TemporaryDirectory() as folder:
        (book := Path(folder, "book.txt")).write_text(prose(data, 100_000), "utf-8")
        rules, *added = map(float, python("-c", TIMED, book)[0].split())
    print_table(
        ["CPU on 100,000 words", "Added", "The rules", "Ratio", "Under a fifth"],
        (
            [
                name,
                f"{cost:.1f} s",
                f"{rules:.1f} s",
                f"{cost / rules:.2f}",
                verdict(cost < rules / 5),
            ]
            for name, cost in zip(
                ["No sheet", "Every convention and 500 terms"], added, strict=True
            )
        ),
    )
