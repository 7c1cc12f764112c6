"""From a session's drafts to a file."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from ..editorial.decisions import Decision
from ..editorial.lineage import Traced, trace
from ..editorial.notes import Note
from ..editorial.rounds import Round
from ..editorial.threads import Thread, decided
from ..editorial.values import fingerprint
from ..errors import InputError
from ..text.forms import FORMATS, PROSE, Form
from ..text.spans import hull
from ..text.splice import Splice
from ..text.words import shorten
from . import plain, word
from .colleagues import Links, links_in
from .reading import File
from .word.comments import moment

TEXT_SUFFIXES = (".md", ".markdown", ".txt")
#: What a person's edit is called if they gave no reason. Its tracked change says as much.
_NO_REASONS = ("Exact replacement", "Edited by hand", "Moved", "Moved by hand")


def own_suffixes(original: File | None, form: Form) -> set[str]:
    """Return the extensions under which a draft is written just as it is."""
    given = [original.suffix] if original and original.kind == "text" else []
    return {*given, form.suffix, *(() if form.is_code else FORMATS[form.format].suffixes)}


def write_text(
    draft: str, suffix: str, original: File | None, map: str, form: Form = PROSE
) -> bytes:
    """Encode a draft, with the original's encoding and line ends if that was a text file."""
    as_given = original if original and original.kind == "text" else None
    if suffix not in (*TEXT_SUFFIXES, *own_suffixes(original, form)):
        usual = dict.fromkeys([form.suffix, ".md", ".txt", ".docx", ".html"])
        raise InputError(
            f"Stet cannot write {suffix or 'that kind of'} files. Use {', '.join(usual)} or .json."
        )
    return plain.write(draft, as_given.data, map) if as_given else draft.encode()


class Base(NamedTuple):
    """The Word file that an export is written into: the original, or the last that came back."""

    data: bytes
    map: str
    #: Its draft, and the number of the draft that had gone out. The original's is 1.
    text: str
    sent: int = 1


def base_of(
    history: Sequence[Round],
    original: File | None,
    map: str,
    returns: Mapping[str, tuple[str, bytes, str]],
) -> Base | None:
    """Choose the file to write an export into. A session that began outside Word has none."""
    if original is None or not original.is_word:
        return None
    for round in reversed(history[:-1]):
        if round.decision and (returned := round.decision.returned) and returned.file in returns:
            _, data, stored = returns[returned.file]
            return Base(data, stored, json.loads(stored)["text"], returned.sent)
    return Base(original.data, map, history[0].draft)


def stamp_for(round: Round) -> str:
    """Return a hash by which a returned file's draft is known. It reveals none of the text."""
    return fingerprint(round.number, round.draft)


def write_word(
    history: Sequence[Round],
    open_notes: Sequence[Note],
    original: File | None,
    map: str,
    *,
    tracked: bool,
    form: Form = PROSE,
    base: Base | None = None,
    threads: Mapping[str, Thread] | None = None,
) -> bytes:
    """Write the last draft as .docx: clean, or with each change from `base` and its reasons."""
    base, last = base or base_of(history, original, map, {}), history[-1]
    links, sent = (links_in(base.map), base.sent) if base else (None, 1)
    given = {note.id: Thread(note, last.number, note.span, open=True) for note in open_notes}
    comments = dict(_threads(given, threads or {}, links.comments if links else {}, sent))
    authorship: list[word.Authorship] = []
    reasons: dict[object, word.Comment] = {}
    changes = trace(history) if tracked else []
    for traced in changes:
        if traced.decision and not traced.undone:
            at = datetime.fromisoformat(traced.decision.at)
            authorship.append(_signed(traced, traced.decision, at))
            for note in _reasons(traced) if traced.round.number > sent else ():
                if note.id not in comments:  # once, unless it is about the whole draft
                    key = traced.round.number, note.id, note.span or traced.span
                    reasons.setdefault(
                        key, word.Comment(traced.span, note.comment, note.author, at)
                    )
    return word.write(
        base.text if base else history[0].draft,
        last.draft,
        original=base.data if base else None,
        map=base.map if base else None,
        tracked=tracked,
        authorship=authorship,
        moves=list(_moves(history[sent - 1 :], changes)),
        comments=[*reasons.values(), *comments.values()],
        form=form,
        verdicts=links and _verdicts(history, links),
        bare=not tracked,
        stamp=stamp_for(last) if last.number > 1 else "",
    )


