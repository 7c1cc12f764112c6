"""Where a draft takes a side on a convention, and how each place would read on another side.

A style sheet names the side. Without one, the consistency critic counts them.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from ..editorial.sheets import CONVENTIONS, Convention
from ..text.dates import MONTHS, dates
from ..text.numerals import IN_WORDS, in_words, value_of
from ..text.quotes import curled, quoted, straightened
from ..text.spans import Span, merge, overlapping
from ..text.structure import OBJECT
from ..text.variants import Twins, twins
from ..text.words import word_set
from .running import GLUE, Running, cased

#: Characters. The marks of a longer quotation get a note each, so that none hides other notes.
SHORT_QUOTATION = 240
DASHES = {
    "em": "—",
    "spaced em": " — ",
    "spaced en": " – ",
    "--": "--",
    " -- ": " -- ",
    " - ": " - ",
}

WORD = re.compile(rf"(?<![\w{OBJECT}])[A-Za-z][a-z]+(?![\w{OBJECT}])")
_PERCENT = re.compile(rf"(?<![\w.])(\d[\d.,]*|{IN_WORDS})( ?%| per ?cent\b)(?!\w)", re.I)
_DASH = re.compile(r"(?<=[^\s—–-])(?:—|--| (?:—|–|--|-) )(?=[^\s—–-])")
_CURLABLE = re.compile(r"\w*(?:['’]\w+)+|[^\W\d]+['’]|(?<!\d)[\"“”'‘’]|[“”’]")
_NUMBER = re.compile(rf"(?<=[\s(—])(?:[1-9]\d{{0,2}}|{IN_WORDS})(?= [a-z])")
#: After these, or before those, a number is a label or a measure, and keeps its figures.
_LABELS = word_set(
    "act age aged ages appendix chapter chapters class day equation figure grade item level line "
    "lines no number option page pages paragraph part phase question room round rule score section "
    "stage step steps table tier type version volume week year"
)
_UNITS = word_set(
    "am pm a p o'clock o’clock per percent percentage degrees hundred thousand million billion "
    "trillion bn m km "
    "cm mm kg g mg lb lbs oz ml l ft mph kb mb gb ms s x h hr hrs min bit bits byte bytes px pt"
)


class Use(NamedTuple):
    span: Span
    form: str
    #: How it would read in each other form. None means that it is at odds, and has no sure fix.
    #: A form that is missing has no quarrel with it.
    others: Mapping[str, str | None]


def either(span: Span, form: str, wordings: Mapping[str, str | None]) -> Use:
    return Use(span, form, {other: words for other, words in wordings.items() if other != form})


def percentages(running: Running) -> Iterator[Use]:
    for match in _PERCENT.finditer(running.english):
        number, sign = match[1], match[2].strip().lower()
        wordings = {form: f"{number} {form}" for form in ("per cent", "percent")}
        if number[0].isdigit():
            wordings["%"] = f"{number}%"
        elif number.islower() and running.word_before(match.start()) != "and":
            wordings["%"] = f"{value_of(number)}%"
        if running.passage_at(match.start()).kind != "table":
            yield either(Span(*match.span()), sign, wordings)


def written_dates(running: Running) -> Iterator[Use]:
    for date in dates(running.english):
        span = date.span
        # In "5 to 7 March" or "March 5–7", one end cannot be turned round alone.
        ranged = re.search(r"\d\w{0,2}(?:,| to| and| or| ?[–-]) \Z", running.before(span.start, 12))
        ranged = ranged if date.style.startswith(("dmy", "of")) else None
        follows = re.match(
            r"(?:,| to| and| or| ?[–-]) ?\d\d?(?![\d:/]| [A-Z])", running.after(span.end)
        )
        if ranged or follows or running.passage_at(span.start).kind == "table":
            continue
        styles = [s for s in CONVENTIONS["dates"].settings if date.year or s != "iso"]
        the = date.style == "dmy-th" and running.word_before(span.start) == "the"
        whole = Span(span.start - len("the "), span.end) if the else span
        yield either(whole, date.style, {style: date.as_style(style) for style in styles})


def dashes(running: Running) -> Iterator[Use]:
    if running.reading.form.format == "latex":  # where hyphens are how dashes are typed
        return
    forms = {dash: form for form, dash in DASHES.items()}
    for match in _DASH.finditer(running.english):
        span, passage = Span(*match.span()), running.passage_at(match.start())
        before, after = running.before(span.start, 1), running.after(span.end, 12)
        is_range = before.isdigit() and (
            after[0].isdigit() or after.startswith((*MONTHS, "£", "$"))
        )
        if is_range or running.is_display(span.start):
            continue
        operands = running.word_before(span.start + 1), running.word_after(span.end - 1)
        is_minus = min(map(len, operands)) < 2 and not {"a", "I"} & {*operands}
        if match[0] != " - " or (passage.kind == "paragraph" and not is_minus):
            yield either(span, forms[match[0]], DASHES)


def curls(running: Running) -> Iterator[Use]:
    if running.reading.form.format == "latex":  # which curls them itself
        return
    short = (q.span for q in running.quotations if q.closed)
    whole = merge(span for span in short if span.end - span.start <= SHORT_QUOTATION)
    marks = (Span(*match.span()) for match in _CURLABLE.finditer(running.plain))
    for span in sorted([*whole, *(span for span in marks if not overlapping(whole, span))]):
        words = span.of(running.text)
        lead = running.text[span.start - 1].replace("\n", " ")
        # A mark on its own is told by what follows it too.
        curly = curled(words + running.text[span.end], lead)[:-1]
        wordings = {"curly": curly, "straight": straightened(words)}
        differing = {form: new for form, new in wordings.items() if new != words}
        if differing and running.passage_at(span.start).kind != "quote":
            yield Use(span, "straight" if "curly" in differing else "curly", differing)


def quotation_marks(running: Running) -> Iterator[Use]:
    curl = running.reading.sheet.setting("curl")
    for span, closed, nested in running.quotations:
        words = span.of(running.text)
        if not closed or nested or words[0] not in "\"“'‘":
            continue
        if running.passage_at(span.start).kind == "quote":
            continue
        form, other = ("double", "single") if words[0] in '"“' else ("single", "double")
        if running.reading.form.format == "latex":
            yield Use(span, form, {other: None})
        else:
            swapped = _swapped(words)
            curly = curl == "curly" or (not curl and words[0] in "“‘")
            yield Use(span, form, {other: curled(swapped) if curly else swapped})


def _swapped(quotation: str) -> str:
    """Swap double quotation marks for single and single for double, all straight."""
    letters = list(straightened(quotation))
    for span, closed, _ in quoted(quotation).quotations:
        for at in (span.start, span.end - 1) if closed else ():
            letters[at] = {'"': "'", "'": '"'}.get(letters[at], letters[at])
    return "".join(letters)


def spellings(running: Running) -> Iterator[tuple[Span, Twins]]:
    """The words, outside names, that have two spellings."""
    for match in WORD.finditer(running.english):
        if (pair := twins(match[0].lower())) and not running.is_in_a_name(Span(*match.span())):
            yield Span(*match.span()), pair


def spelt(running: Running, span: Span, pair: Twins, forms: tuple[str, str]) -> Use:
    """Describe a word's use of one of its two spellings.

    `forms` names the British spelling and then the American.
    """
    word = span.of(running.text)
    wordings = {forms[0]: cased(pair.british, word), forms[1]: cased(pair.american, word)}
    return either(span, forms[word.lower() == pair.american], wordings)


def endings(running: Running) -> Iterator[Use]:
    for span, pair in spellings(running):
        if pair.kind == "endings":
            yield spelt(running, span, pair, ("ise", "ize"))


def numerals(running: Running) -> Iterator[Use]:
    """Find numbers that could be written in words or in figures.

    Only a number that counts something: a house's rule on them has many exceptions.
    """
    for match in _NUMBER.finditer(running.english):
        span, value = Span(*match.span()), value_of(match[0])
        before, after = running.word_before(span.start), running.word_after(span.end)
        named = before.istitle() and not running.opens_sentence(span.start - len(before) - 1)
        if value is None or named or before.lower() in _LABELS or before in MONTHS:
            continue
        if after in _UNITS or after in GLUE or running.is_display(span.start):
            continue
        if re.search(r"(?:\d|hundred|thousand)(?: to| and| or|,)? \Z", running.before(span.start)):
            continue
        limits = CONVENTIONS["numerals"].settings
        if match[0].isdigit():
            words = in_words(min(value, 100))
            words = words.capitalize() if running.opens_sentence(span.start) else words
            yield Use(span, "figures", {limit: words for limit in limits if value < int(limit)})
        elif value > 1:
            yield Use(span, "words", {limit: str(value) for limit in limits if value >= int(limit)})


FINDERS: dict[Convention, Callable[[Running], Iterator[Use]]] = {
    "dates": written_dates,
    "percent": percentages,
    "numerals": numerals,
    "endings": endings,
    "marks": quotation_marks,
    "curl": curls,
    "dashes": dashes,
}
