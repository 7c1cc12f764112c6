"""After a model's rewrite, one closed question: did the facts survive?"""

import re
from collections.abc import Sequence
from functools import partial

from ..editorial.notes import Note
from ..editorial.rounds import Change
from ..editorial.values import fingerprint
from ..models.chat import Chat
from ..models.questions import ONE_WORD, Judge, NoAnswerError, Question
from ..models.weights import is_judge
from ..models.work import Task, run_tasks
from ..text.forms import Form
from ..text.spans import Span, merge, overlapping
from ..text.splice import Splice
from ..text.words import unwrap
from .scrutiny import LONGER, SHORTER

CHANGED = "May change the facts: compare it with the old wording"
#: Log odds of Yes below which the warning is given. Chosen on the tuning part of
#: `benchmarks.judgement`.
SURVIVED = 1.5

_SYSTEM = f"You compare two versions of a text. {ONE_WORD}"
_BOTH = "Original: {old}\n\nEdited: {new}\n\n"
SAME_FACTS = Question(
    _SYSTEM, _BOTH + "Does the edited version state the same facts as the original?"
)
#: For a note that asked for less, or for more, and so allowed facts to go, or to come.
STILL_TRUE = Question(_SYSTEM, _BOTH + "If the original is true, is the edited version true too?")
STILL_SAID = Question(_SYSTEM, _BOTH + "If the edited version is true, is the original true too?")

_ABOUT_FACTS = ("fact", "contradiction")
_ALTERS = re.compile(
    r"(?i)\b(?:wrong|incorrect|inaccura|untrue|false|updat|actually|contradict|opposite|revers"
    r"|soften|hedge|overstat|exaggerat|should (?:be|say|read)|instead"
    r"|(?:change|replace) .+ (?:to|with)|correct the (?!spell|gramm|punct|tense))"
)


def questioned(
    chat: Chat | None, draft: str, changes: Sequence[Change], approved: Sequence[Note], form: Form
) -> list[Change]:
    """Return the changes, with a warning on each whose sentences may no longer mean the same."""
    comments = {note.id: note for note in approved if note.replacement is None}
    rewrites = [c for c in changes if c.move is None and comments.keys() & set(c.notes)]
    if chat is None or not is_judge(chat.model) or form.is_code:
        return list(changes)
    # A new paragraph has no old wording to compare with.
    rewrites = [c for c in rewrites if c.before.strip() or "\n" not in c.after]
    passages = merge(form.widen(draft, change.edit.span) for change in rewrites)
    within: dict[Span, list[Change]] = {passage: [] for passage in passages}
    for change in rewrites:
        for index in overlapping(passages, Span(change.start - 1, change.end + 1)):
            if passages[index].covers(change.edit.span):
                within[passages[index]].append(change)
    tasks = {}
    for passage, made in within.items():
        old = passage.of(draft)
        new = Splice(change.edit.shift(-passage.start) for change in made).apply(old)
        question = _fitting([comments[id] for c in made for id in c.notes if id in comments])
        if made and question and new.strip() and len(old + new) <= chat.room(old):
            ask = partial(_verdict, chat, question, old, new)
            tasks[passage] = Task(fingerprint("meaning", old, new), "Checking the meaning", ask)
    said = run_tasks(chat.work, list(tasks.values()), chat.at_once) if tasks else {}
    doubted = {c for passage, t in tasks.items() if said.get(t.key) for c in within[passage]}
    return [c.but(warnings=(*c.warnings, CHANGED)) if c in doubted else c for c in changes]


def _fitting(notes: Sequence[Note]) -> Question | None:
    """Return the question that leaves room for what the notes asked. None if any change may do."""
    asked = " ".join(note.comment for note in notes)
    less, more = SHORTER.search(asked), LONGER.search(asked)
    if (less and more) or _ALTERS.search(asked) or any(n.category in _ABOUT_FACTS for n in notes):
        return None
    return STILL_TRUE if less else STILL_SAID if more else SAME_FACTS


def _verdict(chat: Chat, question: Question, old: str, new: str) -> str:
    try:
        odds = Judge(chat).odds(question, old=unwrap(old), new=unwrap(new))
    except NoAnswerError:
        return ""
    return CHANGED if odds < SURVIVED else ""
