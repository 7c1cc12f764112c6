"""From a first and a latest draft to a Word file.

Every difference is written as a tracked change. A clean export is that file with all accepted,
so the two cannot disagree.
"""

from collections.abc import Sequence
from copy import deepcopy

from ...text.forms import PROSE, Form
from . import source_map
from . import stamp as stamping
from .accept import accept_all, copy_to_fallback, settle
from .comments import add_comments, recognised, remove_comments
from .compose import Composer
from .literals import hide_literals
from .markdown import parse
from .moves import Moves
from .notes import follow_marks, put_in_order
from .ooxml import Element, Site, find, make, tag, tags
from .outline import Outline, note_marks
from .package import Package, blank, note_key
from .parking import Parking
from .reader import read
from .runs import run_of
from .source_map import Piece, Places
from .stories import Reviser
from .styles import set_defaults
from .tables import keep_apart
from .tracking import CHANGES, THEIRS, Tracker
from .transcript import Transcript
from .values import Authorship, Comment, Move, Verdicts


def write(
    first: str,
    latest: str,
    *,
    original: bytes | None = None,
    map: str | None = None,
    tracked: bool = False,
    authorship: Sequence[Authorship] = (),
    moves: Sequence[Move] = (),
    comments: Sequence[Comment] = (),
    form: Form = PROSE,
    verdicts: Verdicts | None = None,
    bare: bool = False,
    stamp: str = "",
) -> bytes:
    """Write `latest` as a Word file. `first` and `map` are from `read`; spans are in `latest`.

    With no original, the drafts are typeset as `form` reads them. Without `verdicts`, all of the
    original's own tracked changes are accepted. `bare` leaves out every comment, its own too.
    """
    parking = None
    if original is None:
        old, new = (parse(text, form=form) for text in (first if tracked else latest, latest))
        package, places = _typeset(old)
        tracker = Tracker(package, authorship, tracked)
    else:
        if map is None:
            manuscript = read(original)
            first, map = manuscript.text, manuscript.map
        package, first, pieces = _opened(original, first, map, verdicts or Verdicts())
        tracker = Tracker(package, authorship, tracked)
        if tracked and verdicts is not None:
            parking = Parking(package)
        else:
            accept_all(package)
        hidden = hide_literals(first, latest, pieces)
        old, new = parse(first, hidden[0]), parse(latest, hidden[1])
        places = source_map.bind(old, pieces)
    moved, notes = Moves(), set(package.notes())
    for move in moves if tracked else ():
        moved.add(move, (first, old), (latest, new))
    placed = _revise(package, old, new, places, tracker, moved)
    if tracked:
        tracker.spare_last_marks()
    else:
        accept_all(package, [*package.stories().values(), *package.margins()])
    if parking:
        parking.restore()
    if bare:
        remove_comments(package)
    else:
        keyed = recognised(package, comments) if verdicts is None else comments
        add_comments(package, keyed, new, placed)
    if package.notes().keys() - notes:
        put_in_order(package)
    tracker.renumber()
    stamping.stamp(package, stamp)
    return package.save()


def _opened(
    original: bytes, first: str, map: str, verdicts: Verdicts
) -> tuple[Package, str, list[Piece]]:
    """Open the original with those changes decided. Return it, its draft and the draft's map."""
    package = Package(original)
    pieces = source_map.load(map, package, original, first)
    if not any(verdicts):
        return package, first, pieces
    where = source_map.positions(package)
    accepted, rejected = ([e for e, at in where.items() if at in side] for side in verdicts)
    settle(package, accepted, rejected)
    package, made = Package(settled := package.save()), Package(settled)
    elements = {at: element for element, at in source_map.positions(package).items()}
    where = source_map.positions(made)
    accept_all(made)
    transcript = Transcript(made, source_map.labels_in(map))
    pieces = [
        Piece(span, Site(elements[where[leaf]], offset))
        for span, (leaf, offset) in transcript.pieces
    ]
    return package, transcript.text, pieces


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
    package: Package, old: Outline, new: Outline, places: Places, tracker: Tracker, moves: Moves
) -> Places:
    """Track every difference, and return the places of the latest draft's paragraphs."""
    composer = Composer(package, new.notes)
    reviser = Reviser(places, composer, tracker, moves)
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
    moves.mark(package, tracker)
    _update_fallbacks(package.body)
    return composer.places


def _update_fallbacks(body: Element) -> None:
    for stored in list(body.iter(tag("mc:AlternateContent"))):
        changes = stored.iter(*CHANGES, *tags("rPrChange pPrChange"))
        if any(THEIRS not in change.attrib for change in changes):
            copy_to_fallback(stored)
