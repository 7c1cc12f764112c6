"""A point on which a draft is at odds with itself, and what it means to choose one form."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..text.splice import Edit
from .sheets import Rule
from .values import Text, Value

if TYPE_CHECKING:
    from .notes import Note


#: The warning on each consistency note, which keeps it from being applied unseen.
UNSETTLED = "Only the writer can settle this"


class Option(Value):
    """One of the forms that the draft uses."""

    label: Text
    count: int
    #: What would put every other place into this form. In the draft, in order and apart.
    edits: tuple[Edit, ...] = ()
    #: What a style sheet would need, to hold later drafts to it. With none, it cannot be kept.
    rules: tuple[Rule, ...] = ()


class Choice(Value):
    #: That of its notes, which stand wherever the first option is not used, and propose it.
    group: str
    #: Such as "Hyphenation".
    topic: Text
    options: tuple[Option, ...]


class Chosen(NamedTuple):
    #: By id, the words for each note's span: its own replacement, or another form's.
    accept: dict[str, str]
    #: The ids of notes whose words already have the chosen form.
    reject: list[str]
    #: Places that have no note, because they have the form that was proposed.
    add: list[Edit]
    #: Why, for those.
    comment: str


def chosen(choice: Choice, option: int, notes: Iterable["Note"]) -> Chosen:
    """Return what it takes to give the draft that form throughout.

    `notes` may hold other groups' too.
    """
    form = choice.options[option]
    edits = {edit.span: edit for edit in form.edits}
    accept, reject = {}, []
    for note in notes:
        if note.group == choice.group and note.span:
            if edit := edits.pop(note.span, None):
                accept[note.id] = edit.text
            else:
                reject.append(note.id)
    add = list(edits.values()) if option else []
    return Chosen(accept, reject, add, f"{choice.topic}: {form.label} throughout.")
