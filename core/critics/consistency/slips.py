"""A wrong weekday, a repeated sentence, something left open, and a writer's note to self."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...editorial.notes import Evidence, Note
from ...text.dates import WEEKDAYS, dates
from ...text.quotes import straightened
from ...text.spans import Span, merge, overlapping
from ...text.structure import OBJECT
from ...text.words import count_words
from ..running import Running

#: Words. A shorter sentence may recur by chance, unless it follows itself.
LONG_SENTENCE = 8
#: Passages. A bracket or quotation may close this far on, after a display or a verse.
REACH = 3

_WEEKDAY = rf"\b({'|'.join(WEEKDAYS)}|Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun)\b"
_DAY_BEFORE = re.compile(rf"{_WEEKDAY}\.?,? (?:the )?\Z")
_DAY_AFTER = re.compile(rf"(?: \(|, a | (?:is|was|falls on|fell on) a ){_WEEKDAY}")
_LEFTOVER = re.compile(
    r"(?<![\w$£€.-])(?:(?:TK)+|TODO|FIXME|TBD|X{3,}(?=[:\]]))(?![\w-])|(?i:\blorem ipsum\b"
    r"|\[(?:tk|todo|citation needed|insert [^\]\n]{1,60}|check(?: this)?|ref|\?+)\])"
)
_BRACKET = re.compile(r"[()\[\]]")
#: "a)" numbers an item, ":)" smiles, "[0, 1)" is an interval, and a caption may have paragraphs.
_NO_BRACKET = re.compile(r"(?<= )[:;]-?[()](?!\w)|[\[(][\d.∞-]+, ?[\d.∞-]+[)\]]|!\[(?![^\]]*\])")
_ITEM_LABEL = re.compile(r"[\s：、](?:\d\d?|[A-Za-z]|[ivx]+)\Z")


def weekdays(running: Running) -> Iterator[Note]:
    for date in dates(running.own):
        lead = max(0, date.span.start - 20)
        named = _DAY_BEFORE.search(running.own, lead, date.span.start)
        named = named or _DAY_AFTER.match(running.own, date.span.end)
        if named and (right := date.weekday) and not right.startswith(named[1]):
            comment = (
                f"{date.span.of(running.text)} is a {right}. Either the day or the date is wrong."
            )
            fix = right if named[1] in WEEKDAYS else right[:3]
            yield running.note(Span(*named.span(1)), comment, fix).but(severity="major")


def repeats(running: Running) -> Iterator[Note]:
    """Find sentences that appear twice.

    What is said three times or more is a refrain, or a form's fixed words.
    """
    structure, draft = running.reading.structure, running.reading.draft
    quoted = merge(running.place(quotation.span) for quotation in running.quotations)
    sentences = [s for p in running.passages if p.is_prose for s in structure.sentences_of(p)]
    places: dict[str, list[int]] = defaultdict(list)
    for index, span in enumerate(sentences):
        words = " ".join(straightened(structure.shown(span)).split())
        if words.endswith((".", "?", "!", "。")):
            places[words].append(index)
    for words, found in places.items():
        if len(found) != 2:
            continue
        first, second = (sentences[index] for index in found)
        follows = found[1] == found[0] + 1 and words[-1] != "!"
        cited = any(
            block.kind == "quote" for s in (first, second) for block in structure.blocks_in(s)
        )
        cited = cited or any(
            quoted[i].covers(s) for s in (first, second) for i in overlapping(quoted, s)
        )
        if not cited and count_words(words) >= (4 if follows else LONG_SENTENCE):
            before = sentences[found[1] - 1]
            joined = structure.blocks_in(before) == structure.blocks_in(second)
            cut = Span(before.end if joined else second.start, second.end)
            earlier = Evidence(source="Said here", quote=words, start=first.start, end=first.end)
            note = Note(comment="This sentence appears twice.", replacement="", evidence=(earlier,))
            yield note.at(cut, draft)


def unclosed(running: Running) -> Iterator[Note]:
    lines = [span for _, span in running.lines()]
    brackets = [_lone_brackets(running, span) for span in lines]
    yield from _unpaired(running, brackets, "bracket")
    marks = [_lone_marks(running, lines, index) for index in range(len(lines))]
    yield from _unpaired(running, marks, "quotation")


def _lone_marks(running: Running, lines: list[Span], index: int) -> tuple[list[int], list[int]]:
    """A speech of several paragraphs opens each of them, and closes only the last."""
    start, found = lines[index].start, running.quoted[index]
    following = [line.of(running.text).lstrip() for line in lines[index + 1 : index + 3]]
    if following and len(following[0]) > 60:  # a shorter one may be a footnote or a caption
        del following[1:]
    goes_on = {straightened(line[:1]) for line in following}
    opened = (
        start + quotation.span.start for quotation in found.quotations if not quotation.closed
    )
    lone = [at for at in opened if running.text[at] in '"“‘']
    return (
        [at for at in lone if straightened(running.text[at]) not in goes_on],
        [start + at for at in found.strays],
    )


def _lone_brackets(running: Running, line: Span) -> tuple[list[int], list[int]]:
    """Those that open and are not closed, and those that close and were not opened."""
    text = _NO_BRACKET.sub(lambda found: OBJECT * len(found[0]), line.of(running.text))
    opened: dict[str, list[int]] = {")": [], "]": []}
    strays = []
    for match in _BRACKET.finditer(text):
        at = line.start + match.start()
        if match[0] in "([":
            opened[")" if match[0] == "(" else "]"].append(at)
        elif opened[match[0]]:
            opened[match[0]].pop()
        elif not _ITEM_LABEL.search(running.before(at, 6)) and running.after(at, 2) != "](":
            strays.append(at)
    return sorted([*opened[")"], *opened["]"]]), strays


def _unpaired(
    running: Running, lone: list[tuple[list[int], list[int]]], what: str
) -> Iterator[Note]:
    """One note for a passage at most: a second lone sign is likely the same slip."""
    for index, (opened, strays) in enumerate(lone):
        later = next(
            (closing for _, closing in lone[index + 1 : index + 1 + REACH] if closing), None
        )
        if opened and later:
            later.pop(0)
        elif opened:
            word = re.match(r".\S{0,30}", running.after(opened[0]))
            span = Span(opened[0], opened[0] + (word.end() if word else 1))
            yield running.note(span, f"This {what} is never closed.")
        elif strays:
            word = re.search(r"\S{0,30}\Z", running.before(strays[0]))
            span = Span(strays[0] - (len(word[0]) if word else 0), strays[0] + 1)
            yield running.note(span, f"This closes a {what} that was never opened.")


def leftovers(running: Running) -> Iterator[Note]:
    """Find a leftover TK, TODO or the like.

    Even within a quotation, for a writer may be waiting for its words.
    """
    for match in _LEFTOVER.finditer(running.plain):
        span = Span(*match.span())
        before, after = running.word_before(span.start), running.word_after(span.end)
        bare = match[0] in ("TODO", "FIXME") and running.text[span.end] != ":"
        spoken_of = bare and before.lower() in ("a", "the", "any", "every", "each")
        in_quotes = running.text[span.start - 1] in "\"“'‘" and running.text[span.end] in "\"”'’"
        if not (spoken_of or in_quotes or after.rstrip("s") in ("list", "comment", "item", "Maxx")):
            comment = f"“{match[0]}” looks like a note to self. Fill it in, or take it out."
            yield running.note(span, comment).but(severity="major")
