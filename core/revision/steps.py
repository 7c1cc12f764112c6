"""A plan as notes: one a step, each with its reason and its wording."""

from collections.abc import Sequence

from ..editorial.guards import losses
from ..editorial.notes import Note
from ..editorial.proposals import Proposal, Proposed, proposal
from ..editorial.rounds import Origin
from ..editorial.values import fingerprint
from ..models.chat import Chat
from ..text.spans import Span, overlapping
from ..text.splice import Edit
from ..text.words import shorten
from .arranging import is_in_place, top
from .manuscript import Manuscript
from .plan import Step, planned
from .revise import NO_MODEL, NOT_PLANNED, carry_out
from .rewriting import UNCHANGED
from .wordings import NoWordingError, proposed

AUTHOR = "Plan"
_CATEGORIES = {"delete": "cut"}


def steps(manuscript: Manuscript, note: Note, chat: Chat | None) -> list[Note]:
    """Return the plan for a note, in the order of the text. Any of its steps can be taken alone.

    A step whose wording could not be made has no proposal, and a warning that says why.
    """
    if chat is None:
        raise NoWordingError(NO_MODEL)
    plan = [step for step in _joined(planned(manuscript, [note], chat)) if _may(manuscript, step)]
    cards = [_card(manuscript, step) for step in plan]
    written = [
        step._replace(
            note=card, action="insert" if step.action == "insert" else "rewrite", merged=None
        )
        for step, card in zip(plan, cards, strict=True)
        if step.action not in ("delete", "move")
    ]
    origin = carry_out(manuscript, [step.note for step in written], chat, steps=written)
    found = []
    for step, card in zip(plan, cards, strict=True):
        excuse = origin.not_done.get(card.id)
        if made := _wording(manuscript, step, card, origin):
            found.append(card.but(proposal=made))
        elif excuse and excuse != UNCHANGED:
            found.append(card.but(warnings=(excuse,)))
    if not found:
        raise NoWordingError(NOT_PLANNED)
    return sorted(found, key=lambda card: card.start or 0)


def _joined(plan: Sequence[Step]) -> list[Step]:
    """Join rewrites of one paragraph into one step, and drop those of a paragraph that goes."""
    gone = [s.merged or s.paragraph for s in plan if s.action in ("delete", "merge")]
    kept: dict[object, Step] = {}
    for step in plan:
        if step.action == "rewrite" and any(span.covers(step.paragraph) for span in gone):
            continue
        key = step.paragraph if step.action in ("rewrite", "merge") else step
        if (other := kept.get(key)) and other != step and not (other.merged and step.merged):
            how, why = f"{other.how} {step.how}", f"{other.why} {step.why}".strip()
            step = (step if step.merged else other)._replace(how=how, why=why)
        kept[key] = step
    return list(kept.values())


def _may(manuscript: Manuscript, step: Step) -> bool:
    """Whether a step does anything, and leaves protected words alone."""
    text = manuscript.text
    if step.action == "move":
        return not is_in_place(text, Proposed.move(text, step.paragraph, step.to), manuscript.form)
    gone = step.paragraph if step.action == "delete" else step.merged
    return not (gone and overlapping(manuscript.protected, gone))


def _card(manuscript: Manuscript, step: Step) -> Note:
    """Make the note for one step of a plan.

    Its comment still says what to do if a person rewords it, and the wording is dropped.
    """
    text, span = manuscript.text, step.paragraph
    several = len(manuscript.form.read(text).blocks_in(span)) > 1
    this = "these paragraphs" if several else "this paragraph"
    if step.action == "insert":
        span = _beside(manuscript, step)
        what = f"Add a paragraph {'before' if step.first else 'after'} this one: {step.how}"
    elif step.action == "move":
        after = f"after “{shorten(_beside(manuscript, step).of(text), 40)}”"
        what = f"Move {this} {'to the top.' if step.to <= top(text, manuscript.form) else after}"
    elif step.merged:
        what = f"Merge “{shorten(step.merged.of(text), 40)}” into {this}."
    else:
        what = f"Cut {this}." if step.action == "delete" else step.how.partition(" (in order to")[0]
    return Note(
        id=fingerprint("step", step.note.id, step.action, span, step.to, what),
        comment=what if step.why in what else f"{what} {step.why}",
        category=_CATEGORIES.get(step.action, step.action),
        severity=step.note.severity,
        author=AUTHOR,
        scope="paragraphs",
        serves=step.note.id,
    ).at(span, text)


def _beside(manuscript: Manuscript, step: Step) -> Span:
    """Return the paragraph that a new or moved one will stand next to."""
    near = Span(step.to, step.to + 1).shift(0 if step.first else -1)
    blocks = manuscript.form.read(manuscript.text).blocks_in(near)
    return blocks[0].body if blocks else Span(step.to, step.to)


def _wording(manuscript: Manuscript, step: Step, card: Note, origin: Origin) -> Proposal | None:
    text, form = manuscript.text, manuscript.form
    if step.action == "move":
        return proposal(text, [Proposed.move(text, step.paragraph, step.to)], form)
    if step.action == "delete":
        cut = Edit(*step.paragraph.strip(text), "")
        return proposal(text, [cut], form, losses(text, cut, form))
    changes = [change for change in origin.changes if change.notes[0] == card.id]
    if step.merged and origin.not_done.get(card.id, UNCHANGED) == UNCHANGED:
        return proposed(
            manuscript, changes, [Proposed.of(text, Edit(*step.merged.strip(text), ""))]
        )
    return proposed(manuscript, changes) if changes and card.id not in origin.not_done else None
