"""Cuts and moves as edits, with the spaces and blank lines around them put right."""

from collections.abc import Iterable, Sequence

from ..editorial.proposals import Proposal, Proposed
from ..errors import InputError
from ..text.cutting import removal
from ..text.forms import Form
from ..text.mending import breaks, mended
from ..text.spans import Span, hull, splits_word
from ..text.splice import Edit
from ..text.structure import Block
from ..text.words import count_words, shorten

#: A first line of more words than this is no title.
LONGEST_TITLE = 16


def as_edits(text: str, proposal: Proposal, form: Form, taken: Sequence[Span] = ()) -> list[Edit]:
    """Return the edits that make a proposal, in order. No cut takes white space from `taken`."""
    for one in proposal.edits:
        if one.span.of(text) != one.quote or max(one.end, one.to or 0) > len(text):
            raise InputError(f"“{shorten(one.quote)}” has been edited. Ask for the wording again.")
    edits = [one.edit for one in proposal.edits if one.kind in ("replace", "insert")]
    gone = [one for one in proposal.edits if one.kind in ("cut", "move")]
    edits += cuts(text, [one.span for one in gone], form, [*taken, *(e.span for e in edits)])
    for one in gone:
        if one.to is not None:
            if is_in_place(text, one, form):
                raise InputError(f"“{shorten(one.quote)}” is already there.")
            if (edit := arrival(text, one, form, [edit.span for edit in edits])) is None:
                raise InputError(f"“{shorten(one.quote)}” cannot be moved to that place.")
            edits.append(edit)
    return sorted(edits, key=lambda edit: edit.span)


def cuts(text: str, spans: Sequence[Span], form: Form, taken: Sequence[Span] = ()) -> list[Edit]:
    """Return an edit for each of the spans, which are in order and apart.

    Neighbours in a block are cut as one, so that no empty paragraph or list item is left behind.
    """
    runs: list[list[Span]] = []
    for span in spans:
        between = Span(runs[-1][-1].end if runs else 0, span.start)
        adjoins = not between.of(text).strip() and not any(map(between.touches, taken))
        if runs and adjoins and len(form.read(text).blocks_in(hull([runs[-1][-1], span]))) < 2:
            runs[-1].append(span)
        else:
            runs.append([span])
    edits: list[Edit] = []
    for index, run in enumerate(runs):
        others = [*taken, *(edit.span for edit in edits[-1:]), *map(hull, runs[index + 1 :][:1])]
        whole = _cut(text, hull(run), form, others)
        bounds = [whole.start, *(max(whole.start, span.start) for span in run[1:]), whole.end]
        texts = [whole.text, *[""] * (len(run) - 1)]
        edits += map(Edit, bounds, bounds[1:], texts)
    return edits


def _cut(text: str, span: Span, form: Form, taken: Sequence[Span]) -> Edit:
    if form.is_code:
        return Edit(*span, "")
    if (blocks := whole_blocks(text, span, form)) and not any(map(blocks.overlaps, taken)):
        span = blocks
    elif not _stands_apart(text, span):
        return Edit(*span, "")
    edit = Edit(*(removal(text, span, taken) or span), "")
    return mended(text, [edit], form, taken)[0] if breaks(text, [edit], form) else edit


def _stands_apart(text: str, span: Span) -> bool:
    """Whether to take out just these characters would leave a space over."""
    before, after = text[max(0, span.start - 1) : span.start], text[span.end : span.end + 1]
    return span == span.strip(text) and not before.strip() and after.strip() in ".,;:!?)"


def whole_blocks(text: str, span: Span, form: Form) -> Span | None:
    """Return the blocks, with their markers, if the span has all their words and no others."""
    core = span.strip(text)
    blocks = form.read(text).blocks_in(core)
    if not blocks or not all(core.covers(block.body.strip(text)) for block in blocks):
        return None
    return hull([core, *(block.span for block in blocks)]).strip(text)


