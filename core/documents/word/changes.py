"""Reading a document's tracked changes, as the edits of its draft that would take each one back.

The document is transcribed with the changes made and with them rejected. Text that stands in
both anchors the two, so no diff has to guess, and each gap between anchors is put down to the
changes inside it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from ...text.spans import Span, hull
from ...text.splice import Edit, Splice
from .accept import accept_all, settle
from .groups import Groups
from .package import Package
from .source_map import Piece, Position, positions
from .transcript import Transcript
from .values import Change

#: Changes that share a gap are told apart by rejecting every third, a third at a time.
_LAYERS = 3
_TOKEN = re.compile(r"\w+|\W")


class Version(NamedTuple):
    """One reading of the document."""

    text: str
    #: Where each piece of text stands, in the order of the text. None is only white space.
    leaves: dict[Position, Span]
    labels: dict[str, str]

    @classmethod
    def of(cls, transcript: Transcript, where: Callable[[Piece], Position]) -> "Version":
        spans: dict[Position, list[Span]] = defaultdict(list)
        for piece in transcript.pieces:
            spans[where(piece)].append(piece.span)
        text = transcript.text
        leaves = {leaf: at for leaf, found in spans.items() if (at := hull(found)).of(text).strip()}
        return cls(text, leaves, transcript.labels)


class _Hunk(NamedTuple):
    undo: Edit
    groups: list[int]


def read_changes(
    data: bytes, groups: Groups, draft: Version
) -> tuple[list[Change], dict[str, str]]:
    """Return the changes in the order of the text, and the labels of all notes, cut or not."""
    everything = range(len(groups.marks))
    old = _without(data, groups, everything, draft.labels)
    joint = list(_hunks(draft, old, groups, everything))
    layers: dict[int, set[int]] = defaultdict(set)
    for hunk in joint:
        for index, group in enumerate(hunk.groups if len(hunk.groups) > 1 else ()):
            layers[index % _LAYERS].add(group)
    apart: dict[int, list[_Hunk]] = defaultdict(list)
    for layer in layers.values():
        for hunk in _hunks(draft, _without(data, groups, layer, old.labels), groups, layer):
            apart[hunk.groups[0]].append(hunk)
    hunks = [part for hunk in joint for part in _divided(draft.text, hunk, apart)]
    return _cards(draft, groups, hunks), old.labels


def _without(
    data: bytes, groups: Groups, rejected: Collection[int], labels: dict[str, str]
) -> Version:
    package = Package(data)
    where = positions(package)
    places = {mark.position for group in rejected for mark in groups.marks[group]}
    settle(package, [], [element for element, at in where.items() if at in places])
    accept_all(package)
    return Version.of(Transcript(package, labels), lambda piece: where[piece.site.leaf])


def _hunks(new: Version, old: Version, groups: Groups, among: Collection[int]) -> Iterator[_Hunk]:
    ours, theirs = list(new.leaves), list(old.leaves)
    numbers = {leaf: index for index, leaf in enumerate({*ours, *theirs})}
    blocks = LCSseq.editops(*([numbers[leaf] for leaf in side] for side in (ours, theirs)))
    anchors = [(i + n, j + n) for i, j, size in blocks.as_matching_blocks() for n in range(size)]
    following = groups.following({ours[i] for i, _ in anchors})
    for (i, j), (k, m) in pairwise([(-1, -1), *anchors, (len(ours), len(theirs))]):
        now, was = _between(new, ours, i, k), _between(old, theirs, j, m)
        if now.text == was.text:
            continue
        inside = (groups.owners.get(leaf, ()) for leaf in [*ours[i + 1 : k], *theirs[j + 1 : m]])
        found = set(following.get(ours[i] if i >= 0 else None, ())).union(*inside)
        # With none, a list was only renumbered.
        if causes := sorted(group for group in found if group in among):
            yield _Hunk(_trimmed(now, was), causes)


class _Gap(NamedTuple):
    span: Span
    text: str
    #: How much at either end lies outside the changed text: white space and signs.
    head: int
    tail: int


def _between(version: Version, leaves: Sequence[Position], left: int, right: int) -> _Gap:
    text, spans = version.text, version.leaves
    start = spans[leaves[left]].strip(text).end if left >= 0 else 0
    end = spans[leaves[right]].strip(text).start if right < len(leaves) else len(text)
    inner = hull(spans[leaf] for leaf in leaves[left + 1 : right]) if right > left + 1 else None
    margins = (inner.start - start, end - inner.end) if inner else (end - start, end - start)
    return _Gap(Span(start, end), text[start:end], *margins)


def _trimmed(now: _Gap, was: _Gap) -> Edit:
    """Make the edit from one gap to the other, less the whole words and signs that they share."""

    def shared(one: str, other: str) -> int:
        pairs = zip(_TOKEN.findall(one), _TOKEN.findall(other), strict=False)
        return sum(len(same) for same, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    head = min(shared(now.text, was.text), now.head, was.head)
    tail = min(shared(now.text[head:][::-1], was.text[head:][::-1]), now.tail, was.tail)
    return Edit(now.span.start + head, now.span.end - tail, was.text[head : len(was.text) - tail])


def _divided(draft: str, joint: _Hunk, apart: dict[int, list[_Hunk]]) -> list[_Hunk]:
    """Split a hunk by change, if rejecting them one by one gives the same text."""
    near = Span(joint.undo.start - 20, joint.undo.end + 20)
    parts = [h for group in joint.groups for h in apart.get(group, ()) if near.touches(h.undo.span)]
    if len(joint.groups) == 1 or not parts:
        return [joint]
    whole = hull(hunk.undo.span for hunk in [joint, *parts])
    try:
        results = {
            Splice(hunk.undo.shift(-whole.start) for hunk in side).apply(whole.of(draft))
            for side in ([joint], parts)
        }
    except ValueError:  # they overlap
        return [joint]
    return parts if len(results) == 1 else [joint]


def _cards(draft: Version, groups: Groups, hunks: Iterable[_Hunk]) -> list[Change]:
    undos: dict[int, list[Edit]] = defaultdict(list)
    for hunk in hunks:
        undos[hunk.groups[0]].append(hunk.undo)
        groups.join(hunk.groups)
    leaves, changes = sorted(draft.leaves), []
    for members in groups.joined():
        marks = tuple(mark for group in members for mark in groups.marks[group])
        found = sorted(undo for group in members for undo in undos[group])
        if not found:  # a picture or blank space, which goes with the text before it
            index = bisect_left(leaves, groups.starts[members[0]])
            at = draft.leaves[leaves[index - 1]].end if index else 0
            found = [Edit(at, at, "")]
        changes.append(Change(tuple(found), marks))
    return sorted(changes, key=lambda change: change.undo[0].span)
