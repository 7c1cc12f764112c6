"""House rules, proposed from what a person rejected, reworded and restored."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import fuzz

from ..text.splice import Edit
from ..text.words import count_words, tokens, unwrap
from .decisions import Decision
from .guards import warnings
from .notes import Critique, Note
from .rounds import Round

MOST = 6
#: A rule needs this much weight. A hand edit has half, for made once it is about that piece.
ENOUGH = 2
#: Words more alike than this (0 to 100) are a slip and its correction.
A_SLIP = 65
#: Whether such a note is right depends on its sentence or its piece.
PARTICULAR = {"grammar", "punctuation", "fact", "consistency", "overall", "override"}
MATTERS_OF_STYLE = {"style", "tone", "voice", "concision", "clarity"}

_LEAVE = re.compile(r"""leave ["“'‘](.+)["”'’] (?:as it is|as is|alone)\W*""", re.I)
_TERM = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_GLUE = re.compile(
    r"(?:(?:an?|the|and|or|but|of|to|in|on|at|by|for|with|from|as|i[stf]|its|are|was|were|be|been"
    r"|ha[sd]|have|do|does|did|i|we|you|s?he|they|their|there|this|that|which|who|not)\b ?)+",
    re.I,
)
#: A figure, a quotation or a name ties a comment to its piece.
_TIED = re.compile(r"""[\d“”"`‘]|\s'|\w,? [A-Z]""")

#: A rule, and the weight for or against it.
_Vote = tuple[str, int]


def propose(history: Sequence[Round]) -> list[str]:
    """The best supported first. A point that was also accepted counts against its own rule."""
    weights: Counter[str] = Counter()
    wordings: dict[str, str] = {}
    for round in history:
        if round.decision and not round.decision.unattended:
            for rule, weight in _votes(round, round.decision):
                weights[wordings.setdefault(rule.casefold(), rule)] += weight
    return [rule for rule, weight in weights.most_common(MOST) if weight >= ENOUGH]


def forbids(lessons: Iterable[str], note: Note) -> bool:
    """Whether a lesson says to leave the words that `note` quotes, or those that it changes."""
    named = {_folded(found[1]) for line in lessons if (found := _LEAVE.fullmatch(unwrap(line)))}
    quoted = {_folded(note.quote), _folded(_differing(note.quote, note.replacement)[0])}
    return any(named & quoted)


def _votes(round: Round, decision: Decision) -> Iterator[_Vote]:
    offered = (round.critique or Critique()).answerable
    for id, note in offered.items():
        wording = decision.edit.get(id)
        if id in decision.reject:
            yield from _against(note, ENOUGH)
        elif wording and wording.replacement is not None:
            if (span := wording.span or note.span) and note.category not in PARTICULAR:
                yield from _preferring(round.draft, Edit(*span, wording.replacement), ENOUGH)
        elif wording or (id in decision.accept and not decision.overrides):
            yield from _against(note, -ENOUGH)
    for item in decision.add:
        if item.restores is not None:
            yield from _restoring(round, item.restores)
        elif item.span and item.replacement:
            yield from _preferring(round.draft, Edit(*item.span, item.replacement), ENOUGH // 2)


def _restoring(round: Round, index: int) -> Iterator[_Vote]:
    """Yield a restore's votes. It counts double, for it also takes back the approval."""
    for change in round.origin.changes[index : index + 1]:
        before, after = _differing(change.before, change.after)
        yield _prefer(after, before), -ENOUGH
        for cause in round.origin.causes(index):
            if not cause.own:
                undone = cause.but(quote=change.before, replacement=change.after)
                yield from _against(undone, 2 * ENOUGH)


def _against(note: Note, weight: int) -> Iterator[_Vote]:
    if note.category in PARTICULAR or note.own or note.unplaced:
        return
    term, comment = _differing(note.quote, note.replacement)[0], unwrap(note.comment)
    about_wording = note.replacement is not None or count_words(term) == 1
    if about_wording and _is_a_term(term):
        yield f"Leave “{term}” as it is.", weight
    elif note.category in MATTERS_OF_STYLE and _is_general(comment):
        yield f"Do not raise {note.category} points such as “{comment.rstrip('.')}”.", weight


def _preferring(draft: str, edit: Edit, weight: int) -> Iterator[_Vote]:
    # Typing may change only part of a word.
    head = re.split(r"\W", draft[max(0, edit.start - 40) : edit.start])[-1]
    tail = re.split(r"\W", draft[edit.end : edit.end + 40])[0]
    old, new = _differing(head + edit.span.of(draft) + tail, head + edit.text + tail)
    reworded = _is_a_term(old) and _is_a_term(new) and fuzz.ratio(old.lower(), new.lower()) < A_SLIP
    if reworded and not warnings(draft, edit):
        yield _prefer(new, old), weight


def _prefer(new: str, old: str) -> str:
    return f"Prefer “{new.lower()}” to “{old.lower()}”."


def _differing(before: str, after: str | None) -> tuple[str, str]:
    """Each without the words that both start or end with."""
    old, new = tokens(before.strip()), tokens((after or "").strip())
    for end in (0, -1):
        while old and new and old[end].strip() == new[end].strip():
            del old[end], new[end]
    return unwrap("".join(old)), unwrap("".join(new))


def _is_a_term(words: str) -> bool:
    """Whether the words are few enough to come up again, and more than every sentence has."""
    return count_words(words) <= 3 and bool(_TERM.fullmatch(words)) and not _GLUE.fullmatch(words)


def _is_general(comment: str) -> bool:
    return count_words(comment) >= 3 and len(comment) <= 100 and not _TIED.search(comment)


def _folded(words: str) -> str:
    return unwrap(words).replace("’", "'").casefold().strip(" .,;:")
