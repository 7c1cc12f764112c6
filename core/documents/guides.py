"""From a file to the rules in it, as far as code can read them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from ..editorial.guide import is_an_order, listed_terms, rules_in
from ..editorial.sheets import MOST_RULES, Rule, parse_sheet
from ..errors import InputError
from ..text.forms import PLAIN
from ..text.words import shorten, unwrap
from . import plain
from .outline import Part, outline
from .reading import File, check_size
from .term_lists import Columns, columns_of, from_csv, from_vale, rules_of_row

_LISTS = {".csv": from_csv, ".tsv": from_csv, ".yml": from_vale, ".yaml": from_vale}
_BANS = re.compile(
    r"(?i)\b(?:(?:words?|terms?|phrases?|jargon|these|following)\b.{0,30}\b(?:avoid|ban|not|never|n['’]t)"
    r"|(?:avoid|banned|not|never|n['’]t)\b.{0,30}\b(?:words?|terms?|phrases?|these|following))|\Aavoid\W*\Z|\Abanned\W*\Z"
)
#: What follows shows how not to write, and states no rule.
_WRONG = re.compile(r"(?i)(?:incorrect|wrong|bad|not this)\b[\w ]{0,20}(?::|\Z)")
#: A heading at the start of its paragraph, perhaps in bold.
_RUN_IN = re.compile(r"“?([^“”.:]{1,40})(?:[.:]”|”:|[.:]) (?=\S)")
_TOPICS = re.compile(
    r"(?i)(?:spelling|num\w+|dates?|percent\w*|dash\w*|quot\w+|lists)(?: marks| format| and \w+)?"
)


class Guide(NamedTuple):
    title: str
    #: In the order of the file, each with the words that it came from.
    rules: Sequence[Rule]
    #: Sentences with no rule that code can check. Some are among `rules`, as free ones.
    rest: Sequence[str] = ()
    notices: Sequence[str] = ()


def read_guide(file: File) -> Guide:
    """A style guide in any format that a source can have, a list of terms, or an exported sheet."""
    check_size(file)
    title = shorten(re.sub(r"[_-]+", " ", PurePath(file.name).stem), 90) or "Style sheet"
    title = title[0].upper() + title[1:]
    if file.suffix == ".toml":
        sheet = parse_sheet(plain.read(file.name, file.data)[0])
        return Guide(sheet.title, sheet.rules)
    if file.suffix in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{file.name} is a spreadsheet. Save it as CSV, and choose that file.")
    if read := _LISTS.get(file.suffix):
        rules, left = read(file.name, plain.read(file.name, file.data)[0])
        listed = "; ".join(shorten(entry, 40) for entry in left[:5])
        notices = [f"Left out, as no plain terms ({len(left)}): {listed}"] if left else []
        guide = Guide(title, rules, notices=notices)
    else:
        parts = _titled(outline(file))
        found = list(_read(parts))
        title = shorten(parts[0].text, 90) if parts and parts[0].kind == "heading" else title
        rest = [rule.source for rule, sure in found if not sure]
        guide = Guide(title, [r for r, sure in found if sure or _is_a_rule(r.value)], rest)
    distinct = {rule.key: rule for rule in reversed(guide.rules)}
    if len(distinct) > MOST_RULES:
        raise InputError(f"{file.name} has over {MOST_RULES:,} rules, the most that a sheet holds.")
    return guide._replace(rules=[rule for rule in guide.rules if distinct[rule.key] is rule])


def read_guides(files: Sequence[File]) -> Guide:
    """Read several files as one guide, such as a Vale style. A bad file is named and left out."""
    guides, refusals = [], []
    for file in files:
        try:
            guides.append(read_guide(file))
        except InputError as error:
            refusals.append(str(error) if file.name in str(error) else f"{file.name}: {error}")
    rules = {rule.key: rule for guide in guides for rule in guide.rules}
    rest = [sentence for guide in guides for sentence in guide.rest]
    notices = [*refusals, *(notice for guide in guides for notice in guide.notices)]
    if not rules and not rest:
        none = [f"No rules were found in {', '.join(file.name for file in files)}."]
        raise InputError(" ".join([*(none if guides else ()), *notices]))
    return Guide(guides[0].title, list(rules.values()), rest, notices)


def _titled(parts: list[Part]) -> list[Part]:
    """A PDF has no headings, so a short first line that is no sentence is taken for the title."""
    first = parts[0].text if len(parts) > 1 and parts[0].kind == "paragraph" else "."
    is_title = len(first) < 80 and first[-1].isalnum() and not rules_in(first)
    return [Part("heading", (first,)), *parts[1:]] if is_title else parts


def _is_a_rule(sentence: str) -> bool:
    return is_an_order(sentence) and not sentence.endswith(":")


def _read(parts: Sequence[Part]) -> Iterator[tuple[Rule, bool]]:
    """Each rule, and whether code can check it. Any other sentence comes as a free rule."""
    section, heading, banning = "", "", False
    columns: Columns | None = None
    for index, part in enumerate(parts):
        text = part.text
        if part.kind == "row":
            if columns and len(part.cells) > 1:
                yield from ((rule, True) for rule in rules_of_row(part.cells, columns))
                continue
            if columns := columns_of(part.cells):
                continue
            text = ": ".join(filter(None, part.cells))
        columns = None
        introduces = part.kind == "heading" or text.endswith(":")
        following = parts[index + 1].kind if index + 1 < len(parts) else ""
        if part.kind == "heading":
            section, heading, banning = text, text, bool(_BANS.search(text))
        elif introduces:
            heading, banning = f"{text} {section}", banning or bool(_BANS.search(text))
        if part.kind == "heading" or (introduces and banning and following == "item"):
            continue
        run_in = _RUN_IN.match(text)
        if run_in and text.startswith("“") and _BANS.search(run_in[1]):
            yield from _read_words(text[run_in.end() :], run_in[1], banning=True)
        elif run_in and _TOPICS.fullmatch(run_in[1]):
            yield from _read_words(text[run_in.end() :], run_in[1], banning=False)
        elif not _WRONG.match(text) and not (_WRONG.match(heading) and len(text.split()) < 6):
            yield from _read_words(text, heading, banning=banning)


def _read_words(text: str, heading: str, *, banning: bool) -> Iterator[tuple[Rule, bool]]:
    sentences = [unwrap(span.of(text)) for span in PLAIN.parse(text).sentences]
    lead, _, listed = text.partition(": ")
    waiting: list[Rule] = []
    for sentence in sentences:
        source = shorten(sentence, 490)
        rules = rules_in(source, heading if len(lead) > 30 else f"{heading} {lead}")
        if not rules and listed and sentence.startswith(lead) and _BANS.search(lead):
            rules = listed_terms(sentence[len(lead) + 2 :])
        elif not rules and banning and not waiting:
            rules = listed_terms(source)
        # A term and then a remark: the remark is its reason.
        if not rules and waiting and len(sentences) == 2 and not is_an_order(source):
            waiting = [rule.but(reason=rule.reason or source) for rule in waiting]
            continue
        yield from ((rule, True) for rule in waiting)
        waiting = [rule.but(source=source) for rule in rules]
        if not rules and len(source.split()) > 1:
            yield Rule(kind="free", value=source, source=source), False
    yield from ((rule, True) for rule in waiting)
