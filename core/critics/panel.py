"""Running the critics, and making one critique of what they found."""

from collections.abc import Iterable, Sequence

from ..editorial.lessons import forbids
from ..editorial.notes import Critique
from ..editorial.rounds import Memory, Ruled
from ..editorial.values import fingerprint
from ..models.weights import is_judge
from ..models.work import Task, Work, run_tasks
from ..text.forms import CODE
from ..text.spans import Span, merge, subtract
from ..text.words import count_words
from . import argument, copy_editor, digest, fact_checker, reviewer, rules
from .consistency import consistency
from .gathering import gather as gather
from .gathering import not_read
from .house_style import house_style
from .reading import Critic, Findings, Portion, Reading, guarded

DOING = ": reading the draft"
RULE_CRITICS: tuple[Critic, ...] = (house_style, rules.rules)
#: These need no model either, but they read the draft as a whole.
WHOLE_CRITICS: tuple[Critic, ...] = (consistency, fact_checker.matcher)
MODEL_CRITICS: tuple[Critic, ...] = (
    reviewer.reviewer,
    fact_checker.fact_checker,
    argument.argument,
    copy_editor.copy_editor,
)


def critique(reading: Reading, work: Work) -> tuple[Critique, Memory]:
    # The rules go first and alone: their notes need not wait for a model to load.
    coded = [portion for critic in (*RULE_CRITICS, *WHOLE_CRITICS) for portion in critic(reading)]
    run_tasks(work, [_task(reading, portion) for portion in coded], doing=DOING)
    modelled = [portion for critic in MODEL_CRITICS for portion in critic(reading)]
    at_once = reading.chat.at_once if reading.chat else 1
    results = run_tasks(work, [_task(reading, portion) for portion in modelled], at_once, DOING)
    findings = [Findings.model_validate_json(result) for result in results.values()]
    findings += [
        Findings(
            id=portion.id,
            critic=portion.critic,
            span=portion.span,
            unread="the critique was stopped",
        )
        for portion in modelled
        if _key(portion) not in results
    ]
    whole = [Span(0, len(reading.draft))]
    outside = subtract(whole, reading.memory.focus or whole)
    why = "they are outside the chosen chapters"
    findings += [Findings(critic="All critics", span=span, unread=why) for span in outside]
    gathered = gather(reading.draft, reading.memory, findings)
    notices = (*gathered.notices, *_on_facts(reading, gathered), *_not_prose(reading))
    sheet = reading.sheet if reading.sheet.rules else None
    given = gathered.but(rubric=reading.rubric, sheet=sheet, notices=notices)
    if reading.chat and reading.chat.small:
        given = digest.summed_up(given)
    return given, _after(reading, findings, outside)


def _on_facts(reading: Reading, critique: Critique) -> list[str]:
    """Say how far the facts were checked, so that silence does not look like a pass."""
    name, chat = fact_checker.NAME, reading.chat
    if not reading.sources and not (reading.web and critique.claims):
        return []
    if chat is None:
        return [
            f"{name}: with no model, only figures, dates, names and quotations were compared with "
            f"the sources. Sentences that differ: {len(critique.claims):,}."
        ]
    weak = f" {chat.model.label} is often wrong about claims, so its verdicts raise no notes."
    return [f"{name}: {digest.counted(critique.claims)}{'' if is_judge(chat.model) else weak}"]


def _not_prose(reading: Reading) -> list[str]:
    """Say how much the format marks as no prose, for a writer who meant it as prose."""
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
    return [not_read(rules.NAME, words, why)] if words else []


def _after(reading: Reading, findings: Sequence[Findings], outside: Sequence[Span]) -> Memory:
    """The memory, with what later rounds need not do again."""
    memory = reading.memory
    ruled = [note for found in findings if found.critic == rules.NAME for note in found.notes]

    def read_by(critic: str) -> list[Span]:
        read = (f.span for f in findings if f.critic == critic and not f.unread and not f.part)
        return subtract(read, outside)

    return memory.but(
        carried=(),
        unread=tuple(subtract(memory.unread, read_by(copy_editor.NAME))),
        checked=tuple(merge([*memory.checked, *read_by(fact_checker.NAME)])),
        overall=None,
        answers={key: odds for found in findings for key, odds in found.answers.items()},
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
    who = portion.critic if portion.persona is None else portion.id
    return fingerprint(who + portion.part, *portion.span)


def _task(reading: Reading, portion: Portion) -> Task:
    def run() -> str:
        found = portion.read()
        notes = tuple(
            guarded(note, reading.draft, reading.form).but(author=portion.critic, critic=portion.id)
            for note in found.notes
            if not forbids(reading.lessons, note)
        )
        return found.but(
            id=portion.id, critic=portion.critic, span=portion.span, part=portion.part, notes=notes
        ).model_dump_json()

    return Task(_key(portion), portion.critic, run)
