"""A sentence that promises so many things, before a list of more or fewer."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ...editorial.notes import Note
from ...text.forms import PLAIN
from ...text.numerals import IN_WORDS, in_words, value_of
from ...text.spans import Span
from ...text.structure import Block
from ...text.words import word_set
from ..running import GLUE, Running, cased

_PROMISE = re.compile(
    rf"(?<![\w.,$£€–-])(?P<number>{IN_WORDS}|\d\d?)"
    r"(?P<things>(?: [a-z-]+){0,2}? [a-z-]+(?:s|ria))\b"
    r"(?P<rest>[^.:;!?\n]{0,120})(?P<stop>[:.])",
    re.I,
)
_NUMBER = re.compile(rf"\b(?:{IN_WORDS}|\d|both\b|several\b|each\b)", re.I)
#: The list is then a sample, or the number no count of it.
_LOOSE = re.compile(
    r"(?i)\b(?:includ\w+|such as|for (?:example|instance)|e\.g|among|at least|up to|about|some of"
    r"|(?:more|fewer|less) than|over|between|of (?:the|these|those|our)(?= \Z)|like\b(?! to)|etc)\b"
)
_MEASURES = word_set(
    "seconds minutes hours days weeks months years decades centuries times miles metres meters "
    "pounds dollars euros bytes bits degrees is was has as"
)
#: Things that a list is made of, whatever else its sentence says.
_LISTED = word_set(
    "aims approaches areas benefits categories causes challenges changes components conditions "
    "criteria factors features goals issues kinds lessons methods objectives options parts phases "
    "points principles priorities problems questions reasons recommendations requirements risks "
    "rules stages steps tasks themes things types ways"
)
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")
_ORDINAL = re.compile(
    rf"(?:\n|[.:] )(?:The (?=\w+ (?:is|was)))?"
    rf"({'|'.join(_ORDINALS)})(?:ly)?(?:,| is| was)",
    re.I,
)
_LABEL = re.compile(r"(?<!\S)\(?(\d\d?|[a-z]|[ivx]+)\) ")
_SERIES = (
    tuple(map(str, range(1, 21))),
    tuple("abcdefgh"),
    ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii"),
)
_BULLET = r"(?:[-*•]|\d\d?[.)]) "
_TYPED_LIST = re.compile(rf" *\n+( *){_BULLET}.*(?:\n+ *{_BULLET}.*|\n *\S.*)*")
#: Characters after a promise within which its "First", "Second" and so on are looked for.
REACH = 3000


def miscounts(running: Running) -> Iterator[Note]:
    lists = _lists(running.reading.structure.blocks)
    for match in _PROMISE.finditer(running.english):
        promised, things = value_of(match["number"]), match["things"].lower().split()
        lead = re.split(r"[.!?] |\n", running.before(match.start(), 200))[-1]
        if not promised or not 2 <= promised <= 20 or not (GLUE | _MEASURES).isdisjoint(things):
            continue
        if _LOOSE.search(lead) or _LOOSE.search(match["rest"]) or _NUMBER.search(match["rest"]):
            continue
        # "Two teams reported these faults:" counts the teams.
        if things[-1] not in _LISTED and (match["stop"] == "." or match["rest"].strip()):
            continue
        counts = _counts(running, match, lists)
        if counts and promised not in counts:
            right = str(counts[0]) if match["number"].isdigit() else in_words(min(counts[0], 100))
            comment = f"This promises {match['number'].lower()} {things[-1]}, but {right} follow."
            note = running.note(Span(*match.span("number")), comment, cased(right, match["number"]))
            yield note.but(severity="major")


def _lists(blocks: tuple[Block, ...]) -> dict[int, int]:
    """Count each list's items, by where the block before it ends."""
    counts = Counter(block.item.list for block in blocks if block.item)
    found: dict[int, int] = {}
    for before, block in pairwise(blocks):
        if block.item and (not before.item or before.item.list != block.item.list):
            found[before.span.end] = counts.pop(block.item.list, 0)
    return found


def _counts(running: Running, promise: re.Match[str], lists: dict[int, int]) -> list[int]:
    """Each number of items that what follows could be read as having, the likeliest first."""
    following = running.after(promise.end(), REACH)
    rest = following.partition("\n")[0]
    if (
        not rest.strip()
        and (count := lists.get(running.passage_at(promise.start()).span.end, 0)) > 1
    ):
        # Markdown takes a last line such as "and 3) …" for more of the second item.
        return [] if f" {count + 1}) " in following else [count]
    if running.reading.form == PLAIN and (count := _typed_list(running, promise.end())) > 1:
        return [count]
    if counted := _by_labels(following) or _by_ordinals(promise["stop"] + following):
        return counted
    sentence = re.split(r"(?<!\bvs)(?<!\b[A-Z])[.!?](?: (?![a-z])|\Z)", rest)[0]
    if _LABEL.search(sentence):
        return []
    return _inline(sentence) if promise["stop"] == ":" and not _LOOSE.search(sentence) else []


def _typed_list(running: Running, end: int) -> int:
    """Count the lines after `end` that begin with a bullet or a number, as in a plain-text list."""
    start = running.place(Span(end - 1, end)).end
    typed = _TYPED_LIST.match(running.reading.draft, start, start + 10 * REACH)
    return len(re.findall(rf"\n{typed[1]}{_BULLET}", typed[0])) if typed else 0


def _by_labels(text: str) -> list[int]:
    """The length of a run such as (a), (b), (c) that begins at once."""
    labels = list(_LABEL.finditer(text))
    series = next((s for s in _SERIES if labels and labels[0][1] == s[0]), None)
    if not series or text[: labels[0].start()].strip():
        return []
    count = 1
    for label in labels[1:]:
        if label[1] == series[0]:
            break
        count += series[count : count + 1] == (label[1],)
    return [count]


def _by_ordinals(text: str) -> list[int]:
    """Return the lengths that a list told by "first", "second" and so on may have.

    Only ever more than was promised: a last item need not say that it is one.
    """
    count = 0
    for match in _ORDINAL.finditer(text):
        if count == len(_ORDINALS) or match[1].title() != _ORDINALS[count]:
            break
        if not count and match.start() > 0:
            break
        count += 1
    return list(range(count, 21)) if count > 1 else []


def _inline(sentence: str) -> list[int]:
    plain = re.sub(r"\([^()]*\)|“[^“”]*”|(?<=\d),(?=\d)", "", sentence)
    if ";" in plain:
        parts = plain.split(";")
        return [len(parts)] if re.match(r" (?:and|or) ", parts[-1]) else []
    parts = plain.split(",")
    joints = len(re.findall(r" (?:and|or) ", parts[-1]))
    openers = {part.split()[0].lower() for part in parts if part.split()}
    asides = {
        "which",
        "who",
        "with",
        "where",
        "but",
        "so",
        "as",
        "all",
        "both",
        "each",
        "one",
        "not",
    }
    if not joints or openers & asides or any(len(part.split()) > 7 for part in parts[:-1]):
        return []
    if re.match(r" (?:and|or) ", parts[-1]) and len(parts) > 1:
        return [len(parts)] if len(parts[-1].split()) <= 8 else []
    # "Research and development" may be one item, or two.
    return [len(parts) + 1, len(parts) + joints] if len(parts[-1].split()) <= 12 else []
