"""The critic that reads a draft against itself. It needs no model.

It can see that two places disagree, but never which is right, so none of its notes is applied
unseen.
"""

from bisect import insort
from collections import Counter
from collections.abc import Iterator

from ...editorial.choices import UNSETTLED, Choice, Option
from ...editorial.notes import Note
from ...editorial.values import fingerprint
from ...text.spans import Span, overlapping
from ..house_style import breaches
from ..reading import Findings, Portion, Reading
from ..running import Running
from .abbreviations import abbreviations
from .capitals import capitals
from .hyphens import hyphenation
from .lists import miscounts
from .names import names
from .references import missing_references
from .slips import leftovers, repeats, unclosed, weekdays
from .variation import Variation, conventions, spelling

NAME = "Consistency"
VARIATIONS = (names, spelling, hyphenation, capitals, conventions)
SLIPS = (abbreviations, weekdays, miscounts, missing_references, repeats, unclosed, leftovers)


def consistency(reading: Reading) -> Iterator[Portion]:
    if not reading.form.is_code:
        yield Portion(NAME, Span(0, len(reading.draft)), lambda: _read(reading))


def _read(reading: Reading) -> Findings:
    running = Running(reading)
    taken = [note.span for note in breaches(reading) if note.span]
    notes = [note for find in SLIPS for note in find(running)]
    choices = []
    for variation in (variation for find in VARIATIONS for variation in find(running)):
        # Where a house rule or an earlier card has the very words, nothing is left to choose.
        places = [running.place(use.span) for use in variation.uses if variation.of_words]
        if any(overlapping(taken, place) for place in places):
            continue
        choice, found = _card(running, variation)
        if any(map(running.is_chosen, found)):
            choices.append(choice)
            notes += found
            for place in places if variation.convention is None else ():
                insort(taken, place)
    return Findings(
        notes=tuple(
            note.but(category="consistency", warnings=(UNSETTLED,))
            for note in sorted(filter(running.is_chosen, notes), key=lambda note: note.start or 0)
        ),
        choices=tuple(choices),
    )


def _card(running: Running, variation: Variation) -> tuple[Choice, list[Note]]:
    """Make a variation's card. It proposes the commonest form or, of equals, the first."""
    counts = Counter(use.form for use in variation.uses).most_common()
    group = fingerprint(variation.topic, sorted(form for form, _ in counts))
    options = []
    for form, count in counts:
        edits = (
            running.edit(u.span, words) for u in variation.uses if (words := u.others.get(form))
        )
        option = Option(label=variation.labels.get(form, form), count=count)
        options.append(option.but(edits=tuple(filter(None, edits)), rules=variation.rules(form)))
    tally = "; ".join(f"{option.label} ×{option.count:,}" for option in options)
    note = Note(comment=f"{variation.topic}: {tally}. Choose one.", group=group)
    notes = [
        note.but(replacement=edit.text).at(edit.span, running.reading.draft)
        for edit in options[0].edits
    ]
    return Choice(group=group, topic=variation.topic, options=tuple(options)), notes
