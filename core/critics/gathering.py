"""One critique, made of what several critics found. No note is dropped for overlapping another."""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Container, Iterable, Sequence

from ..editorial.notes import Critique, Note, Scores
from ..editorial.points import likeness, same_fix
from ..editorial.rounds import Memory
from ..editorial.values import fingerprint
from ..text.spans import Span, overlapping
from ..text.words import count_words, shorten, unwrap
from . import reviewer
from .reading import Findings

#: Critics that read the whole draft in every round. What they no longer find is not carried over.
AFRESH = ("house-style", "consistency", "argument")
RESEMBLES = "Resembles a point that was rejected"


def gather(draft: str, memory: Memory, findings: Sequence[Findings]) -> Critique:
    """Make one critique of all the findings, without duplicates or rejected points.

    Later findings never displace earlier ones, on which a person may already have decided.
    """
    rejected, kept, folded = _Nearby(), _Nearby(), _Nearby()
    for index, note in enumerate(memory.rejected):
        rejected.add(note.but(id=str(index)))
    ids = {}
    for note in memory.carried:
        if note.critic in AFRESH and not note.own and not note.also:
            ids[note.critic, note.span, note.rule] = note.id
        elif _is_protected(note, memory) and not note.query:
            folded.add(note.but(folded="protected"))
        else:
            kept.add(note)
    for note in (note for found in findings for note in found.notes):
        note = _identified(note, draft, ChainMap(kept.notes, folded.notes))
        note = note.but(id=ids.pop((note.critic, note.span, note.rule), note.id))
        alike = {likeness(note, old): old for old in rejected.near(note)}
        if "same" in alike or _is_protected(note, memory):
            note = note.but(folded="rejected" if "same" in alike else "protected")
        elif old := alike.get("unsure"):
            warning = f"{RESEMBLES}: “{shorten(old.comment, 100)}”"
            note = note.but(warnings=(*note.warnings, warning))
        if not kept.join(note) and not (note.folded and folded.join(note)):
            (folded if note.folded else kept).add(note)
    in_order = sorted(findings, key=lambda f: (f.span, f.critic != reviewer.NAME, f.critic))
    return Critique(
        summary=_summary(in_order),
        scores=_scores(findings),
        panel=_panel(in_order),
        notes=_grouped(kept.in_order()),
        repeats=folded.in_order(),
        choices=tuple(choice for found in in_order for choice in found.choices),
        tracked=memory.tracked,
        claims=tuple(sorted((c for f in findings for c in f.claims), key=lambda claim: claim.span)),
        notices=(
            *dict.fromkeys(f.notice for f in in_order if f.notice),
            *_notices(draft, findings),
        ),
        tool_calls=tuple(call for found in in_order for call in found.tool_calls),
    )


def _identified(note: Note, draft: str, taken: Container[str]) -> Note:
    """Return the note with an id that no other has.

    The same findings always get the same ids, so that a verdict outlives a restart.
    """
    id = fingerprint(len(draft), note.span, note.quote, note.comment, note.author)
    while id in taken:
        id = fingerprint(id)
    return note.but(id=id)


class _Nearby:
    """Notes by position, so that a book's worth are not compared each with each."""

    CELL = 256

    def __init__(self) -> None:
        self.notes: dict[str, Note] = {}
        self._cells: dict[int, list[str]] = defaultdict(list)

    def _cells_of(self, span: Span | None) -> Iterable[int]:
        return range(span.start // self.CELL, span.end // self.CELL + 1) if span else [-1]

    def add(self, note: Note) -> None:
        self.notes[note.id] = note
        for cell in self._cells_of(note.span):
            self._cells[cell].append(note.id)

    def near(self, note: Note) -> list[Note]:
        ids = (id for cell in self._cells_of(note.span) for id in self._cells[cell])
        return [self.notes[id] for id in dict.fromkeys(ids)]

    def join(self, note: Note) -> bool:
        """Join it to a note that already has its fix or makes its point, if there is one."""
        for other in self.near(note):
            if _says_all(other, note):
                self.notes[other.id] = _joined(other, note)
                return True
        return False

    def in_order(self) -> tuple[Note, ...]:
        return tuple(sorted(self.notes.values(), key=lambda note: note.span or Span(-1, -1)))


def _says_all(earlier: Note, note: Note) -> bool:
    """Whether an earlier note makes this one needless. A rival fix never is."""
    if earlier.query:
        return False
    if note.edit:
        return same_fix(earlier, note)
    same_offer = note.replacement in (None, earlier.replacement)
    return same_offer and likeness(earlier, note) == "same"


def _joined(earlier: Note, note: Note) -> Note:
    others = [name for name in (*earlier.also, note.author) if name != earlier.author]
    return earlier.but(
        also=tuple(dict.fromkeys(others)),
        evidence=tuple(dict.fromkeys([*earlier.evidence, *note.evidence])),
        warnings=earlier.warnings
        if earlier.own
        else tuple(dict.fromkeys([*earlier.warnings, *note.warnings])),
        severity="major" if "major" in (earlier.severity, note.severity) else "minor",
    )


def _grouped(notes: Sequence[Note]) -> tuple[Note, ...]:
    """A critic that says the same of the same words in several places has made one point."""
    points = [
        fingerprint(
            n.author, *(unwrap(s).casefold() for s in (n.quote, n.comment, n.replacement or ""))
        )
        for n in notes
    ]
    counts = Counter(points)
    return tuple(
        note
        if note.group and note.critic in AFRESH
        else note.but(group=point if note.span and counts[point] > 1 and not note.query else None)
        for note, point in zip(notes, points, strict=True)
    )


def _is_protected(note: Note, memory: Memory) -> bool:
    return bool(note.span and overlapping(memory.protected, note.span))


def _summary(findings: Sequence[Findings]) -> str:
    said = [found for found in findings if found.summary]
    if len({found.critic for found in said}) > 1:
        return "\n\n".join(f"{found.critic}: {found.summary}" for found in said)
    return "\n\n".join(dict.fromkeys(found.summary for found in said))


def _scores(findings: Iterable[Findings]) -> dict[str, float]:
    """Each criterion's mean, weighted by how much of the draft each score is for."""
    sums: dict[str, float] = defaultdict(float)
    weights: Counter[str] = Counter()
    for found in findings:
        for name, score in found.scores.items():
            sums[name] += score * (found.span.end - found.span.start)
            weights[name] += found.span.end - found.span.start
    return {name: round(sums[name] / weights[name], 1) for name in sums}


def _panel(findings: Sequence[Findings]) -> tuple[Scores, ...]:
    scorers = {found.id: found.critic for found in findings if found.scores}
    return tuple(
        Scores(critic=id, name=name, scores=_scores(f for f in findings if f.id == id))
        for id, name in scorers.items()
    )


def _notices(draft: str, findings: Sequence[Findings]) -> tuple[str, ...]:
    unread: Counter[tuple[str, str]] = Counter()
    for found in findings:
        if found.unread:
            unread[found.critic, found.unread] += count_words(found.span.of(draft))
    return tuple(not_read(critic, words, why) for (critic, why), words in unread.items())


def not_read(critic: str, words: int, why: str) -> str:
    return f"{critic}: {words:,} {'word' if words == 1 else 'words'} not read, because {why}."
