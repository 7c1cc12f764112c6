"""What kind of fault a change mends, as far as its words alone can tell."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix

from ..text.harper import is_common_word, is_spelt_in
from ..text.splice import Edit
from ..text.words import tokens, unwrap

Kind = Literal[
    "spelling", "repeat", "confusion", "form", "article", "small word", "capital", "punctuation",
    "wording", "taste",
]  # fmt: skip


def _sets(listed: str) -> list[set[str]]:
    return [set(group.split()) for group in listed.split(",")]


ARTICLES = {"a", "an", "the"}
PREPOSITIONS, LINKS = _sets(
    "about at by during for from in into of on since to with,"
    "and am are be been did do does had has have is it that there was were which who will would"
)
AGREEING = _sets(
    "am is are, was were, has have, does do, doesn't don't, isn't aren't, wasn't weren't,"
    "hasn't haven't"
)
CONFUSED = _sets(
    "their there they're, its it's, your you're, whose who's, then than, to too, were where we're,"
    "affect effect, affects effects, lose loose, accept except, advice advise, weather whether,"
    "principal principle, passed past, quiet quite, form from, of off, hear here, know now,"
    "lead led, cite site sight, peace piece, though thought through, breath breathe, life live"
)
IRREGULAR = _sets(
    "be am is are was were been being, have has had having, do does did done doing,"
    "go goes went gone going, this these, that those, much many, less fewer, good well,"
    "i me my, he him his, she her, we us our, they them their, man men, woman women,"
    "person people, life lives, get got, make made, take took taken, give gave given,"
    "come came, become became, see saw seen, know knew known, think thought, say said,"
    "buy bought, bring brought, teach taught, catch caught, find found, tell told, pay paid,"
    "begin began begun, run ran, write wrote written, speak spoke spoken, eat ate eaten,"
    "choose chose chosen, break broke broken, drive drove driven, grow grew grown, feel felt,"
    "keep kept, leave left, lose lost, meet met, send sent, spend spent, build built, sell sold"
)
#: Both are right on either side of the Atlantic, so no dictionary tells them apart.
VARIANTS = _sets(
    "while whilst, among amongst, amid amidst, toward towards, forward forwards, on upon,"
    "backward backwards, afterward afterwards, learned learnt, burned burnt, dreamed dreamt,"
    "spelled spelt, smelled smelt, leaped leapt, spoiled spoilt, got gotten, till until,"
    "that which, will shall, would should, round around, practice practise, license licence"
)
#: Words, on either side.
LONGEST_REWORDING = 3
_ENDING = re.compile(r"|e|y|e?s|ies|'s?|s'|.?e?d|ied|.?ing|e?n|l?y|ily|ally|.?er|.?est")
_WORD = re.compile(r"\w+(?:'\w+)*")
_CLAUSE_END = re.compile(r"\s*(?:[.,;:!?()\[\]—–…]|\Z)|(?<!\s)[\"'”’]")
_LONE_WORD = re.compile(r"(\W*)(\w+(?:['’]\w+)*)(\W*)")


class Fault(NamedTuple):
    kind: Kind
    category: str
    #: What only the model believes is put as a possibility.
    comment: str


#: Contractions, dashes, the serial comma, another country's spelling: never worth a note.
_TASTE = Fault("taste", "style", "")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def word_by_word(sentence: str, edit: Edit) -> Iterator[Edit]:
    """Split an edit into a change for each word or mark that it puts right."""
    lone = _LONE_WORD.fullmatch(edit.span.of(sentence)), _LONE_WORD.fullmatch(edit.text)
    if lone[0] and lone[1]:
        for part in (1, 2, 3):
            if lone[0][part] != lone[1][part]:
                yield Edit(*lone[0].span(part), lone[1][part]).shift(edit.start)
        return
    old, new = tokens(edit.span.of(sentence)), tokens(edit.text)
    if len(old) != len(new) or not all(map(_akin, old, new)):
        yield edit
        return
    at = edit.start
    for was, now in zip(old, new, strict=True):
        if was.strip() != now.strip():
            yield Edit(at, at + len(was.rstrip()), now.rstrip())
        at += len(was)


def _akin(old: str, new: str) -> bool:
    old, new = old.strip().lower(), new.strip().lower()
    return old.isalpha() and (fuzz.ratio(old, new) >= 70 or _are_forms(old, new))


def fault(sentence: str, edit: Edit) -> Fault:
    was, now = edit.span.of(sentence), edit.text
    old, new = words_of(was), words_of(now)
    if old == new:
        return _of_marks(sentence, edit)
    if _regions(old) - _regions(new) or re.search("[;:—–]|--", was):
        return _TASTE
    beside = words_of(sentence[: edit.start])[-1:] + words_of(sentence[edit.end :])[:1]
    if len(old) == 1 and not new and old[0] in beside and old[0] not in ("had", "that", "very"):
        return Fault("repeat", "grammar", f"“{old[0]}” is repeated.")
    if len(old) == len(new) == 1:
        return _of_word(was, now)
    if "".join(old).replace("'", "") == "".join(new).replace("'", ""):
        kind: Kind = "form" if all(map(is_common_word, old)) else "spelling"
        return Fault(kind, "spelling", f"“{unwrap(was)}” may be wrongly joined or divided.")
    # With no object, a preposition belongs to its verb: "pass it on", "the town I grew up in".
    if not new and {*old} <= PREPOSITIONS and _CLAUSE_END.match(sentence, edit.end):
        return _TASTE
    if len(old) + len(new) == 1:
        return _of_small_word([*old, *new][0], missing=not old)
    if abs(len(old) - len(new)) == 1 and ("'" in "".join(old)) != ("'" in "".join(new)):
        return _TASTE
    return _wording(was, now)


def _of_marks(sentence: str, edit: Edit) -> Fault:
    was, now = edit.span.of(sentence).strip(), edit.text.strip()
    if was.lower() == now.lower():
        opens = not re.search(r"\w", sentence[: edit.start])
        if now == "I" or (opens and was.islower() and now.istitle()):
            why = "“I” takes a capital." if now == "I" else "A sentence begins with a capital."
            return Fault("capital", "punctuation", why)
        if was.islower() and not is_common_word(was):
            return Fault("capital", "punctuation", f"“{now}” takes a capital.")
        return _TASTE
    added = now.replace(",", "").strip() == was and "," in now
    if added and re.match(r"\s*(?:and|or)\b", sentence[edit.end :]):
        return _TASTE
    if re.search("[;:—–-]", was) or re.search("[—–]", now):
        return _TASTE
    why = "A comma may be missing here." if added else "The punctuation may be wrong here."
    return Fault("punctuation", "punctuation", why)


def _of_word(was: str, now: str) -> Fault:
    (old,), (new,) = words_of(was), words_of(now)
    was, now, pair = was.strip(",.;: "), now.strip(",.;: "), {old, new}
    if not is_common_word(old):
        if fuzz.ratio(old, new) < 60 and not _are_forms(old, new):
            return _wording(was, now)
        return Fault("spelling", "spelling", f"“{was}” is not in the dictionary.")
    if _among(VARIANTS, pair):
        return _TASTE
    if _among(CONFUSED, pair):
        return Fault("confusion", "grammar", f"“{was}” is easily confused with “{now}”.")
    if _among(AGREEING, pair):
        return Fault("form", "grammar", f"“{was}” may not agree with its subject.")
    if pair <= ARTICLES:
        return Fault("article", "grammar", f"“{was}” may be the wrong article here.")
    if _are_forms(old, new):
        number = any(f"{a}{end}" == b for a, b in [(old, new), (new, old)] for end in ("s", "es"))
        why = "not agree in number with the words around it" if number else "be the wrong form"
        return Fault("form", "grammar", f"“{was}” may {why}.")
    if pair <= PREPOSITIONS:
        return Fault("small word", "grammar", f"“{was}” may be the wrong preposition here.")
    return _wording(was, now)


def _of_small_word(word: str, *, missing: bool) -> Fault:
    if word in ARTICLES:
        why = "An article may be missing." if missing else f"“{word}” may not be needed here."
        return Fault("article", "grammar", why)
    if word in PREPOSITIONS | LINKS:
        why = "may be missing" if missing else "may not belong"
        return Fault("small word", "grammar", f"“{word}” {why} here.")
    return _TASTE


def _wording(was: str, now: str) -> Fault:
    """Classify a change of words.

    Words cut, added or recast at length are the model's own writing, not a correction.
    """
    sizes = len(words_of(was)), len(words_of(now))
    if min(sizes) == 0 or max(sizes) > LONGEST_REWORDING:
        return _TASTE
    was, now = unwrap(was), unwrap(now)
    return Fault("wording", "style", f"“{now}” may read better than “{was}”. Check the sense.")


def _are_forms(old: str, new: str) -> bool:
    stem = Prefix.similarity(old, new)
    regular = any(
        all(_ENDING.fullmatch(word[size:]) for word in (old, new))
        for size in range(max(3, stem - 2), stem + 1)
    )
    return regular or _among(IRREGULAR, {old, new})


def _among(groups: list[set[str]], pair: set[str]) -> bool:
    return any(pair <= group for group in groups)


def _regions(words: list[str]) -> set[str]:
    """The dialects that have one of the words to themselves."""
    sides = ([d for d in ("american", "british") if is_spelt_in(d, word)] for word in words)
    return {side[0] for side in sides if len(side) == 1}
