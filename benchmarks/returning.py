"""Whether a tracked Word export is valid, and comes back from LibreOffice with nothing added.

Each file in DIR/docx and DIR/markdown goes through a session with seeded edits, a query and a
reply. Its export is validated, read by pandoc, saved again by LibreOffice, and brought back.
"""

import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from core.documents.reading import File
from core.errors import InputError
from core.text.diff import edits
from core.text.forms import Form
from core.workspace import Workspace

from .common import print_table, scratch_workspace
from .round_trip import edit, edit_words, pandoc_paragraphs

QUERY, REPLY = "Is this right?", "It is, I checked."
#: What the validator reports although the standard allows it: parts that are optional, a row whose
#: only property is a tracked change, and the list number that means "not in a list".
_ALLOWED = re.compile(
    r"required relationship type|trPr\[1\] Required sequence content|Numbering definition '0'"
)


def schema_faults(data: bytes) -> Counter[str]:
    """Validate a file against the Open XML SDK's schemas for Office 2019."""
    from openxml_audit import FileFormat, OpenXmlValidator

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "export.docx")).write_bytes(data)
        found = OpenXmlValidator(file_format=FileFormat.OFFICE_2019).validate(path).errors
    return Counter(
        fault.description
        for fault in found
        if not _ALLOWED.search(f"{fault.path} {fault.description}")
    )


def revised(workspace: Workspace, file: File) -> str:
    """Take a file through one round, and return the session's id."""
    session = workspace.start(file)
    draft = session.round.draft
    prose = [passage.body for passage in Form(session.setup.format).parse(draft).passages]
    # Markdown has code, in which pandoc ignores tracked changes.
    latest = edit(draft, seed=1) if file.is_word else edit_words(draft, random.Random(1), 0.03)
    added: list[dict[str, object]] = [
        {"start": change.start, "end": change.end, "replacement": change.text}
        for change in edits(draft, latest)
        if file.is_word or any(span.covers(change.span) for span in prose)
    ]
    word = next(re.compile(r"\w+").finditer(draft, prose[0].start))
    added.append(
        {"id": "q", "start": word.start(), "end": word.end(), "comment": QUERY, "query": True}
    )
    workspace.decide(session.id, {"pause": session.pause, "action": "finish", "add": added})
    workspace.team.reply(session.id, "q", REPLY)
    return session.id


def pandoc_shows_all(data: bytes) -> bool:
    command = ["pandoc", "-f", "docx", "-t", "native", "--track-changes=all"]
    shown = subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()
    return all(sign in shown for sign in ("insertion", "comment-start", '"right?"', '"checked."'))


def saved_by_libreoffice(files: dict[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for id, data in files.items():
            (folder / f"{id}.docx").write_bytes(data)
        office = ["soffice", "--headless", f"-env:UserInstallation={(folder / 'user').as_uri()}"]
        convert = ["--convert-to", "docx:MS Word 2007 XML", "--outdir", "saved"]
        given = [f"{id}.docx" for id in files]
        subprocess.run([*office, *convert, *given], cwd=folder, check=True, capture_output=True)
        return {id: (folder / "saved" / f"{id}.docx").read_bytes() for id in files}


def rows(workspace: Workspace, files: list[File]) -> Iterator[list[object]]:
    sessions = {}
    for file in files:
        try:
            sessions[revised(workspace, file)] = file
        except InputError as error:
            yield [file.name, f"refused: {str(error).split('.')[0]}", "", "", "", ""]
    exports = {id: workspace.export(id, ".docx", tracked=True) for id in sessions}
    for id, back in saved_by_libreoffice(exports).items():
        file, out, clean = sessions[id], exports[id], workspace.export(id, ".docx")
        had = schema_faults(file.data) if file.is_word else Counter()
        faults = (schema_faults(out) | schema_faults(clean)) - had
        before = workspace.session(id)
        after = workspace.receive(id, File("back.docx", back))
        waiting = {one.id for one in (*before.round.memory.tracked, *before.round.memory.carried)}
        cards = [change for change in after.critique.tracked if change.id not in waiting]
        queries = [n for n in after.critique.notes if n.query and n.id not in waiting]
        agree = pandoc_paragraphs(out) == pandoc_paragraphs(clean) and pandoc_shows_all(out)
        comments = len(queries) + len(after.replies) - len(before.replies)
        changes = len(before.round.origin.changes)
        yield [file.name, changes, faults.total(), "yes" if agree else "NO", len(cards), comments]


def run(data: Path) -> None:
    paths = [*sorted(data.glob("docx/*.docx")), *sorted(data.glob("markdown/*.md"))]
    header = ["File", "Changes", "New schema faults", "pandoc", "False cards", "False comments"]
    with scratch_workspace() as workspace:
        print_table(header, rows(workspace, [File(p.name, p.read_bytes()) for p in paths]))
