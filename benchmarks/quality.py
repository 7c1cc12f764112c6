"""Whether the copy editing mends faulty sentences and leaves sound ones alone.

    python -m benchmarks.quality --data DIR [--sample N] [--seed S] [--part PART] [--cache FILE]

It runs the rules alone, and then with the copy editor on the model that STET_MODEL names.
"""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from core.critics.copy_editor import copy_editor
from core.critics.panel import gather
from core.critics.reading import Reading, guarded
from core.critics.rules import rules
from core.editorial.notes import Note
from core.editorial.rounds import Memory
from core.editorial.rubrics import DEFAULT_RUBRIC, Rubric, parse_rubric, presets
from core.models.chat import Chat
from core.text.splice import Edit, Splice

from . import passages
from .facts import revisions, unwarned
from .gleu import Correction, gleu
from .passages import Passage
from .replay import open_chat


def notes_on(passage: Passage, rubric: Rubric, chat: Chat | None) -> list[Note]:
    memory = Memory(unread=(passage.span,))
    reading = Reading(passage.draft, rubric, chat, memory=memory)
    findings = []
    for portion in (*rules(reading), *copy_editor(reading)):
        found = portion.read()
        notes = tuple(guarded(n, passage.draft).but(author=portion.critic) for n in found.notes)
        findings.append(found.but(critic=portion.critic, span=portion.span, notes=notes))
    gathered = gather(passage.draft, memory, findings).notes
    return [note for note in gathered if note.span and note.span.overlaps(passage.span)]


def accepted(passage: Passage, notes: Iterable[Note]) -> str:
    """Of two rival fixes the first is taken, as at the desk."""
    taken: list[Edit] = []
    for edit in filter(None, (note.edit for note in notes)):
        if not any(edit.span.overlaps(other.span) for other in taken):
            taken.append(edit)
    return Splice(taken).apply(passage.draft)


def scored(faulty: Sequence[Passage], outputs: Sequence[str]) -> float:
    pairs = zip(faulty, outputs, strict=True)
    return gleu([Correction(given.draft, output, given.references) for given, output in pairs])


def share(noted: Sequence[Sequence[Note]]) -> str:
    count = sum(map(bool, noted))
    return f"{count / len(noted):.1%} ({count} of {len(noted)})"


def measure(sets: Sequence[list[Passage]], chat: Chat | None) -> None:
    general = parse_rubric(presets()[DEFAULT_RUBRIC])
    rubrics = general, general, general.but(kind="fiction")
    noted = [
        [notes_on(passage, rubric, chat) for passage in chosen]
        for chosen, rubric in zip(sets, rubrics, strict=True)
    ]
    fixes = [
        (passage.draft, note)
        for chosen, found in zip(sets, noted, strict=True)
        for passage, notes in zip(chosen, found, strict=True)
        for note in notes
    ]
    silent = sum(unwarned(draft, note.edit, note.warnings) for draft, note in fixes if note.edit)
    score = scored(sets[0], list(map(accepted, sets[0], noted[0])))
    print(f"Rules and {chat.model.label}" if chat else "Rules alone")
    print(f"  GLEU after accepting every note: {score:.1f}")
    print(f"  Faulty sentences with a note: {share(noted[0])}")
    print(f"  Edited sentences with a note: {share(noted[1])}")
    print(f"  Frankenstein sentences with a note: {share(noted[2])}")
    print(f"  Numbers, links or quotations changed unwarned: {silent} in {len(fixes)} notes")


def run(
    data: Path,
    sample: int | None = 100,
    seed: int = 1,
    part: passages.Part = "held-out",
    cache: Path | None = None,
) -> None:
    sets = [
        passages.sample(read(data, part), sample, seed)
        for read in (passages.faulty, passages.edited, passages.novel)
    ]
    print(f"Unedited GLEU: {scored(sets[0], [p.draft for p in sets[0]]):.1f}")
    measure(sets, None)
    if chat := open_chat(cache):
        measure(sets, chat)
    print(revisions(passages.rows(data / "revisions.jsonl")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--sample", type=int, help="sentences from each set; all if left out")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--part", choices=get_args(passages.Part), default="held-out")
    parser.add_argument("--cache", type=Path, help="a file that keeps the model's replies")
    args = parser.parse_args()
    run(args.data, args.sample, args.seed, args.part, args.cache)


if __name__ == "__main__":
    main()
