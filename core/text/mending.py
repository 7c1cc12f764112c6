"""Edits that would leave markup broken, and the nearest ones that do not."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple

from .forms import Form
from .spans import Span, hull
from .splice import Edit, Splice
from .structure import Pair, Structure


class _Piece(NamedTuple):
    kind: Literal["open", "close", "space", "words"]
    text: str
    pair: Pair | None = None


class _Kept(NamedTuple):
    """An edit, and the signs within it that stay, after its text."""

    edit: Edit
    signs: tuple[_Piece, ...] = ()

    @property
    def whole(self) -> Edit:
        return self.edit._replace(text=self.edit.text + _joined(self.signs))


def breaks(draft: str, edits: Sequence[Edit], form: Form) -> bool:
    """Whether markup that the edits leave would stop being markup, or lack its partner."""
    return any(_breaks(draft, *group, form) for group in _groups(draft, edits, form))


def mended(
    draft: str, edits: Sequence[Edit], form: Form, clear_of: Sequence[Span] = ()
) -> list[Edit]:
    """An edit for each of `edits`, with the same effect on the words and none on the markup.

    To cut the first word of a bold phrase is to cut its space too; to cut the only one is to cut
    the stars. A cut that runs out of a link leaves the link's bracket. What cannot be mended, or
    not without touching `clear_of`, is returned as it is.
    """
    read = form.read(draft)
    better: dict[Edit, Edit] = {}
    for excerpt, group in _groups(draft, edits, form):
        if not read.marks_in(excerpt) and not read.signs_in(excerpt):
            continue
        for kept in (list(map(_Kept, group)), _keeping_partners(read, group)):
            tidy = _underlined(read, list(_tidied(read, kept)))
            apart = all(a.end <= b.start for a, b in pairwise(tidy))
            grown = [new.span for old, new in zip(group, tidy, strict=True) if new != old]
            clear = not any(span.overlaps(held) for span in grown for held in clear_of)
            if apart and clear and not breaks(draft, tidy, form):
                better |= dict(zip(group, tidy, strict=True))
                break
    return [better.get(edit, edit) for edit in edits]


def _groups(draft: str, edits: Sequence[Edit], form: Form) -> list[tuple[Span, list[Edit]]]:
    """The edits that must be judged together, each lot with the excerpt to read them in."""
    groups: list[tuple[Span, list[Edit]]] = []
    for edit in sorted(edits, key=lambda edit: edit.span) if not form.is_code else ():
        excerpt, group = form.excerpt(draft, edit.span), [edit]
        while groups and groups[-1][0].end >= excerpt.start:
            earlier, before = groups.pop()
            before += group
            excerpt, group = hull([earlier, excerpt]), before
        groups.append((excerpt, group))
    return groups


def _breaks(draft: str, excerpt: Span, edits: Sequence[Edit], form: Form) -> bool:
    splice = Splice(edit.shift(-excerpt.start) for edit in edits)
    before = form.parse(excerpt.of(draft))
    after = form.parse(splice.apply(before.text))
    if len(after.strays) > len(before.strays):
        return True
    rules = (mark.span for mark in before.marks if mark.kind == "rule")
    table_stays = _widths(before) and any(map(splice.follow, rules))
    if table_stays and (not _widths(after) or _widths(after) - _widths(before)):
        return True
    edges = set(_edges(after))
    left = ((splice.follow(Span(at, at + 1)), side) for at, side in _edges(before))
    return any(span and (span.start, side) not in edges for span, side in left)


def _edges(read: Structure) -> Iterator[tuple[int, str]]:
    """The first and last character of each pair, and of each mark that means something."""
    marks = (m.span for m in read.marks if m.kind not in ("sign", "underline", "address", "rule"))
    free = (span for span in marks if not _is_inside_code(read, span))
    for span in (*free, *(pair.span for pair in read.pairs)):
        yield from ((span.start, "first"), (span.end - 1, "last"))


def _is_inside_code(read: Structure, span: Span) -> bool:
    """Whether the span is all that lies between two signs of code.

    The words between two signs may be edited at will. It is the signs that must stay.
    """
    around = read.signs_in(Span(span.start - 1, span.start))
    return any(p.kind == "code" and (p.open.end, p.close.start) == span for _, p in around)


def _widths(read: Structure) -> set[int]:
    return {len(row) for block in read.blocks for row in block.rows}


def _keeping_partners(read: Structure, edits: Sequence[Edit]) -> list[_Kept]:
    splice = Splice(edits)
    return [_keeping(read, _clear_of_halves(read, edit), splice) for edit in edits]


def _clear_of_halves(read: Structure, edit: Edit) -> Edit:
    """Adjust an edit so that it cuts no mark in half.

    Half a sign is taken for the whole of it. Half a formula or a citation is left alone.
    """
    start, end = edit.span
    for mark in read.marks_in(edit.span):
        if mark.kind == "sign":
            start, end = min(start, mark.span.start), max(end, mark.span.end)
        elif mark.span.start < edit.start and mark.span.end <= edit.end:
            start = start if _is_inside_code(read, mark.span) else mark.span.end
        elif edit.start <= mark.span.start and edit.end < mark.span.end:
            end = end if _is_inside_code(read, mark.span) else mark.span.start
    if not edit.text and read.text[start - 1 : start] in "\n" and read.text.startswith(" ", end):
        end += 1  # or it would indent the line
    return Edit(start, max(start, end), edit.text)


def _keeping(read: Structure, edit: Edit, all_edits: Splice) -> _Kept:
    """The signs in `edit` whose partners stay must stay too."""
    text = read.text
    halves = [
        (sign, pair)
        for sign, pair in read.signs_in(edit.span)
        if not all_edits.hits(pair.close if sign == pair.open else pair.open)
    ]
    if len(halves) == 1 and halves[0][0].covers(edit.span) and not edit.text:
        pair = halves[0][1]  # whoever cuts a sign and nothing else wants the formatting gone
        return _Kept(Edit(*pair.span, text[pair.open.end : pair.close.start]))
    kept = [(sign, _sign(text, sign, pair)) for sign, pair in halves]
    if "\n" not in edit.span.of(text):
        rules = (mark.span for mark in read.marks_in(edit.span) if mark.kind == "rule")
        kept += [(rule, _Piece("words", f" {rule.of(text)} ")) for rule in rules]
    return _Kept(edit, tuple(piece for _, piece in sorted(kept, key=lambda one: one[0])))


def _sign(text: str, sign: Span, pair: Pair) -> _Piece:
    """One that had a line to itself, as a fence has, keeps it."""
    own_line = pair.kind == "block" and text[sign.start - 1 : sign.start] in "\n"
    before = "\n" if own_line else ""
    after = "\n" if own_line and text.startswith("\n", sign.end) else ""
    return _Piece("open" if sign == pair.open else "close", before + sign.of(text) + after, pair)


def _tidied(read: Structure, edits: Sequence[_Kept]) -> Iterator[Edit]:
    """Tidy edits, taking as one those with only signs and spaces between them."""
    cluster: list[_Kept] = []
    for kept, following in zip_longest(edits, edits[1:]):
        cluster.append(kept)
        reach = kept.edit.end + len(_joined(_run(read, kept.edit.end, 1)))
        if not following or reach < following.edit.start:
            yield from _tidy(read, cluster)
            cluster = []


def _tidy(read: Structure, cluster: Sequence[_Kept]) -> list[Edit]:
    first, last = cluster[0].edit, cluster[-1].edit
    left, right = _run(read, first.start, -1), _run(read, last.end, 1)
    pieces = [*left]
    for (edit, signs), following in zip_longest(cluster, cluster[1:]):
        lead, words, tail = edit.text.partition(edit.text.strip() or "\0")
        pieces += [_Piece("space", lead), _Piece("words", words), _Piece("space", tail), *signs]
        if following:
            pieces += _run(read, edit.end, 1, following.edit.start)
    pieces = [piece for piece in [*pieces, *right] if piece.text]
    start, end = first.start - len(_joined(left)), last.end + len(_joined(right))
    loose = any(signs or not e.text or e.text != e.text.strip() for e, signs in cluster)
    tidy = _normal(pieces, read.text) if loose else pieces
    if tidy == pieces:
        return [kept.whole for kept in cluster]
    tidy = _trimmed(tidy, read.text[start - 1 : start], read.text[end : end + 1])
    while left and tidy and left[0] == tidy[0]:
        start, left, tidy = start + len(left[0].text), left[1:], tidy[1:]
    while right and tidy and right[-1] == tidy[-1]:
        end, right, tidy = end - len(right[-1].text), right[:-1], tidy[:-1]
    bounds = [start, *(kept.edit.start for kept in cluster[1:]), end]
    texts = [_joined(tidy), *[""] * (len(cluster) - 1)]
    return [Edit(a, b, text) for (a, b), text in zip(pairwise(bounds), texts, strict=True)]


def _run(read: Structure, at: int, step: int, limit: int | None = None) -> list[_Piece]:
    """The spaces and signs that lie next to `at` in that direction, in the order of the text."""
    found, text = [], read.text
    while at != limit and 0 <= (index := at if step > 0 else at - 1) < len(text):
        signs = read.signs_in(Span(index, index + 1))
        if signs and signs[0][1].kind != "block" and at == signs[0][0][step < 0]:
            found.append(_sign(text, *signs[0]))
        elif not signs and (text[index] == " " or _is_a_wrap(text, index)):
            found.append(_Piece("space", text[index]))
        else:
            break
        at += step * len(found[-1].text)
        if limit is not None and at > limit:
            return found[:-1]
    return found[::step]


def _is_a_wrap(text: str, index: int) -> bool:
    return text[index] == "\n" and "\n" not in text[index - 1 : index] + text[index + 1 : index + 2]


def _normal(pieces: Sequence[_Piece], text: str) -> list[_Piece]:
    """Move spaces outside their signs, and drop any pair that is empty or continues another."""
    done: list[_Piece] = []
    waiting, changed = list(reversed(pieces)), False
    while waiting:
        piece = waiting.pop()
        last = done[-1] if done else _Piece("words", "")
        inline = all(p.pair is None or p.pair.kind != "block" for p in (last, piece))
        match last.kind, piece.kind:
            case ("open", "space") | ("space", "close") if inline:
                waiting += [done.pop(), piece]
            case "open", "close" if inline and last.pair == piece.pair and last.text[0] != "!":
                done.pop()
            case "close", "open" if _are_alike(last.pair, piece.pair, text):
                done.pop()
            case "space", "space" if changed:
                done[-1] = max(last, piece, key=lambda space: "\n" in space.text)
            case _:
                done.append(piece)
                continue
        changed = True
    return done


def _are_alike(one: Pair | None, other: Pair | None, text: str) -> bool:
    return bool(
        one and other and (one.open.of(text), one.target) == (other.open.of(text), other.target)
    )


def _trimmed(pieces: list[_Piece], before: str, after: str) -> list[_Piece]:
    """Drop a space left at the end of a line, at its start, or before a full stop."""
    if pieces and pieces[-1].kind == "space" and after in "\n.,;:!?)":
        pieces = pieces[:-1]
    return pieces[1:] if pieces and pieces[0].text == " " and before in "\n(" else pieces


def _underlined(read: Structure, edits: list[Edit]) -> list[Edit]:
    """A heading that grows takes its underline, and any line above it, along."""
    text, whole = read.text, hull(edit.span for edit in edits)
    for block in read.blocks_in(whole)[:1]:
        lines = [mark.span for mark in read.marks_in(block.span) if mark.kind == "underline"]
        growth = sum(len(edit.text) - (edit.end - edit.start) for edit in edits)
        if lines and block.body.covers(whole):
            short = block.body.end - block.body.start + growth - len(lines[-1].of(text))
            more, last = text[lines[-1].start] * short, edits[-1]
            if more:
                edits[-1] = Edit(
                    last.start, lines[-1].start, last.text + text[last.end : lines[-1].start] + more
                )
            if more and len(lines) > 1:
                first = edits[0]
                edits[0] = Edit(
                    lines[0].end, first.end, more + text[lines[0].end : first.start] + first.text
                )
    return edits


def _joined(pieces: Sequence[_Piece]) -> str:
    return "".join(piece.text for piece in pieces)
