"""The model's part of a revision: passages rewritten and paragraphs composed, side by side."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from ..editorial.values import fingerprint
from ..models.chat import Chat
from ..models.work import Task, run_tasks
from ..text.forms import Form
from ..text.spans import Span, overlapping, subtract
from ..text.splice import Edit
from ..text.words import shorten, unwrap
from . import prompts
from .briefing import briefing, source_passages
from .manuscript import Manuscript
from .passages import Frame, Passage
from .plan import Step
from .scrutiny import LONGER

SKIPPED = "You skipped it."
UNCHANGED = "The model left the passage as it was."
ALL_FIXED = "All its words are protected, were replaced exactly, or are under a rejected fix."
NOT_KEPT = (
    "The model's wording altered words that are protected, were replaced exactly, "
    "or are under a rejected fix."
)
#: For a second wording from a small model, which copies any that it is told to avoid.
VARIED = 0.9
_WANTS_FACTS = re.compile(r"(?i)\b(?:source|fact|figure|number|evidence|specific|cite|quot|data)")


@dataclass(frozen=True)
class Take:
    """Which attempt at a wording this is, and the wordings that it should differ from."""

    number: int = 0
    unlike: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rewriter:
    chat: Chat
    manuscript: Manuscript
    #: Sorted. See `fixed_parts`.
    fixed: Sequence[Edit]
    #: Those fixed words that are under a rejected fix.
    held: Sequence[Span] = ()
    take: Take = Take()

    @property
    def draft(self) -> str:
        return self.manuscript.text

    @property
    def form(self) -> Form:
        return self.manuscript.form

    @cached_property
    def briefing(self) -> str:
        return briefing(self.manuscript)

    def run(
        self, passages: Sequence[Passage], inserts: Sequence[Step]
    ) -> tuple[list[list[Edit] | str], list[str]]:
        """Each passage's edits, or why it has none; and each new paragraph, empty if skipped."""
        jobs = [partial(self._rewrite, passage) for passage in passages]
        jobs_and_keys = [
            *zip(jobs, map(fingerprint, passages), strict=True),
            *((partial(self._compose, step), fingerprint(step)) for step in inserts),
        ]
        # At a pause, the text may be another by the time that work is taken up again.
        again = fingerprint(self.draft, self.take.number)
        tasks = [Task(key + again, "Revising", job) for job, key in jobs_and_keys]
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
            lead = f"About “{shorten(words, 300)}”: " if about else ""
            instructions.append(lead + request.instruction)
        context = self._context(frame.span, passage)
        core = Span(0, len(frame.text)).strip(frame.text)
        reply = prompts.rewrite(
            self.chat,
            self.manuscript.rubric,
            shown.strip("\n").rstrip(),
            [*instructions, *self._differently()],
            frame.fixed_words,
            context,
            self.form,
            briefing=self.briefing,
            temperature=VARIED if self.take.number else 0,
        )
        reply = self.form.conform(core.of(frame.text), reply)
        reply = frame.text[: core.start] + reply + frame.text[core.end :]
        made = frame.edits_for(reply)
        return frame.edits_for(frame.sparing(reply, self.held)) if made is None else made

    def _context(self, span: Span, passage: Passage) -> str:
        """Return what the model is shown besides the passage.

        A small model retypes whatever it is shown, so it gets only facts that were asked for.
        """
        asked = " ".join(request.instruction for request in passage.requests)
        cited = " ".join(e.quote for request in passage.requests for e in request.note.evidence)
        wanted = not self.chat.small or LONGER.search(asked) or _WANTS_FACTS.search(asked)
        about = f"{asked} {cited} {span.of(self.draft)}"
        facts = source_passages(self.manuscript.sources, about) if wanted else ""
        return (
            facts
            if self.chat.small
            else facts + prompts.surroundings(self.draft, span, "", self.form)
        )

    def _differently(self) -> list[str]:
        unlike = () if self.chat.small else self.take.unlike
        return [f"Word it differently from: “{shorten(words, 600)}”" for words in unlike]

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
        context = self.briefing + source_passages(self.manuscript.sources, step.how)
        context += prompts.surroundings(self.draft, place, "", self.form)
        how = " ".join([step.how, *self._differently()])
        text = prompts.compose(self.chat, self.manuscript.rubric, how, context)
        before, after = prompts.neighbours(self.draft, place, self.form)
        # A model may hand back its context, with the new text in place.
        text = text.removeprefix(before).removesuffix(after).strip() or text
        return f"<p>{text}</p>" if self.form.format == "html" and not text.startswith("<") else text
