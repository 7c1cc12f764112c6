"""From a first and a latest draft to a Word file.

Every difference is written as a tracked change. A clean export is that file with all accepted,
so the two cannot disagree.
"""

from collections.abc import Sequence
from copy import deepcopy

from ...text.forms import PROSE, Form
from . import source_map
from .accept import accept_all
from .comments import add_comments
from .compose import Composer
from .literals import hide_literals
from .markdown import parse
from .notes import follow_marks
from .ooxml import Element, T, find, holds, make, parent, tag, tags
from .outline import Outline, note_marks
from .package import Package, blank, note_key
from .reader import read
from .runs import run_of
from .source_map import Places
from .stories import Reviser
from .styles import set_defaults
from .tables import keep_apart
from .tracking import CHANGES, Tracker
from .values import Authorship, Comment


def write(
    first: str,
    latest: str,
    *,
    original: bytes | None = None,
    map: str | None = None,
    tracked: bool = False,
    authorship: Sequence[Authorship] = (),
    comments: Sequence[Comment] = (),
    form: Form = PROSE,
) -> bytes:
    """`first` and `map` are what `read(original)` gave. Spans are in `latest`.

    With no original, the drafts are typeset as `form` reads them.
    """
    if original is None:
        old, new = (parse(text, form=form) for text in (first if tracked else latest, latest))
        package, places = _typeset(old)
    else:
        if map is None:
            manuscript = read(original)
            first, map = manuscript.text, manuscript.map
        package = Package(original)
        pieces = source_map.load(map, package, original, first)
        accept_all(package)
        hidden = hide_literals(first, latest, pieces)
        old, new = parse(first, hidden[0]), parse(latest, hidden[1])
        places = source_map.bind(old, pieces)
    tracker = Tracker(package, authorship, tracked)
    placed = _revise(package, old, new, places, tracker)
    if tracked:
        tracker.spare_last_marks()
    else:
        accept_all(package)
    add_comments(package, comments, new, placed)
    tracker.renumber()
    return package.save()


def _typeset(outline: Outline) -> tuple[Package, Places]:
    package = blank()
    set_defaults(package)
    composer = Composer(package, outline.notes)
    section = package.body[-1]
    for element in [composer.block(block, {}) for block in outline.body] or [make("p")]:
        section.addprevious(element)
    for table in package.body.findall(tag("tbl")):
        keep_apart(table)
    return package, composer.places


def _revise(
    package: Package, old: Outline, new: Outline, places: Places, tracker: Tracker
) -> Places:
    """Return the places of the latest draft's paragraphs."""
    composer = Composer(package, new.notes)
    reviser = Reviser(places, composer, tracker)
    notes = package.notes()
    for paragraph, index in note_marks(old.body):
        label, site = paragraph.looks[index].note, places[paragraph].sites[index]
        if site and label in new.notes and (note := notes.get(note_key(site.leaf))) is not None:
            composer.citations[label] = make(
                "r", deepcopy(find(run_of(site), "rPr")), deepcopy(site.leaf)
            )
            composer.part = package.name_of(note)
            reviser.revise(old.notes[label], new.notes[label], note)
    composer.part = package.main
    reviser.revise(old.body, new.body, package.body)
    reviser.finish()
    follow_marks(package, tracker, set(notes))
    _update_fallbacks(package.body)
    return composer.places


def _update_fallbacks(body: Element) -> None:
    """A text box is stored a second time for older programs."""
    for stored in list(body.iter(tag("mc:AlternateContent"))):
        copies = [
            list(choice.iter(tag("txbxContent")))
            for choice in stored
            if holds(choice, T, tag("delText"))
        ]
        if len(copies) > 1 and holds(stored, *CHANGES, *tags("rPrChange pPrChange")):
            for boxes in copies[1:]:
                for box, stale in zip(copies[0], boxes, strict=False):
                    parent(stale).replace(stale, deepcopy(box))
