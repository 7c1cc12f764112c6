"""How much of the text a note may change, and the orders that code can carry out alone."""

import re

from ..editorial.notes import Note
from ..editorial.proposals import Proposed, Scope
from ..text.forms import Form
from ..text.spans import Span, hull, occurrences
from ..text.structure import Block
from . import arranging

_WHOLE = r"(?:whole|entire)"
_NOT_A_PLACE = "".join(f"(?<!{word} )" for word in ("in", "of", "from", "with", "to", "for"))


def _naming(unit: str) -> str:
    """Return a pattern for words that name the unit as a note's subject.

    "Cut this paragraph" is about the paragraph. "The best line in this paragraph" is not.
    """
    return (
        rf"{_NOT_A_PLACE}\b(?:(?:this|these) (?:(?:{_WHOLE}|two|three) )?|the {_WHOLE} ){unit}s?\b"
    )


_PART = r"the (?:lead|lede|ending|conclusion|introduction)\b(?!['’])"
_SAYS: dict[Scope, re.Pattern[str]] = {
    "sentences": re.compile(_naming("(?:sentence|word|phrase|clause|line)"), re.I),
    "section": re.compile(_naming("section"), re.I),
    "paragraphs": re.compile(
        rf"{_naming('paragraph')}|\A\W*(?:move|replace|rewrite|cut) {_PART}"
        r"|\A\W*(?:merge|combine) [^.;]*\b(?:paragraph|argument|point)s?\b",
        re.I,
    ),
}
_THING = (
    rf"(?:(?:this|these|the) (?:(?:{_WHOLE}|two|three) )?(?:sentence|paragraph|section)s?|{_PART}"
    r"|(?P<bare>this|these|it))"
)
_ORDER = re.compile(
    rf"(?:\A|(?<=[.!?;:—–]))\s*(?:please )?(?:(?P<cut>cut|delete|remove|drop) {_THING}"
    rf"(?: entirely| altogether)?"
    rf"|move {_THING.replace('bare', 'it')} (?:up |down )?to the (?:very )?"
    r"(?:(?P<top>top|start|beginning)|end|bottom)"
    r"(?P<piece> of the (?:piece|article|draft|essay|text))?)\s*(?:[.!;:—–]|\Z)",
    re.I,
)
#: Beside an order, these show that more is wanted than the order says.
_MORE = re.compile(
    r"(?i)\b(?:or|but|except|unless|if|instead|keep|save|replace|move|merge|fold|add|put|say|then"
    r"|rewrite|reword|shorten|tighten|trim|make)\b"
)
MOVES = re.compile(r"(?i)\b(?:move|reorder|swap|belongs|lead with|open with|end with)\b")
#: Kinds of note that set one sentence against another.
_PAIRED = ("repetition", "contradiction")
MERGES = re.compile(r"(?i)\b(?:merge|combine|fold|consolidate)\b")


def scope_of(note: Note) -> Scope:
    """Return the scope that a note was given or, failing that, the one that its comment names."""
    if note.span is None:
        return "whole"
    named = (scope for scope, pattern in _SAYS.items() if pattern.search(note.comment))
    return note.scope or next(named, "sentences")


def reach(text: str, note: Note, form: Form) -> Span:
    """Return the stretch of the text that a note's scope covers."""
    return _widened(text, note.span or Span(0, 0), scope_of(note), form)


def _widened(text: str, span: Span, scope: Scope, form: Form) -> Span:
    sentences = form.widen(text, span)
    if scope in ("words", "sentences"):
        return span if scope == "words" else sentences
    if scope == "whole":
        return Span(0, len(text)).strip(text)
    blocks, own = form.blocks(text), form.read(text).blocks_in(sentences)
    if not own or scope == "paragraphs":
        return hull([sentences, *(block.body for block in own)]).strip(text)
    first, last = blocks.index(own[0]), blocks.index(own[-1])
    above = [n for n in range(first + 1) if blocks[n].kind == "heading"]
    heads = [n for n in above[-1:] if blocks[n].span.start >= arranging.top(text, form)]
    level = blocks[heads[0]].level if heads else 99
    ends = (n for n in range(last + 1, len(blocks)) if 0 < _rank(blocks[n]) <= level)
    start = blocks[heads[0]].span.start if heads else min(arranging.top(text, form), span.start)
    return Span(start, blocks[next(ends, len(blocks)) - 1].span.end).strip(text)


def _rank(block: Block) -> int:
    return max(1, block.level) if block.kind == "heading" else 0


def needs_a_plan(note: Note) -> bool:
    """Whether a note asks for more than one passage rewritten where it stands."""
    scope = scope_of(note)
    asks = MOVES.search(note.comment) or MERGES.search(note.comment)
    return scope in ("section", "whole") or (scope == "paragraphs" and bool(asks))


def rearranges(note: Note) -> bool:
    """Whether it asks for text to be moved or cut whole, which no rewrite in place can do."""
    return bool(MOVES.search(note.comment) or _ORDER.search(note.comment))


def ordered(text: str, note: Note, form: Form) -> Proposed | None:
    """Return the cut or the move that a comment plainly orders, if it asks for nothing else."""
    order, scope = _ORDER.search(note.comment), scope_of(note)
    if order is None or note.span is None or scope == "whole" or form.is_code:
        return None
    if _MORE.search(note.comment.replace(order[0], " ")):
        return None
    span = reach(text, note, form)
    if scope == "section":
        kinds = [block.kind for block in form.read(text).blocks_in(note.span)]
        chosen = note.own and not note.scope and kinds[-1:] != ["heading"]
        if chosen and (selected := arranging.whole_blocks(text, note.span, form)):
            span = selected
        elif [block.kind for block in form.read(text).blocks_in(span)[:1]] != ["heading"]:
            return None  # with no heading, code cannot tell where a section begins and ends
    # On a few words, "Cut this" may mean just those, and "the end" that of their sentence.
    is_clear = scope in ("paragraphs", "section") or (
        scope == "sentences"
        and (span == note.span.strip(text) or not (order["bare"] or order["it"]))
    )
    if order["cut"]:
        return Proposed(start=span.start, end=span.end, quote=span.of(text)) if is_clear else None
    if not (is_clear or order["piece"] or (order["top"] or "").lower() == "top"):
        return None
    if scope == "words":
        return None
    return Proposed.move(
        text, span, (arranging.top if order["top"] else arranging.bottom)(text, form)
    )


def is_moot(text: str, note: Note, form: Form) -> bool:
    """Whether a note no longer applies: its words are where it wants them, or its rival is gone."""
    if note.proposal and all(edit.kind == "move" for edit in note.proposal.edits):
        return all(arranging.is_in_place(text, edit, form) for edit in note.proposal.edits)
    rivals = (e.quote for e in note.evidence if e.start is not None and note.category in _PAIRED)
    if not all(occurrences(text, quote) for quote in rivals):
        return not note.own
    order = None if note.is_exact or note.query else ordered(text, note, form)
    return bool(order and order.kind == "move" and arranging.is_in_place(text, order, form))
