"""The critic that needs no model: Harper's spelling and grammar rules."""

import re
from collections.abc import Iterator
from functools import partial

from rapidfuzz.distance import OSA

from ..editorial.guards import quotations
from ..editorial.notes import Alternative, Note
from ..text.blocks import Block, flow, sections, verbatim
from ..text.harper import Lint, is_common_word, lint
from ..text.sentences import pieces
from ..text.spans import Span
from .reading import Findings, Portion, Reading

NAME = "Rules"
SECTION = 10_000
#: Characters linted at once. Harper's time grows with the square of a paragraph's length.
PIECE = 3000
#: Matters of taste, which would bury the faults.
UNREPORTED_KINDS = {"Readability", "Formatting", "Enhancement", "Style"}
#: Rules that enforce one house style, or that mostly fire on sound prose.
UNREPORTED_RULES = {
    "AvoidCurses",
    "CompoundNouns",
    "DiscourseMarkers",
    "DisjointPrefixes",
    "MassNouns",
    "OrthographicConsistency",
    "RedundantThat",
    "UseTitleCase",
}
CATEGORIES = {
    **dict.fromkeys(["Spelling", "Typo", "BoundaryError", "Regionalism"], "spelling"),
    **dict.fromkeys(["Punctuation", "Capitalization"], "punctuation"),
    **dict.fromkeys(["Redundancy", "WordChoice", "Usage"], "style"),
}
#: Marks after which a sentence may go on in lower case.
GOES_ON = re.compile(r"(?:[!?…]|\.\.|\b\w\.\w\.|\betc\.)\W*\Z")
_UNKNOWN_WORD = ("SpellCheck", "SplitWords")
_AFFIXED = re.compile(r"(?:un|re|non|pre|over|under|multi|semi|anti|sub)(\w{5,})|(\w{4,})less")
#: Nouns that Harper takes for verbs. "Their will be" is a real fault.
_NOUN = re.compile(r"\b(?:my|y?our|his|her|its|their|the) +(?:will|might)\b(?! +be\b)", re.I)


def rules(reading: Reading) -> Iterator[Portion]:
    if reading.rubric.kind == "code":
        return
    prose = {
        body: block._replace(body=body)
        for block in reading.blocks
        if block.kind != "code"
        for piece in pieces(reading.draft, block, PIECE)
        for body in [Span(max(piece.start, block.body.start), piece.end)]
    }
    for run in sections(reading.draft, prose, SECTION):
        check = partial(_check, reading, [prose[body] for body in run])
        yield Portion(NAME, Span(run[0].start, run[-1].end), check)


def _check(reading: Reading, run: list[Block]) -> Findings:
    english = (block for block in run if reading.in_english(block.body))
    return Findings(notes=tuple(note for block in english for note in _lint(reading, block)))


def _lint(reading: Reading, block: Block) -> Iterator[Note]:
    text = block.body.of(flow(reading.draft)).replace("\xa0", " ")
    untouchable = verbatim(text, Span(0, len(text)))
    if reading.rubric.kind == "fiction":
        untouchable += quotations(text)
    for found in _lints(text, reading.dialect):
        if not _is_reported(found) or any(map(found.span.overlaps, untouchable)):
            continue
        if _misreads(text, found, block) or _spares_word(reading, text, found, block):
            continue
        span = found.span.shift(block.body.start)
        best, *others = dict.fromkeys(found.fixes)
        yield Note(
            comment=_comment(text, found, reading.dialect),
            replacement=best,
            category=CATEGORIES.get(found.kind, "grammar"),
            alternatives=tuple(
                Alternative(start=span.start, end=span.end, replacement=fix, author=NAME)
                for fix in others
            ),
        ).at(span, reading.draft)


def _lints(text: str, dialect: str) -> list[Lint]:
    """With no dialect chosen, a thing is wrong only if America and Britain both say so."""
    if dialect != "auto":
        return list(lint(text, dialect))
    found = [item for item in lint(text) if _is_reported(item) and item.kind != "Regionalism"]
    british = {item.span for item in lint(text, "british")} if found else set()
    return [item for item in found if item.span in british]


def _is_reported(found: Lint) -> bool:
    taste = found.kind in UNREPORTED_KINDS or found.rule in UNREPORTED_RULES
    return bool(found.fixes) and not taste and not found.rule.startswith("Expand")


def _comment(text: str, found: Lint, dialect: str) -> str:
    word = found.span.of(text)
    if found.rule not in _UNKNOWN_WORD:
        return re.sub(r"`([^`]*)`", r"“\1”", found.message)
    if found.fixes[0].lower() == word:
        return f"“{found.fixes[0]}” takes a capital."
    if dialect != "auto" and is_common_word(word):
        return f"“{word}” is not the {dialect.capitalize()} spelling."
    return f"“{word}” is not in the dictionary."


def _misreads(text: str, found: Lint, block: Block) -> bool:
    """Where a rule that is usually right takes the sentence wrongly."""
    before, word = text[: found.span.start], found.span.of(text)
    if found.rule == "SentenceCapitalization":
        fragment = not before and block.kind != "paragraph"
        return fragment or not word.isalpha() or bool(GOES_ON.search(before[-12:]))
    return any(found.span.overlaps(Span(*noun.span())) for noun in _NOUN.finditer(text))


def _spares_word(reading: Reading, text: str, found: Lint, block: Block) -> bool:
    """Whether a word that Harper does not know is likelier rare than wrong."""
    word = found.span.of(text)
    stem = re.sub(r"['’]s\Z", "", word.lower())
    if CATEGORIES.get(found.kind) == "spelling" and stem in reading.dictionary:
        return True
    if found.rule not in _UNKNOWN_WORD:
        return False
    if _is_a_name(text, found) or is_in_code(text, found.span):
        return True
    if is_common_word(word) or _is_a_slip(word, found):
        return False
    affixed = _AFFIXED.fullmatch(word)
    if affixed and is_common_word(affixed[1] or affixed[2]):
        return True
    # Harper only guesses at the rest, and its guess would stand in front of a model's better one.
    modelled = reading.chat is not None and block.kind in ("paragraph", "item")
    return modelled or reading.rubric.kind == "fiction"


def _is_a_slip(word: str, found: Lint) -> bool:
    """Whether Harper's first fix is a keystroke away, and no other has as good a claim."""
    near = [fix.lower() for fix in found.fixes if OSA.distance(word.lower(), fix.lower()) <= 1]
    if found.rule == "SplitWords" or not near or near[0] != found.fixes[0].lower():
        return False
    return len(near) == 1 or set(near[0]) == set(word.lower())


def is_in_code(text: str, word: Span) -> bool:
    """Part of a file name, path, option, handle or call that nobody put in backticks."""
    before, after = text[max(0, word.start - 3) : word.start], text[word.end : word.end + 2]
    return bool(re.search(r"(?:[/\\@#$&=]|\w[._]|::|\s--?)\Z", before)) or bool(
        re.match(r"[/\\=(]|[._]\w|::", after)
    )


def _is_a_name(text: str, found: Lint) -> bool:
    """An unknown word with a capital, digit or accent, unless it is a plain slip of the fingers."""
    word, fix = found.span.of(text), found.fixes[0]
    if word.isascii() and word.islower() and not re.search(r"[\d_]", word):
        return False
    opens_sentence = re.search(r"(?:\A|[.!?]\s)\W*\Z", text[: found.span.start][-8:])
    slip = set(word.lower()) == set(fix.lower()) and word.lower() != fix.lower() and len(word) > 5
    return not (opens_sentence and slip and word.istitle())
