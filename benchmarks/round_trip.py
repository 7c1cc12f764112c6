"""Whether documents survive import, editing and export.

    python -m benchmarks.round_trip --data DIR

For each file in DIR/docx it counts the words lost on import. Then it makes seeded edits, exports
them as tracked changes, and has pandoc accept and reject them. Each file in DIR/markdown
goes through a whole session.
"""

import json
import random
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from lxml import etree
from markdown_it import MarkdownIt

from core.documents.reading import File
from core.documents.word import read, write
from core.errors import InputError
from core.text.blocks import verbatim
from core.text.spans import Span
from core.text.splice import Edit, Splice

from .common import data_folder, print_table, scratch_workspace

SEEDS = 20
NEW_WORDS = ["amber", "brisk", "cedar", "dusk", "ember", "frost", "grove", "heron"]
PANDOC_MARKDOWN = "commonmark+pipe_tables+footnotes"


def edit_words(text: str, rng: random.Random, share: float) -> str:
    """Replace, extend or delete words anywhere: in headings, cells, links and notes too."""
    markup = {at for span in verbatim(text, Span(0, len(text))) for at in range(*span)}
    edits = []
    for word in re.finditer(r"\b[^\W\d_]{2,}\b( (?=[^\W\d_]{2}))?", text):
        if word.start() not in markup and rng.random() < share:
            new, space = rng.choice(NEW_WORDS), word[1] or ""
            choices = [new + space, f"{new} {word[0]}", *([""] if space else [])]
            edits.append(Edit(*word.span(), rng.choice(choices)))
    return Splice(edits).apply(text)


def edit_paragraphs(text: str, rng: random.Random) -> str:
    """Insert, delete, split, merge or move one paragraph of the body."""
    body, mark, notes = text.rstrip().partition("\n\n[^1]: ")
    parts = body.split("\n\n")
    prose = [i for i, part in enumerate(parts) if part[0].isalpha()]
    at, step = rng.choice(prose or [0]), rng.choice(["insert", "delete", "split", "merge", "move"])
    gaps = list(re.finditer(r"(?<=\w) (?=[^\W\d])(?![^\[]*\])", parts[at].partition("*")[0]))
    if step == "delete" and prose and len(parts) > 1 and "[^" not in parts[at]:
        del parts[at]
    elif step == "split" and prose and gaps:
        gap = rng.choice(gaps)
        parts[at : at + 1] = [parts[at][: gap.start()], parts[at][gap.end() :]]
    elif step == "merge" and at in prose and at + 1 in prose:
        parts[at : at + 2] = [f"{parts[at]} {parts[at + 1]}"]
    elif step == "move" and prose:
        parts.insert(rng.randrange(len(parts)), parts.pop(at))
    else:
        parts.insert(rng.randint(0, len(parts)), " ".join(rng.sample(NEW_WORDS, 5)) + ".")
    return "\n\n".join(parts) + mark + notes + "\n"


def edit(text: str, seed: int) -> str:
    rng = random.Random(seed)
    for _ in range(rng.randint(1, 3)):
        text = edit_paragraphs(text, rng)
    return edit_words(text, rng, rng.choice([0.03, 0.1, 0.4]))


def pandoc_paragraphs(data: bytes, form: str = "docx", changes: str = "accept") -> list[str]:
    """The words of each paragraph as pandoc reads them. Notes stand at their marks, in braces."""
    command = ["pandoc", "-f", form, "-t", "json", f"--track-changes={changes}"]
    tree = json.loads(subprocess.run(command, input=data, capture_output=True, check=True).stdout)
    lines = "".join(_text(tree["blocks"])).split("\n")
    return [" ".join(line.split()) for line in lines if line.strip()]


