"""Running the critics, and making one critique of what they found."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..editorial.lessons import forbids
from ..editorial.memory import same_comment, same_fix, same_point
from ..editorial.notes import Alternative, Critique, Note
from ..editorial.rounds import Memory, Ruled
from ..editorial.values import fingerprint
from ..models.work import Task, Work, run_tasks
from ..text.forms import CODE
from ..text.spans import Span, merge, overlapping, subtract
from ..text.words import count_words, unwrap
from . import copy_editor, fact_checker, reviewer, rules
from .house_style import house_style
from .reading import Critic, Findings, Portion, Reading, guarded

DOING = ": reading the draft"
RULE_CRITICS: tuple[Critic, ...] = (house_style, rules.rules)
MODEL_CRITICS: tuple[Critic, ...] = (
    reviewer.reviewer,
    fact_checker.fact_checker,
    copy_editor.copy_editor,
)


def critique(reading: Reading, work: Work) -> tuple[Critique, Memory]:
    # The rules go first and alone: their notes need not wait for a model to load.
    run_tasks(
        work, [_task(reading, p) for critic in RULE_CRITICS for p in critic(reading)], doing=DOING
    )
    modelled = [portion for critic in MODEL_CRITICS for portion in critic(reading)]
    at_once = reading.chat.at_once if reading.chat else 1
    results = run_tasks(work, [_task(reading, portion) for portion in modelled], at_once, DOING)
    findings = [Findings.model_validate_json(result) for result in results.values()]
    findings += [
        Findings(critic=portion.critic, span=portion.span, unread="the critique was stopped")
        for portion in modelled
        if _key(portion) not in results
    ]
    whole = [Span(0, len(reading.draft))]
    outside = subtract(whole, reading.memory.focus or whole)
    why = "they are outside the chosen chapters"
    findings += [Findings(critic="All critics", span=span, unread=why) for span in outside]
    gathered = gather(reading.draft, reading.memory, findings)
    notices = (*gathered.notices, *_not_prose(reading))
    return gathered.but(rubric=reading.rubric, notices=notices), _after(reading, findings, outside)


def _not_prose(reading: Reading) -> list[str]:
    """The notice on what the format says is no prose, for a writer who meant it as prose."""
    if reading.form.is_code:
        unknown = reading.form.format == CODE.format
        return (
            [f"{rules.NAME}: comments were not read, because the language is not known."]
            if unknown
            else []
        )
    spans = [block.body for block in reading.blocks if block.kind == "code"]
    spans += [mark.span for mark in reading.structure.marks if mark.kind == "comment"]
    words = sum(count_words(span.of(reading.draft)) for span in merge(spans))
    why = f"as {reading.form.title} they are code, data or comments"
    return [f"{rules.NAME}: {_words(words)} not read, because {why}."] if words else []


def _words(count: int) -> str:
    return "1 word" if count == 1 else f"{count:,} words"


def _after(reading: Reading, findings: Sequence[Findings], outside: Sequence[Span]) -> Memory:
    """The memory, with what later rounds need not do again."""
    memory = reading.memory
    ruled = [note for found in findings if found.critic == rules.NAME for note in found.notes]

    def read_by(critic: str) -> list[Span]:
        return subtract((f.span for f in findings if f.critic == critic and not f.unread), outside)

    return memory.but(
        carried=(),
        unread=tuple(subtract(memory.unread, read_by(copy_editor.NAME))),
        checked=tuple(merge([*memory.checked, *read_by(fact_checker.NAME)])),
        overall=next((found.overall for found in findings if found.overall), None),
        ruled=Ruled(
            by=rules.edition(reading),
            spans=tuple(read_by(rules.NAME)),
            notes=tuple(sorted(ruled, key=lambda note: note.start or 0)),
        ),
    )


def so_far(draft: str, memory: Memory, results: Iterable[str]) -> Critique:
    """The critique as it stands while the critics are still at work."""
    return gather(draft, memory, [Findings.model_validate_json(result) for result in results])


def _key(portion: Portion) -> str:
    return fingerprint(portion.critic, *portion.span)


def _task(reading: Reading, portion: Portion) -> Task:
    def run() -> str:
        found = portion.read()
        notes = tuple(
            guarded(note, reading.draft, reading.form).but(author=portion.critic)
            for note in found.notes
            if not forbids(reading.lessons, note)
        )
        return found.but(critic=portion.critic, span=portion.span, notes=notes).model_dump_json()

    return Task(_key(portion), portion.critic, run)


def gather(draft: str, memory: Memory, findings: Sequence[Findings]) -> Critique:
    """Later findings never displace earlier ones, on which a person may already have decided."""
    fresh = [
        note.but(id=fingerprint(len(draft), note.span, note.quote, note.comment, note.author))
        for found in findings
        for note in found.notes
    ]
    rejected, kept, repeats = _Nearby(memory.rejected), _Nearby(()), _Nearby(())
    for note in memory.carried:
        (repeats if _is_protected(note, memory) else kept).add(note)
    for note in fresh:
        settled = any(same_point(note, old) for old in rejected.near(note))
        _file(note, repeats if settled or _is_protected(note, memory) else kept)
    in_order = sorted(findings, key=lambda f: (f.span, f.critic != reviewer.NAME, f.critic))
    return Critique(
        summary=_summary(in_order),
        scores=_scores(findings),
        notes=_grouped(kept.in_order()),
        repeats=tuple(note for note in repeats.in_order() if note.id not in kept.notes),
        notices=(*(f.notice for f in in_order if f.notice), *_notices(draft, findings)),
        tool_calls=tuple(call for found in in_order for call in found.tool_calls),
    )


class _Nearby:
    """Notes by position, so that a book's worth are not compared each with each."""

    CELL = 256

    def __init__(self, notes: Iterable[Note]) -> None:
        self.notes: dict[str, Note] = {}
        self._cells: dict[int, list[str]] = defaultdict(list)
        for index, note in enumerate(notes):
            self.add(note.but(id=str(index)))

    def _cells_of(self, span: Span | None) -> Iterable[int]:
        return range(span.start // self.CELL, span.end // self.CELL + 1) if span else [-1]

    def add(self, note: Note) -> None:
        self.notes[note.id] = note
        for cell in self._cells_of(note.span):
            self._cells[cell].append(note.id)

    def near(self, note: Note) -> list[Note]:
        ids = (id for cell in self._cells_of(note.span) for id in self._cells[cell])
        return [self.notes[id] for id in dict.fromkeys(ids)]

    def in_order(self) -> tuple[Note, ...]:
        return tuple(sorted(self.notes.values(), key=lambda note: note.span or Span(-1, -1)))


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
        note.but(group=point if note.span and counts[point] > 1 else None)
        for note, point in zip(notes, points, strict=True)
    )