def _signed(traced: Traced, decision: Decision, at: datetime) -> word.Authorship:
    """Name a change's author: whoever approved it or, in a returned file, whoever made it."""
    names = [note.author for note in traced.notes] if decision.returned else traced.approvers
    return word.Authorship(traced.span, ", ".join(names), at)


def _moves(rounds: Sequence[Round], changes: Sequence[Traced]) -> Iterator[word.Move]:
    """Find each move since the first of `rounds` in that draft and in the last."""
    halves: dict[tuple[int, int], list[Traced]] = {}
    for one in changes:
        if one.change.move is not None and one.round.number > rounds[0].number and not one.undone:
            halves.setdefault((one.round.number, one.change.move), []).append(one)
    inverses = [
        Splice(change.edit for change in round.origin.changes).invert(earlier.draft)
        for earlier, round in pairwise(rounds if halves else ())
    ]
    for (number, _), ends in halves.items():
        left = [one.change for one in ends if one.change.before.strip()]
        came = [one.span for one in ends if one.change.after.strip()]
        if left and came:
            source = hull(change.edit.span for change in left)
            for inverse in reversed(inverses[: number - rounds[0].number - 1]):
                source = inverse.stretch(source)
            source = source.strip(rounds[0].draft)
            words = source.of(rounds[0].draft) or left[0].before.strip()  # it was moved before
            yield word.Move(words, source.start, hull(came).strip(rounds[-1].draft))


def _reasons(traced: Traced) -> list[Note]:
    """List the notes to put beside a change. A colleague's, made or taken back, needs none."""
    decision = traced.decision
    if decision is None or decision.returned:
        return []
    ours = (note for note in traced.notes if note.id.partition(".")[0] not in decision.reject)
    return [note for note in ours if note.comment not in _NO_REASONS]


def _verdicts(history: Sequence[Round], links: Links) -> word.Verdicts:
    last = history[-1]
    carried_out = [r.decision for r in history if r.decision and (r is not last or last.final)]
    rejected = {id for decision in carried_out for id in decision.reject}
    waiting = {change.id for change in last.memory.tracked} - (
        decided(last) if last.final else set()
    )
    accepted = links.changes.keys() - waiting - rejected
    return word.Verdicts(
        *(
            {word.Position(*at) for id in ids for at in links.changes.get(id, ())}
            for ids in (accepted, rejected)
        )
    )


def _threads(
    open: Mapping[str, Thread], every: Mapping[str, Thread], keys: Mapping[str, str], sent: int
) -> Iterator[tuple[str, word.Comment]]:
    """Yield a comment for each open note, query, answered note and comment of the file's."""
    for id, thread in {**open, **every}.items():
        note, spoken = thread.note, [reply for reply in thread.replies if reply.text]
        if id in open or spoken or (note.query and thread.open) or id in keys:
            replies = tuple(
                word.Comment(None, r.text, r.author, moment(r.at), key=keys.get(r.id))
                for r in spoken
            )
            # One that only gave the reason for a change was never open in the file.
            resolved = thread.resolved and bool(
                thread.replies or note.query or thread.round >= sent
            )
            comment = word.Comment(thread.span, as_written(note), note.author, moment(note.date))
            yield id, replace(comment, replies=replies, resolved=resolved, key=keys.get(id))


def as_written(note: Note) -> str:
    """Return an open note as the text of a comment."""
    about = f"“{shorten(note.quote, 200)}”: " if note.unplaced else ""
    fix = "" if note.replacement is None else f" Suggested wording: “{note.replacement}”"
    return about + note.comment + fix