def _text(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from _text(child)
    elif isinstance(node, dict):
        kind, content = node.get("t"), node.get("c")
        if kind == "Str":
            yield str(content)
        elif kind in ("Code", "CodeBlock"):
            yield " ".join(node["c"][1].split()) + ("\n" if kind == "CodeBlock" else "")
        elif kind in ("Space", "SoftBreak", "LineBreak"):
            yield " "
        elif kind == "RawInline":
            yield "\n"
        elif kind == "Note":
            yield "{" + " ".join("".join(_text(content)).split()) + "}"
        elif kind != "Image":
            yield from _text(content)
            yield "\n" if kind in ("Para", "Plain", "Header") else ""


def words_in_xml(data: bytes) -> Counter[str]:
    """Of the body and notes, with tracked changes accepted, found without Stet's reader."""
    hidden = "ancestor::*[local-name()='del' or local-name()='moveFrom' or local-name()='Fallback']"
    leaves = f".//w:r/*[self::w:t or self::w:tab or self::w:br][not({hidden})]"
    found: Counter[str] = Counter()
    with ZipFile(BytesIO(data)) as archive:
        for name in archive.namelist():
            if re.fullmatch(r"word/(document|footnotes|endnotes)\d*\.xml", name):
                root = etree.fromstring(archive.read(name))
                names = {"w": root.nsmap["w"]}
                for paragraph in root.iterfind(".//w:p", names):
                    own = paragraph.xpath(leaves, namespaces=names)
                    own = [e for e in own if next(e.iterancestors(paragraph.tag)) is paragraph]
                    found.update(re.findall(r"\w+", "".join(leaf.text or " " for leaf in own)))
    return found


def word_row(path: Path, seeds: int) -> list[object]:
    original = path.read_bytes()
    words = words_in_xml(original)
    try:
        manuscript = read(original)
    except InputError as error:
        return [path.name, words.total(), f"refused: {str(error).split('.')[0]}", "", "", ""]
    lost = words - Counter(re.findall(r"\w+", manuscript.text))
    imported = pandoc_paragraphs(original)
    passed: Counter[str] = Counter()
    for seed in range(seeds):
        latest = edit(manuscript.text, seed)
        tracked, clean = (
            write(manuscript.text, latest, original=original, map=manuscript.map, tracked=tracked)
            for tracked in (True, False)
        )
        wanted = pandoc_paragraphs(latest.encode(), PANDOC_MARKDOWN)
        passed["accept"] += pandoc_paragraphs(tracked) == wanted
        passed["reject"] += pandoc_paragraphs(tracked, changes="reject") == imported
        passed["clean"] += pandoc_paragraphs(clean) == wanted
    return [path.name, words.total(), lost.total(), *(f"{n}/{seeds}" for n in passed.values())]


def markdown_row(path: Path) -> list[object]:
    """Through the product: as it came, after every rule's fix, and as Word's tracked changes.

    Each "with" is mistyped first, since the rules find nothing in a sound file.
    """
    original = path.read_bytes().replace(b" with ", b" wiht ")
    with scratch_workspace() as workspace:
        session = workspace.start(File(path.name, original))
        untouched = workspace.export(session.id, ".md")
        imported = workspace.export(session.id, ".docx")
        notes = [note for note in session.critique.notes if note.replacement is not None]
        decision = {"pause": session.pause, "action": "finish", "accept": [n.id for n in notes]}
        workspace.decide(session.id, decision)
        revised, clean = (workspace.export(session.id, suffix) for suffix in (".md", ".docx"))
        tracked = workspace.export(session.id, ".docx", tracked=True)
    wanted = original.decode()
    for note in reversed(notes):
        wanted = f"{wanted[: note.start]}{note.replacement}{wanted[note.end :]}"
    checks = [
        untouched == original,
        revised == wanted.encode(),
        _markup(revised) == _markup(original),
        pandoc_paragraphs(tracked) == pandoc_paragraphs(clean),
        pandoc_paragraphs(tracked, changes="reject") == pandoc_paragraphs(imported),
    ]
    return [path.name, len(notes), *("yes" if passed else "NO" for passed in checks)]


def _markup(markdown: bytes) -> list[object]:
    """Code and link targets, as a Markdown parser sees them."""
    tokens = [
        t for block in MarkdownIt().parse(markdown.decode()) for t in block.children or [block]
    ]
    return [t.attrs or t.content for t in tokens if t.type in ("code_inline", "fence", "link_open")]


def run(data: Path) -> None:
    header = ["File", "Words", "Lost", "Accept", "Reject", "Clean"]
    print_table(header, (word_row(path, SEEDS) for path in sorted(data.glob("docx/*.docx"))))
    header = ["File", "Fixes", "Same bytes", "Only the fixes", "Code and links", "Accept", "Reject"]
    print_table(header, map(markdown_row, sorted(data.glob("markdown/*.md"))))


def main() -> None:
    run(data_folder(__doc__))


if __name__ == "__main__":
    main()