def _is_protected(note: Note, memory: Memory) -> bool:
    return bool(note.span and overlapping(memory.protected, note.span))


def _file(note: Note, among: _Nearby) -> None:
    """Drop a duplicate. A rival fix for the same words becomes the earlier note's alternative."""
    if note.id in among.notes:
        return
    for other in among.near(note):
        if note.edit and other.edit and note.edit.span.overlaps(other.edit.span):
            start, end, text = note.edit
            known = [(a.start, a.end, a.replacement) for a in other.alternatives]
            if not same_fix(note, other) and note.edit not in known:
                rival = Alternative(start=start, end=end, replacement=text, author=note.author)
                among.notes[other.id] = other.but(alternatives=(rival, *other.alternatives))
            return
        if not note.edit and same_point(note, other) and (note.span or same_comment(note, other)):
            return
    among.add(note)


def _summary(findings: Sequence[Findings]) -> str:
    said = [found for found in findings if found.summary]
    several = len({found.critic for found in said}) > 1
    return "\n\n".join(f"{found.critic}: " * several + found.summary for found in said)


def _scores(findings: Sequence[Findings]) -> dict[str, float]:
    """Each criterion's mean, weighted by how much of the draft each score is for."""
    sums: dict[str, float] = defaultdict(float)
    weights: Counter[str] = Counter()
    for found in findings:
        for name, score in found.scores.items():
            sums[name] += score * (found.span.end - found.span.start)
            weights[name] += found.span.end - found.span.start
    return {name: round(sums[name] / weights[name], 1) for name in sums}


def _notices(draft: str, findings: Sequence[Findings]) -> tuple[str, ...]:
    unread: Counter[tuple[str, str]] = Counter()
    for found in findings:
        if found.unread:
            unread[found.critic, found.unread] += count_words(found.span.of(draft))
    return tuple(
        f"{critic}: {_words(words)} not read, because {why}."
        for (critic, why), words in unread.items()
    )
