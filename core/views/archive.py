"""A whole session as JSON that Stet can import: its record, and what the record leaves out."""

import base64
import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from pydantic import Base64Bytes, BaseModel, Field

from ..documents.reading import File, check_size
from ..editorial.asks import Asked, at_rest, elsewhere
from ..editorial.decisions import approved_notes
from ..editorial.review import Reply, Review
from ..editorial.rounds import Round, Setup, Source
from ..editorial.values import Text
from ..errors import InputError, validating
from ..runner.opening import Opening, Provenance
from ..runner.session import Session
from ..storage.sessions import Original
from ..text.splice import Splice
from .record import session_record

VERSION = 1


class _Original(BaseModel):
    name: Text
    data: Base64Bytes
    map: Text


class _Stored(BaseModel):
    setup: Setup
    rounds: list[Round] = Field(min_length=1)
    review: Review
    original: _Original | None
    sources: list[Source]
    replies: list[Reply] = []
    authors: dict[str, Text] = {}
    returns: dict[Text, _Original] = {}
    asked: list[Asked] = []


class _Draft(BaseModel):
    draft: Text


class _File(BaseModel):
    title: Text
    rounds: list[_Draft]
    stored: _Stored


def _packed(file: Original) -> dict[str, str]:
    return {**file._asdict(), "data": base64.b64encode(file.data).decode()}


def pack(session: Session, archive: Opening) -> bytes:
    stored = {
        "setup": archive.setup.plain(),
        "rounds": [round.model_dump(mode="json", exclude={"draft"}) for round in archive.rounds],
        "review": archive.review.plain(),
        "original": archive.original and _packed(archive.original),
        "returns": {key: _packed(file) for key, file in archive.returns.items()},
        "sources": [source.plain() for source in archive.sources],
        "replies": [reply.plain() for reply in archive.replies],
        "authors": dict(archive.authors),
        "asked": [one.plain() for one in at_rest(archive.asked)],
    }
    record = {"stet": VERSION, **session_record(session, archive.rounds), "stored": stored}
    return json.dumps(record, ensure_ascii=False, indent=1).encode()


def is_archive(data: bytes) -> bool:
    """Whether it is one, or the start of one that was cut short."""
    start = bytes(byte for byte in data[:200] if 32 < byte < 127)  # whatever its encoding
    return start.startswith(b'{"stet":') or (b'"stet"' in data and b'"stored"' in data)


def unpack(given_file: File) -> Opening:
    check_size(given_file)
    try:
        given: Any = json.loads(given_file.data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This session file is damaged: {error}.") from None
    if not isinstance(given, dict) or not isinstance(given.get("stet"), int):
        raise InputError("That is not a session file. Make one with: stet export ID -o FILE.json")
    if given["stet"] > VERSION:
        raise InputError("A newer version of Stet wrote that file. Upgrade Stet to import it.")
    with validating("The session file"):
        file = _File.model_validate(given)
        # The first files did not name the family, which is then known only as far as the parent.
        was = Provenance.model_validate({"family": given.get("parent") or given.get("id")} | given)
    stored = file.stored
    rounds = [r.but(draft=d.draft) for r, d in zip(stored.rounds, file.rounds, strict=False)]
    if len(file.rounds) != len(stored.rounds) or not _consistent(rounds):
        raise InputError("The session file was altered: its changes do not lead to its drafts.")
    original = Original(**dict(stored.original)) if stored.original else None
    # Web search sends text away, so whoever imports a session must switch it on themselves.
    setup = stored.setup.but(web=False)
    return Opening(
        file.title,
        setup,
        rounds,
        original,
        stored.sources,
        stored.review,
        stored.replies,
        stored.authors,
        was,
        {key: Original(**dict(returned)) for key, returned in stored.returns.items()},
        elsewhere(stored.asked),
    )


def _consistent(rounds: Sequence[Round]) -> bool:
    for round in rounds:
        notes = round.critique.answerable.values() if round.critique else round.memory.carried
        if any(note.span and note.span.of(round.draft) != note.quote for note in notes):
            return False
        if round.decision:
            if round.critique is None:
                return False
            approved_notes(round.draft, round.critique, round.decision)
    try:
        return [round.number for round in rounds] == list(range(1, len(rounds) + 1)) and all(
            old.decision
            and Splice(c.edit for c in new.origin.changes).apply(old.draft) == new.draft
            for old, new in pairwise(rounds)
        )
    except ValueError:
        return False
