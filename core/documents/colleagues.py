"""What colleagues left in a Word file, as a session holds it: changes, queries and replies."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..editorial.notes import Note
from ..editorial.review import Reply
from ..editorial.tracked import Kind, Part, Tracked
from ..editorial.values import fingerprint
from ..text.spans import Span
from ..text.splice import Edit
from ..text.words import shorten, storable, unwrap

if TYPE_CHECKING:
    from . import word

#: For a file that names no author.
NOBODY = "Someone"
#: Characters of a reply that a session keeps. The file keeps them all.
LONGEST_REPLY = 10_000
_QUOTED = 80
#: Not those of a script with no spaces, where they would run on to the end of the sentence.
_LETTERS = re.compile(r"[^\W\u0e00-\u0eff\u3000-\u9fff]*")
_SIGNS = re.compile(r"\]\([^)]*\)?|[*`#>|[]")


class Links(NamedTuple):
    """Where a session's cards are in a file. They are stored in the file's map."""

    #: By card, the part and place of each of its elements.
    changes: dict[str, list[tuple[str, int]]]
    #: By note or reply, the id of its comment.
    comments: dict[str, str]

    def added_to(self, map: str, **more: object) -> str:
        return json.dumps(json.loads(map) | self._asdict() | more, separators=(",", ":"))


def links_in(map: str) -> Links | None:
    """Load the links. A session whose file's changes were accepted on import has none."""
    stored = json.loads(map or "{}")
    return Links(stored["changes"], stored["comments"]) if "changes" in stored else None


class Colleagues(NamedTuple):
    tracked: tuple[Tracked, ...] = ()
    queries: tuple[Note, ...] = ()
    replies: tuple[Reply, ...] = ()


def colleagues_in(manuscript: "word.Manuscript") -> tuple[Colleagues, Links]:
    links, text = Links({}, {}), manuscript.text
    tracked, queries, replies = [], [], []
    for index, change in enumerate(manuscript.changes):
        parts = [
            Part(start=start, end=end, before=before, after=text[start:end])
            for start, end, before in change.undo
        ]
        tracked.append(card(fingerprint("change", index), text, parts, change.marks))
        links.changes[tracked[-1].id] = [mark.position for mark in change.marks]
    for index, comment in enumerate(manuscript.comments):
        id = fingerprint("comment", index)
        queries.append(query(id, comment, text, comment.span))
        links.comments[id] = comment.key or ""
        for number, said in enumerate(comment.replies):
            replies.append(reply(fingerprint(id, number), id, 1, said))
            links.comments[replies[-1].id] = said.key or ""
        if comment.resolved:
            replies.append(resolution(fingerprint(id, "resolved"), id, 1))
    return Colleagues(tuple(tracked), tuple(queries), tuple(replies)), links


def query(id: str, comment: "word.Comment", draft: str, span: Span | None) -> Note:
    note = Note(
        id=id,
        comment=comment.text,
        author=_name(comment.author),
        date=_date(comment),
        category="comment",
        query=True,
    )
    return note.at(span, draft) if span else note


def reply(id: str, note: str, round: int, comment: "word.Comment") -> Reply:
    author, text = _name(comment.author), comment.text[:LONGEST_REPLY]
    return Reply(id=id, note=note, round=round, text=text, author=author, at=_date(comment))


def resolution(id: str, note: str, round: int) -> Reply:
    """Make the reply that resolves a thread. Word does not record who did that, or when."""
    return Reply(id=id, note=note, round=round, resolves=True, author=NOBODY, at="")


def _name(author: str) -> str:
    return storable(unwrap(author).strip()) or NOBODY


def _date(comment: "word.Comment") -> str:
    return comment.at.isoformat(timespec="seconds") if comment.at else ""


def card(id: str, draft: str, parts: Sequence[Part], marks: Iterable["word.Mark"]) -> Tracked:
    from .word.comments import moment

    signed = [mark for mark in marks if mark.kind != "range"]
    dates = [at for mark in signed if (at := moment(mark.date))]
    kind, comment = described(draft, parts, signed)
    return Tracked(
        id=id,
        author=", ".join(dict.fromkeys(_name(mark.author) for mark in signed)),
        at=max(dates).isoformat(timespec="seconds") if dates else "",
        kind=kind,
        comment=comment,
        parts=tuple(parts),
    )


def described(draft: str, parts: Sequence[Part], marks: Sequence["word.Mark"]) -> tuple[Kind, str]:
    before, after = (" ".join(side) for side in zip(*_in_whole_words(draft, parts), strict=True))
    cut, added = (f"“{shorten(unwrap(side).strip(), _QUOTED)}”" for side in (before, after))
    moved = len(parts) > 1 and before.split() == after.split()
    if before.strip() and (moved or (len(parts) > 1 and all("move" in m.kind for m in marks))):
        return "move", f"Moved {added}"
    if before.strip() and after.strip():
        return "replacement", f"Replaced {cut} with {added}"
    if before.strip() or after.strip():
        return (
            ("deletion", f"Deleted {cut}") if before.strip() else ("insertion", f"Inserted {added}")
        )
    breaks = after.count("\n") - before.count("\n")
    if breaks:
        return (
            ("insertion", "Split a paragraph")
            if breaks > 0
            else ("deletion", "Joined two paragraphs")
        )
    what = "a picture or an equation" if any(mark.pictured for mark in marks) else "blank space"
    grew = len(after) > len(before) or any(m.kind in ("ins", "moveTo", "cellIns") for m in marks)
    return ("insertion", f"Inserted {what}") if grew else ("deletion", f"Deleted {what}")


def reformatted(draft: str, parts: Sequence[Part | Edit]) -> str:
    """Describe a change of formatting by the words between its signs, or else by its line."""
    start, end = parts[0].start, parts[-1].end
    line = draft[draft.rfind("\n", 0, start) + 1 :].partition("\n")[0]
    words = (draft[start:end] if len(parts) > 1 else "") or line
    return (
        f"Changed the formatting of “{shorten(' '.join(_SIGNS.sub('', words).split()), _QUOTED)}”"
    )


def _in_whole_words(draft: str, parts: Iterable[Part]) -> Iterator[tuple[str, str]]:
    """Yield each part's old and new text, widened to whole words."""
    for part in parts:
        sides, head, tail = (part.before, part.after), "", ""
        if any(side[:1].isalnum() for side in sides):
            head = _LETTERS.findall(draft[max(part.start - _QUOTED, 0) : part.start][::-1])[0][::-1]
        if any(side[-1:].isalnum() for side in sides):
            tail = _LETTERS.findall(draft[part.end : part.end + _QUOTED])[0]
        yield head + part.before + tail, head + part.after + tail
