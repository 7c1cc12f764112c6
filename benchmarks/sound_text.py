"""What the rules alone say of published prose, where nearly every note is a false alarm.

Each replacement that an unattended run would make is listed, to be judged by whoever reads it.
"""

from collections.abc import Iterator
from pathlib import Path

from core.documents.reading import File, open_file
from core.text.words import unwrap

from .common import print_table, scratch_workspace
from .passages import rows


def kinds(data: Path) -> Iterator[tuple[str, list[File]]]:
    news = dict.fromkeys(r["source"] for r in rows(data / "claims.jsonl") if "news" in r["id"])
    yield "Science", [open_file(path) for path in sorted(data.glob("science/*"))]
    yield "News", [File("news.txt", text.encode()) for text in news]
    yield "Markdown", [open_file(path) for path in sorted(data.glob("markdown/*"))]
    yield "Novel", [open_file(data / "texts/frankenstein-1831.txt")]


def run(data: Path) -> None:
    table, listed = [], []
    with scratch_workspace() as workspace:
        for kind, files in kinds(data):
            words = notes = applied = 0
            for session in map(workspace.start, files):
                draft = session.round.draft
                words += workspace.form(session).count_words(draft)
                for note in session.critique.notes:
                    automatic = note.replacement is not None and not note.warnings
                    notes, applied = notes + 1, applied + automatic
                    start, end = note.start or 0, note.end or 0
                    fix = f"[{note.quote} → {note.replacement}]"
                    line = unwrap(draft[max(0, start - 30) : start] + fix + draft[end : end + 20])
                    listed.append(f"{kind}{'' if automatic else ', not applied'}: {line}")
            table.append([kind, f"{words:,}", notes, f"{1000 * notes / words:.2f}", applied])
    print_table(["", "Words", "Notes", "Per 1,000 words", "Applied by --auto"], table)
    print("\n".join(listed))
