"""The model's part of a revision: passages rewritten and paragraphs composed, side by side."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..editorial.rubrics import Rubric
from ..editorial.values import fingerprint
from ..models.chat import Chat
from ..models.work import Task, run_tasks
from ..text.forms import PROSE, Form
from ..text.spans import Span, overlapping, subtract
from ..text.splice import Edit
from ..text.words import shorten, unwrap
from . import prompts
from .passages import Frame, Passage
from .plan import Step

SKIPPED = "You skipped it."
UNCHANGED = "The model left the passage as it was."
ALL_FIXED = "All its words are protected, were replaced exactly, or are under a rejected fix."
NOT_KEPT = (
    "The model's wording altered words that are protected, were replaced exactly, "
    "or are under a rejected fix."
)


@dataclass(frozen=True)
class Rewriter:
    chat: Chat
    rubric: Rubric
    draft: str
    brief: str
    #: Sorted. See `fixed_parts`.
    fixed: Sequence[Edit]
    form: Form = PROSE
    #: Those fixed words that are under a rejected fix.
    held: Sequence[Span] = ()

    def run(
        self, passages: Sequence[Passage], inserts: Sequence[Step]
    ) -> tuple[list[list[Edit] | str], list[str]]:
        """Each passage's edits, or why it has none; and each new paragraph, empty if skipped."""
        jobs = [partial(self._rewrite, passage) for passage in passages]
        jobs_and_keys = [
            *zip(jobs, map(fingerprint, passages), strict=True),
            *((partial(self._compose, step), fingerprint(step)) for step in inserts),
        ]
        tasks = [Task(key, "Revising", job) for job, key in jobs_and_keys]
        results = run_tasks(self.chat.work, tasks, self.chat.at_once)
        rewritten = [json.loads(results.get(t.key, "null")) for t in tasks[: len(passages)]]
        return (
            [[Edit(*e) for e in r] if isinstance(r, list) else r or SKIPPED for r in rewritten],
            [results.get(task.key, "") for task in tasks[len(passages) :]],
        )

    def _rewrite(self, passage: Passage) -> str:
        fixed = [edit.span for edit in self.fixed if edit.span.overlaps(passage.span)]
        if fixed and not subtract([passage.span], fixed):
            return json.dumps(ALL_FIXED)
        made = self._ask(passage, passage.span)
        if made is None:
            # The sentences with nothing fixed in them can still be done.
            runs = [run for run in self._free_runs(passage.span) if self._asked_of(passage, run)]
            made = [edit for run in runs for edit in self._ask(passage, run) or []] or None
        return json.dumps(NOT_KEPT if made is None else made or UNCHANGED)

    def _ask(self, passage: Passage, span: Span) -> list[Edit] | None:
        frame = Frame(self.draft, span, self.fixed)
        wrapped = frame.span.of(self.form.flow(self.draft)) != frame.span.of(self.draft)
        shown = "\n\n".join(map(unwrap, frame.text.split("\n\n"))) if wrapped else frame.text
        instructions = []
        for request in passage.requests:
            words = frame.words_of(request.note.span) if request.note.span else ""
            about = words.strip() and unwrap(words) != unwrap(shown)
            instructions.append(
                f"About “{shorten(words, 300)}”: " * bool(about) + request.instruction
            )
        context = prompts.surroundings(self.draft, frame.span, self.brief, self.form)
        core = Span(0, len(frame.text)).strip(frame.text)
        reply = prompts.rewrite(
            self.chat,
            self.rubric,
            shown.strip("\n").rstrip(),
            instructions,
            frame.fixed_words,
            context,
            self.form,
        )
        reply = self.form.conform(core.of(frame.text), reply)
        reply = frame.text[: core.start] + reply + frame.text[core.end :]
        made = frame.edits_for(reply)
        return frame.edits_for(frame.sparing(reply, self.held)) if made is None else made

    def _free_runs(self, span: Span) -> list[Span]:
        every = () if self.form.is_code else self.form.read(self.draft).sentences
        inside = [every[index] for index in overlapping(every, span)]
        fixed = [edit.span for edit in self.fixed if edit.span.touches(span)]
        taken = [sentence for sentence in inside if any(map(sentence.touches, fixed))]
        runs = (run.strip(self.draft) for run in subtract([span], taken + fixed))
        return [run for run in runs if run.start < run.end and run != span]

    def _asked_of(self, passage: Passage, run: Span) -> bool:
        return any((r.note.span or r.span).overlaps(run) for r in passage.requests)

    def _compose(self, step: Step) -> str:
        place = Span(step.to, step.to)
        context = prompts.surroundings(self.draft, place, self.brief, self.form)
        text = prompts.compose(self.chat, self.rubric, step.how, context)
        before, after = prompts.neighbours(self.draft, place, self.form)
        # A model may hand back its context, with the new text in place.
        text = text.removeprefix(before).removesuffix(after).strip() or text
        return f"<p>{text}</p>" if self.form.format == "html" and not text.startswith("<") else text