def arrival(
    text: str, move: Proposed, form: Form, taken: Iterable[Span] = (), words: str | None = None
) -> Edit | None:
    """Return the insertion that brings moved words, or `words` in their place, to their new place.

    None if that place is within one of the `taken` spans.
    """
    to, blocks = move.to or 0, whole_blocks(text, move.span, form)
    source, there = blocks or move.span.strip(text), _block_at(text, to, form)
    if form.is_code or there is None:
        options = [Edit(to, to, move.span.of(text) if words is None else words)]
    elif blocks or not there.is_prose:
        indent = _indent(text, source.start) if blocks else ""
        is_item = bool(blocks) and form.read(text).blocks_in(source)[0].kind == "item"
        words = indent + (source.of(text) if words is None else words)
        options = new_paragraph(text, to, words, form, is_item=is_item)
    else:
        words = source.of(text) if words is None else words
        options = [_among_words(text, min(max(to, there.body.start), there.body.end), words)]
    taken = list(taken)
    return next((edit for edit in options if not any(map(edit.span.overlaps, taken))), None)


def is_in_place(text: str, move: Proposed, form: Form) -> bool:
    """Whether the words already stand where the move would take them."""
    source = whole_blocks(text, move.span, form) or move.span
    at = edit.start if (edit := arrival(text, move, form)) else source.start
    return not text[min(at, source.end) : max(at, source.start)].strip()


def new_paragraph(
    text: str, to: int, words: str, form: Form, *, is_item: bool = False
) -> list[Edit]:
    """Return the ways to put a paragraph at the break nearest to `to`, the better one first."""
    if (there := _block_at(text, to, form)) is None:
        return [Edit(to, to, words)]
    blocks = form.blocks(text)
    index = blocks.index(there) + (2 * to > there.span.start + there.span.end)
    before, after = blocks[max(0, index - 1) : index], blocks[index : index + 1]
    gap = _gap(text, form, [*before, *after] if is_item else [])
    ends = (block.span.strip(text).end for block in before)
    starts = (block.span.strip(text).start for block in after)
    return [
        *(Edit(end, end, gap + words) for end in ends),
        *(Edit(at, at, words + gap) for s in starts for at in [s - len(_indent(text, s))]),
    ]


def _gap(text: str, form: Form, beside_item: Sequence[Block]) -> str:
    """Return what parts paragraphs in this text, or the items of the list that one is joining."""
    line = "\r\n" if "\r\n" in text else "\n"
    blocks = form.blocks(text)
    for item in (block for block in beside_item if block.kind == "item"):
        index = blocks.index(item)
        pairs = (blocks[at : at + 2] for at in (index - 1, index) if 0 <= at < len(blocks) - 1)
        gaps = (text[a.span.end : b.span.start] for a, b in pairs if a.kind == b.kind)
        return line * 2 if any(gap.count("\n") > 1 for gap in gaps) else line
    on_lines = form.format == "text" and len(blocks) > 1 and line * 2 not in text.strip()
    return line if on_lines else line * 2


def _indent(text: str, at: int) -> str:
    lead = text[text.rfind("\n", 0, at) + 1 : at]
    return "" if lead.strip() else lead


def _block_at(text: str, at: int, form: Form) -> Block | None:
    read = form.read(text)
    inside = read.blocks_in(Span(at, at + 1))
    return inside[0] if inside else read.block_before(at) or next(iter(read.blocks), None)


def _among_words(text: str, at: int, words: str) -> Edit:
    before, after = text[max(0, at - 1) : at], text[at : at + 1]
    if splits_word(text, Span(at, at)) or count_words(words) > 2 * len(words.split()):  # no spaces
        return Edit(at, at, words)
    lead = " " if before.strip() and before not in "(“‘[>" else ""
    tail = " " if after.strip() not in ".,;:!?)”’]<" else ""
    return Edit(at, at, lead + words + tail)


def top(text: str, form: Form) -> int:
    """Return where the piece begins, below its front matter and its title."""
    blocks = [block for block in form.blocks(text) if block.is_read]
    if len(blocks) > 1 and _is_title(text, blocks):
        return blocks[1].span.start
    return blocks[0].span.start if blocks else 0


def bottom(text: str, form: Form) -> int:
    """Return where the piece ends, above its footnotes."""
    ends = (b.span.end for b in reversed(form.blocks(text)) if b.is_read and not b.footnote)
    return next(ends, len(text))


def _is_title(text: str, blocks: Sequence[Block]) -> bool:
    first, words = blocks[0], blocks[0].body.of(text).strip()
    if first.kind == "heading":
        return not any(b.kind == "heading" and b.level <= first.level for b in blocks[1:])
    return (
        first.kind == "paragraph" and count_words(words) <= LONGEST_TITLE and words[-1:].isalnum()
    )
