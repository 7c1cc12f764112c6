"""Checking the facts that a rewrite adds against the writer's sources."""

import re
from collections.abc import Sequence
from functools import partial

from ..editorial.guards import gained
from ..editorial.rounds import Change
from ..editorial.values import fingerprint
from ..models.chat import Chat
from ..models.questions import IS_SUPPORTED, Judge, NoAnswerError
from ..models.sources import bearing_on, words_of
from ..models.weights import is_judge
from ..models.work import Task, run_tasks
from ..text.figures import figures
from ..text.gist import gist
from ..text.spans import Span
from ..text.splice import Edit, Splice
from ..text.words import shorten, unwrap
from .manuscript import Manuscript

UNSOURCED = "Not in the sources"
UNSUPPORTED = "The sources do not seem to support what this adds"
#: So many telling words that the text around it lacks make a sentence a new claim.
NEW_WORDS = 5


def grounded(
    manuscript: Manuscript, changes: Sequence[Change], asked: dict[str, str], chat: Chat | None
) -> list[Change]:
    """Return the changes, with a warning on each that adds what the sources do not bear out.

    `asked` has the comment of each note that the model carried out. Code looks for new numbers,
    names and quotations; where it finds them all, a closed question checks the claim as a whole.
    """
    if not manuscript.sources or manuscript.form.is_code:
        return list(changes)
    found: dict[Change, str] = {}
    tasks: dict[Change, Task] = {}
    for change in changes:
        if change.after.strip() and change.move is None and asked.keys() & set(change.notes):
            facts = gained(manuscript.text, change.edit, manuscript.form)
            told = " ".join([manuscript.setup.brief, *(asked.get(id, "") for id in change.notes)])
            facts = [fact for fact in facts if not _says(f"{told} {manuscript.text}", fact)]
            if missing := [fact for fact in facts if not _in_sources(manuscript, fact)]:
                found[change] = f"{UNSOURCED}: {', '.join(shorten(fact) for fact in missing)}"
            elif chat and is_judge(chat.model) and (new := _claims(manuscript, change.edit, facts)):
                ask = partial(_verdict, manuscript, chat, new)
                tasks[change] = Task(fingerprint("sourced", new), "Checking the sources", ask)
    said = run_tasks(chat.work, list(tasks.values()), chat.at_once) if chat and tasks else {}
    found |= {change: said.get(task.key, "") for change, task in tasks.items()}
    return [c.but(warnings=(*c.warnings, found[c])) if found.get(c) else c for c in changes]


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"\w+(?:'\w+)*", text.casefold().replace("’", "'")), ""])


def _says(text: str, fact: str) -> bool:
    return _words(fact) in _words(text)


def _in_sources(manuscript: Manuscript, fact: str) -> bool:
    """Whether a source has the fact. A figure may be written another way: "twelve" for 12."""
    if _words(fact) in words_of(manuscript.sources):
        return True
    ours = {figure.value for figure in figures(fact)} if len(fact.split()) == 1 else set()
    return any(f.value in ours for s in manuscript.sources if ours for f in figures(s.text))


def _claims(manuscript: Manuscript, edit: Edit, facts: Sequence[str]) -> list[str]:
    """Return the sentences of a rewrite that have one of the new facts, or say much that is new."""
    text, form = manuscript.text, manuscript.form
    around = form.excerpt(text, edit.span)
    splice, old = Splice([edit.shift(-around.start)]), gist(around.of(text))
    new = form.parse(splice.apply(around.of(text)))
    written: Span = splice.placed[0]
    sentences = (unwrap(new.shown(span)) for span in new.sentences if span.overlaps(written))
    return [
        sentence
        for sentence in sentences
        if any(_says(sentence, fact) for fact in facts)
        or len(gist(sentence).keys() - old.keys()) >= max(NEW_WORDS, len(gist(sentence)) * 0.7)
    ]


def _verdict(manuscript: Manuscript, chat: Chat, claims: Sequence[str]) -> str:
    for claim in claims:
        source = "\n\n".join(passage.quote for passage in bearing_on(manuscript.sources, claim))
        try:
            if not source or Judge(chat).odds(IS_SUPPORTED, source=source, claim=claim) <= 0:
                return UNSUPPORTED
        except NoAnswerError:
            break
    return ""
