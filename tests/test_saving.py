"""Files that are read only as text, exports that fail, and a library that cannot be written."""

import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from core.desk import Desk
from core.documents.reading import File
from core.documents.word.transcript import Transcript
from core.editorial.rubrics import presets
from core.errors import InputError

from .support import DRAFT, ROOT, STET, decide, missing, replace, stet
from .word.builders import archive, docx, paragraph

ODT = archive(
    {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": '<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:'
        '1.0" xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><o:body><o:text>'
        "<t:tracked-changes><t:p>Deleted.</t:p></t:tracked-changes><t:h>The café</t:h>"
        "<t:p>We could <t:span>of</t:span><o:annotation><t:p>A comment.</t:p></o:annotation> left."
        "<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>By<t:s/>boat 😀</t:p>"
        "</t:note-body></t:note></t:p></o:text></o:body></o:document-content>",
    }
)
RTF = (
    rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}The caf\'e9\par We could {\b of} left.\par "
    rb"By boat \u-10179?\u-8704?\par}"
)


@pytest.mark.parametrize("file", [File("a.ODT", ODT), File("a.rtf", RTF), File("a.doc", RTF)])
def test_opendocument_and_rich_text_open_as_text_and_say_so(workspace, file):
    session = workspace.start(file, sources=[file])
    text = "The café\n\nWe could of left.\n\nBy boat 😀\n"
    assert (session.round.draft, session.critique.notes[0].quote) == (text, "could of")
    assert "formatting is not written back" in session.setup.notices[0]
    assert workspace.export(session.id, ".txt").decode() == text
    assert json.loads(workspace.export(session.id, ".json"))["stored"]["sources"][0]["text"] == text
    with pytest.raises(InputError, match="cannot write"):
        workspace.export(session.id, file.suffix)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.odt", ODT[:200], "damaged"),
        ("a.rtf", b"plain words", "not Rich Text"),
        ("a.epub", archive({"mimetype": "application/epub+zip"}), "is an e-book"),
    ],
    ids=["odt", "rtf", "epub"],
)
def test_a_file_that_cannot_be_read_is_called_what_it_is(workspace, name, data, message):
    with pytest.raises(InputError, match=message):
        workspace.start(File(name, data))


def test_a_word_file_past_the_limit_is_refused_before_it_is_transcribed(workspace, monkeypatch):
    monkeypatch.setattr(Transcript, "__init__", lambda *_: pytest.fail("it was transcribed"))
    with pytest.raises(InputError, match="limit of 1,000,000 words"):
        workspace.start(File("a.docx", docx(*[paragraph("a " * 1000)] * 1001)))


def test_a_download_is_named_in_any_script(workspace):
    session = workspace.start(DRAFT, title="हिन्दी लेख")
    desk = Desk(workspace, "review", session.id)
    desk.receive({"commands": [{"id": "1", "name": "download", "text": ".md"}]})
    assert desk.outcomes["1"]["name"] == "हिन्दी-लेख.md"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "text"), [("a.html", "<p>It rose.</p>"), ("a.json", '["rose"]')])
def test_a_files_own_extension_gives_the_draft_and_the_report_is_still_there(
    workspace, tmp_path, name, text
):
    session = workspace.start(File(name, text.encode()))
    decide(workspace, session, "finish", add=[replace("rose", "fell", text)])
    assert stet("export", session.id, "-o", file := tmp_path / name).returncode == 0
    assert file.read_text() == text.replace("rose", "fell")
    assert stet("export", session.id, "-o", file, "--report").returncode == 0
    assert "editor" in file.read_text("utf-8")


@pytest.mark.slow
def test_an_export_that_fails_leaves_the_old_file_whole(workspace, tmp_path):
    session = workspace.start("The river rose. " * 20_000)
    (folder := tmp_path / "out").mkdir()
    (file := folder / "a.md").write_text("The old file.")

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    command = [*STET, "export", session.id, "-o", file]
    ran = subprocess.run(command, cwd=ROOT, preexec_fn=no_room, capture_output=True, text=True)
    assert f"{file} cannot be written" in ran.stderr
    assert (file.read_text(), list(folder.iterdir())) == ("The old file.", [file])


@pytest.mark.slow
def test_a_rubric_file_never_takes_a_presets_place(workspace, tmp_path):
    (file := tmp_path / "general.toml").write_text("max_words = 5\n" + presets()["general"])
    ran = stet("new", "-", "--rubric", file, "--json", input=DRAFT)
    assert "Shorten" in json.loads(ran.stdout)["rounds"][0]["notes"][0]["comment"]
    assert "general-file" in ran.stderr and workspace.house.rubric("general").max_words is None


@pytest.fixture
def bound():
    """The command, unable to override a file's permissions even if the tests run as root."""
    if os.geteuid() != 0:
        return STET
    if not shutil.which("setpriv"):
        missing("setpriv is not installed")
    return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *STET]


@pytest.mark.slow
@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_a_library_that_cannot_be_written_is_listed_and_exported(home, tmp_path, bound, fixture):
    stored = Path(__file__).with_name("fixtures") / fixture
    home.mkdir()
    shutil.copy(stored.with_suffix(".sqlite"), home / "stet.sqlite")
    (home / "stet.sqlite").chmod(0o444)
    home.chmod(0o555)
    record = json.loads(stored.with_suffix(".json").read_text("utf-8"))[0]
    listed = stet("list", command=bound)
    exported = stet("export", record["id"], "-o", tmp_path / "a.txt", command=bound)
    refused = stet("new", "-", input=DRAFT, command=bound)
    home.chmod(0o755)
    assert (record["title"] in listed.stdout, exported.returncode) == (True, 0)
    assert "read-only" not in exported.stderr
    assert (tmp_path / "a.txt").read_text("utf-8") == record["rounds"][-1]["draft"]
    assert "read-only" in refused.stderr and "Traceback" not in refused.stderr
