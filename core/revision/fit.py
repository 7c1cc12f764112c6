"""Cut to fit: a ranked list of cuts, merges and tightenings. Code does the arithmetic."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..editorial.guards import losses
from ..editorial.notes import FIT, Note
from ..editorial.proposals import Proposal, proposal
from ..editorial.values import fingerprint
from ..errors import InputError, ModelError
from ..models.chat import Chat
from ..text.gist import shared
from ..text.mending import breaks
from ..text.spans import Span, hull, merge, overlapping
from ..text.splice import Edit, Splice
from .advice import advice
from .arranging import cuts, whole_blocks
from .manuscript import Manuscript
from .padding import trims
from .revise import carry_out
from .wordings import SHORTEN, proposed
from .worth import Unit, Worth, units_of

AUTHOR = "Cut to fit"
NO_MODEL = "No model is connected, so these are what rules can find: padding, repeats and details."
#: Cards beyond the target: so many, saving at least this share of what must go.
SPARE_CARDS, SPARE = 3, 0.25
#: How far under the target the list may end, as a share of it.
UNDER = 0.04
#: Sentences that a slow model, and a quick one, is asked to shorten; and the words that one needs.
FEW, MANY, LONG = 4, 40, 22
#: The loss for each word saved, where a sentence of no special worth has about 1.
PADDING, REWORDED, ASIDE = 0.05, 0.3, 0.45
MERGE = "Merge these two sentences into one shorter sentence."
_HARMLESS = re.compile(r"Drops (?:a name|a number:|a link|emphasis)")


class Fit(NamedTuple):
    #: Best first. No two touch the same words, so any of them can be taken together.
    notes: tuple[Note, ...]
    notice: str
    #: How many of the first notes it takes to reach the target.
    needed: int


class _Offer(NamedTuple):
    loss: float
    span: Span
    category: str
    reason: str
    proposal: Proposal


def cut_to_fit(manuscript: Manuscript, words: int, chat: Chat | None) -> Fit:
    """Return notes that would bring the text down to so many words, with some to spare."""
    text, form = manuscript.text, manuscript.form
    if form.is_code:
        raise InputError("Cut to fit works on prose, and this draft is source code.")
    if words < 1:
        raise InputError("A word target must be 1 or more.")
    count = form.count_words(text)
    if (excess := count - words) <= 0:
        return Fit((), f"It fits already: {count:,} words, for a target of {words:,}.", 0)
    refused = (note.span for note in manuscript.rejected if note.serves == FIT and note.span)
    kept, units = merge([*manuscript.protected, *refused]), units_of(manuscript)
    notices, main, advised = [] if chat else [NO_MODEL], list[str](), dict[int, str]()
    try:
        if chat and units:
            main, advised = advice(manuscript, units, excess / count, chat)
    except ModelError as error:
        chat, notices = None, [f"These are only what rules can find, for the model failed. {error}"]
    worth = Worth(units, [manuscript.setup.brief, *main], advised)
    offers = _cuts(manuscript, worth, kept, excess)
    cut = sorted(offer.span for offer in offers)
    staying = [unit for unit in units if not overlapping(cut, unit.span)]
    try:
        offers += _rewordings(manuscript, staying, kept, chat) if chat else []
    except ModelError as error:
        notices.append(f"The model shortened no sentences. {error}")
    offers += _trimmed(manuscript, staying, merge([*kept, *(offer.span for offer in offers)]))
    ranked, needed = _ranked(offers, excess, int(words * UNDER))
    if (short := excess - sum(offer.proposal.saves for offer in ranked)) > 0:
        notices.append(
            f"All of these leave it {short:,} over the target. Protected words, headings, tables, "
            "code and cuts that you rejected are never offered."
        )
    return Fit(tuple(_note(text, offer) for offer in ranked), " ".join(notices), needed)


def _cuts(manuscript: Manuscript, worth: Worth, kept: Sequence[Span], excess: int) -> list[_Offer]:
    """Return enough to reach the target by cuts alone, so that any rewording can be declined."""
    text, form = manuscript.text, manuscript.form
    offers, saved, spare = [], 0, 0
    for cut in worth.cuts(kept):
        edit = Edit(*(whole_blocks(text, cut.span, form) or cut.span), "")
        if overlapping(kept, edit.span) or breaks(text, cuts(text, [edit.span], form), form):
            continue
        made = proposal(text, [edit], form, losses(text, edit, form))
        offers.append(_Offer(cut.loss, edit.span, "cut", cut.reason, made))
        saved, spare = saved + made.saves, spare + (saved >= excess)
        if saved >= excess * (1 + SPARE) and spare >= SPARE_CARDS:
            break
    return offers


def _trimmed(
    manuscript: Manuscript, units: Sequence[Unit], kept: Sequence[Span]
) -> Iterator[_Offer]:
    text, form = manuscript.text, manuscript.form
    for unit in units:
        for trim in trims(manuscript, unit.span, kept):
            made = proposal(text, [trim.edit], form, losses(text, trim.edit, form))
            loss = ASIDE * (1 + len(made.warnings)) if trim.is_aside else PADDING
            yield _Offer(loss, trim.edit.span, "tighten", trim.reason, made)


def _rewordings(
    manuscript: Manuscript, units: Sequence[Unit], kept: Sequence[Span], chat: Chat
) -> list[_Offer]:
    """Ask for the most alike neighbours merged and the longest sentences shortened.

    A wording that raises any doubt, beyond a name or number that it can be said to drop, is left
    out: there is always a cut to take its place.
    """
    text, form = manuscript.text, manuscript.form
    notes = list(_worth_asking(text, units, kept, FEW if chat.is_slow or chat.small else MANY))
    origin = carry_out(manuscript, notes, chat)
    offers = []
    for note in notes:
        changes = [change for change in origin.changes if note.id in change.notes]
        if not changes or note.id in origin.not_done or (span := note.span) is None:
            continue
        made = proposed(manuscript, changes)
        if not all(span.covers(edit.span) for edit in made.edits):
            continue
        new = Splice(edit.edit.shift(-span.start) for edit in made.edits).apply(note.quote)
        if new.strip() and made.saves >= 3 and all(map(_HARMLESS.match, made.warnings)):
            made = made.but(warnings=losses(text, Edit(*span, new), form))
            reason = (
                "Two sentences on one point become one."
                if note.category == "merge"
                else "The same point in fewer words."
            )
            offers.append(
                _Offer(REWORDED * (1 + len(made.warnings)), span, note.category, reason, made)
            )
    return offers


def _worth_asking(
    text: str, units: Sequence[Unit], kept: Sequence[Span], most: int
) -> Iterator[Note]:
    free = [u for u in units if not overlapping(kept, u.span) and not re.search('["“”]', u.text)]
    pairs = [
        (shared(one.gist, other.gist), hull([one.span, other.span]))
        for one, other in pairwise(free)
        if one.block == other.block and not text[one.span.end : other.span.start].strip()
        if one.words + other.words <= 60
    ]
    alike = [span for weight, span in sorted(pairs, reverse=True) if weight >= 4][: most // 4]
    longest = sorted((u for u in free if LONG <= u.words <= 80), key=lambda unit: -unit.words)
    taken: list[Span] = []
    for span in [*alike, *(unit.span for unit in longest)]:
        if len(taken) < most and not any(map(span.overlaps, taken)):
            taken.append(span)
            category, comment = ("merge", MERGE) if span in alike else ("tighten", SHORTEN)
            yield Note(id=fingerprint(span), comment=comment, category=category).at(span, text)


def _ranked(offers: Sequence[_Offer], excess: int, slack: int) -> tuple[list[_Offer], int]:
    """Return the offers, least loss first, and how many reach the target.

    One that would overshoot by more than `slack` words waits among the spares, if others can do it.
    """
    ordered = sorted((o for o in offers if o.proposal.saves > 0), key=lambda o: (o.loss, o.span))
    first, waiting, left = list[_Offer](), list[_Offer](), excess
    for offer in ordered:
        fits = left > 0 and offer.proposal.saves <= left + slack
        (first if fits else waiting).append(offer)
        left -= offer.proposal.saves if fits else 0
    if left > 0 and waiting:
        first.append(last := min(waiting, key=lambda offer: offer.proposal.saves))
        waiting.remove(last)
        left -= last.proposal.saves
        for offer in reversed(first[:-1]):  # it overshoots, so some earlier cuts can be spared
            if -left > slack and offer.proposal.saves <= -left:
                first.remove(offer)
                waiting.insert(0, offer)
                left += offer.proposal.saves
    spared = accumulate((offer.proposal.saves for offer in waiting), initial=0)
    enough = sum(saved < excess * SPARE for saved in spared)
    return [*first, *waiting[: max(SPARE_CARDS, enough)]], len(first)


def _note(text: str, offer: _Offer) -> Note:
    quote = offer.span.of(text)
    return Note(
        id=fingerprint(FIT, offer.proposal.id, quote),
        comment=offer.reason,
        category=offer.category,
        author=AUTHOR,
        proposal=offer.proposal,
        warnings=offer.proposal.warnings,
        serves=FIT,
    ).at(offer.span, text)
