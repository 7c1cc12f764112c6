"""The style sheet's rules, and the rubric's own: word limits, and banned and preferred terms."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator

from ..editorial.notes import Note
from ..editorial.sheets import Rule
from ..editorial.values import fingerprint
from ..text.harper import is_spelt_in
from ..text.spans import Span, overlapping
from ..text.variants import in_america, twins
from .conventions import FINDERS, WORD, Use
from .house_terms import uses_of
from .reading import Findings, Portion, Reading
from .running import Running, cased
from .serial import serial_commas

NAME = "House style"
#: A note with a warning is never applied unseen.
DOUBTS = {
    "serial": "Check that this is a list",
    "numerals": "Check that the rule has no exception for this number",
}
NO_SURE_FIX = "Stet has no sure fix for this"


def house_style(reading: Reading) -> Iterator[Portion]:
    def read() -> Findings:
        return Findings(notes=(*_length(reading), *breaches(reading)))

    yield Portion(NAME, Span(0, len(reading.draft)), read)


def _length(reading: Reading) -> Iterator[Note]:
    words, low, high = (
        reading.form.count_words(reading.draft),
        reading.rubric.min_words,
        reading.rubric.max_words,
    )
    if low and words < low:
        comment = f"Lengthen the piece to at least {low:,} words; it has {words:,}."
        rule = f"{reading.rubric.title}: At least {low:,} words."
        yield Note(comment=comment, category="length", severity="major", rule=rule)
    if high and words > high:
        comment = f"Shorten the piece to at most {high:,} words; it has {words:,}."
        rule = f"{reading.rubric.title}: At most {high:,} words."
        yield Note(comment=comment, category="length", severity="major", rule=rule)


def breaches(reading: Reading) -> list[Note]:
    """Return a note for each breach of the style sheet.

    In the order of the text. Where two rules meet on the same words, a term goes first.
    """
    running = Running(reading)
    taken: list[Span] = []
    notes = []
    for note in (*_terms(running), *_conventions(running)):
        if note.span and running.is_chosen(note) and not overlapping(taken, note.span):
            insort(taken, note.span)
            notes.append(note.but(category="house style"))
    return _grouped(sorted(notes, key=lambda note: note.start or 0))


def _grouped(notes: list[Note]) -> list[Note]:
    """The places that break one rule are one card."""
    counts = Counter(note.rule for note in notes)
    return [n.but(group=fingerprint(n.rule)) if counts[n.rule] > 1 else n for n in notes]


def _terms(running: Running) -> Iterator[Note]:
    rubric, sheet = running.reading.rubric, running.reading.sheet
    listed = dict.fromkeys(rubric.banned, "") | rubric.preferred
    # A rubric's terms were never held to a sheet's limits, so they are not checked against them.
    own = [Rule.model_construct(value=term, use=use) for term, use in listed.items()]
    shared = [] if running.reading.form.is_code else sheet.of_kind("term")
    of_rubric = {id(rule) for rule in own}
    for span, rule, fix in uses_of(running, [*shared, *own]):
        who, title = (
            ("rubric", rubric.title) if id(rule) in of_rubric else ("style sheet", sheet.title)
        )
        if rule.use:
            comment = f"The {who} prefers “{rule.use}” to “{rule.value}”."
        else:
            comment = f"The {who} bans “{rule.value}”. Say it another way."
        yield running.note(span, comment, fix).but(rule=f"{title}: {rule.wording}")


def _conventions(running: Running) -> Iterator[Note]:
    sheet = running.reading.sheet
    finders = {"dialect": _other_dialects, **FINDERS, "serial": serial_commas}
    for kind, find in finders.items():
        if (rule := sheet.conventions.get(kind)) and not running.reading.form.is_code:
            for use in find(running):
                if rule.value in use.others:
                    note = running.note(
                        use.span, rule.but(reason="").wording, use.others[rule.value]
                    )
                    doubt = DOUBTS.get(kind) if note.edit else NO_SURE_FIX
                    yield note.but(
                        rule=f"{sheet.title}: {rule.wording}", warnings=(doubt,) if doubt else ()
                    )


def _other_dialects(running: Running) -> Iterator[Use]:
    sheet = running.reading.sheet
    dialect = sheet.setting("dialect")
    for match in WORD.finditer(running.english):
        word, span = match[0].lower(), Span(*match.span())
        pair = twins(word)
        if pair and pair.kind == "endings" and sheet.setting("endings"):
            continue
        if pair and pair.british.count("ys") > pair.american.count("ys"):
            twin = pair.american if dialect in ("american", "canadian") else pair.british
        elif pair and pair.kind == "dialect" and dialect != "canadian":
            twin = pair.american if dialect == "american" else pair.british
        elif pair and not is_spelt_in(dialect, word):
            twin = next((form for form in pair[1:] if is_spelt_in(dialect, form)), word)
        else:
            twin = in_america(word) if dialect == "american" else word
        if twin != word and not running.is_in_a_name(span):
            yield Use(span, "other", {dialect: cased(twin, match[0])})
