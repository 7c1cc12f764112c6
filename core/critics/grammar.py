"""Which of Harper's findings to believe.

On published prose most of them are wrong, for many of its rules guess at parts of speech. So a
finding stands only if its rule is of a sure kind, or if usage in books is well on its side.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from math import log10
from statistics import fmean

from ..text.harper import Lint, is_common_word, lint, rule_names
from ..text.spans import Span
from ..text.structure import OBJECT
from ..text.usage import pair_count, zipf
from ..text.words import unwrap, word_set

#: Matters of taste, which would bury the faults.
UNREPORTED_KINDS = {"Readability", "Formatting", "Enhancement", "Style", "Redundancy"}
#: Rules that enforce one house style, that respell rare words, or that mostly fire on sound prose.
UNREPORTED_RULES = word_set(
    "AsHow AvoidAndAlso AvoidCurses AWhile Codebase CompoundNouns CondenseAllThe Dashes "
    "DiscourseMarkers DisjointPrefixes EnvironmentVariable EverPresent FillerWords FindOut HowTo "
    "IfWouldve InMyOpinion LongSentences LongTimeAgo MassNouns MergeWords "
    "MissingDeterminer MissingTo ModalBeAdjective OkToOkay OrthographicConsistency "
    "PhrasalVerbAsCompoundNoun QuantifierNeedsOf QuantifierNumeralConflict RedundantThat RoadMap "
    "SpellCheck SplitWords ThatWhich ToDoHyphen ToSomeDegree UpdatePlaceNames UseTitleCase "
    "WhomSubjectOfVerb WrongNegative"
)
#: Kinds of rule that match a set phrase, which is wrong wherever it stands.
SET_PHRASES = {"Eggcorn", "Malapropism", "Nonstandard", "Spelling", "BoundaryError", "Regionalism"}
#: How many times commoner in books a fix must be than the writer's words, as a power of ten.
ODDS = 0.6
#: The count taken for a pair of words that is too rare to be listed.
UNLISTED = 500_000

#: "She had had enough", "log in in the morning", "very very".
_DOUBLED = word_set(
    "again blah by bye do ever far had her in it knock long many more much never no now off on "
    "out over please really so that there up very well yes you"
)
#: These follow a letter that names something: "option a is", "for each i in".
_AFTER_A_NAME = word_set("and are as at equals exists if in into is of on onto or the to was")
_ABBREVIATIONS = word_set(
    "approx assn attn cont corp dept excl govt incl misc orig para prof resp sect temp"
)
_OPENERS = {"however", "therefore", "finally", "although", "sometimes", "instead", "perhaps"}
_CONTRACTED = [("n't", "not"), ("'re", "are"), ("'ve", "have"), ("'ll", "will"), ("'s", "is")]
_AFTER_A_PREPOSITION = re.compile(r"\b(?:of|on|in|to|for|with|by|from|at|into|without) +\Z")
#: Nouns that Harper takes for verbs. "Their will be" is a real fault.
_NOUN = re.compile(r"\b(?:my|y?our|his|her|its|their|the) +(?:will|might)\b(?! +be\b)", re.I)


@cache
def _switched_off() -> frozenset[str]:
    return frozenset(r for r in rule_names() if r in UNREPORTED_RULES or r.startswith("Expand"))


def faults(text: str, dialect: str) -> Iterator[Lint]:
    """Yield those of Harper's findings that stand up to a second check.

    `text` is prose as a reader sees it. With no dialect chosen, none is preferred.
    """
    for found in lint(text, "american" if dialect == "auto" else dialect, _switched_off()):
        regional = dialect == "auto" and found.kind == "Regionalism"
        words = found.span.of(text)
        taste = found.kind in UNREPORTED_KINDS and found.rule not in _CHECKS
        if regional or taste or not found.fixes:
            continue
        if OBJECT in words or (found.fixes[0] == unwrap(words) and words.strip()):
            continue
        before, after = text[: found.span.start][-60:], text[found.span.end :][:60]
        if _CHECKS.get(found.rule, _is_borne_out)(found, before, words, after):
            yield found


def _is_borne_out(found: Lint, before: str, words: str, after: str) -> bool:
    if re.search(r"[A-Z]{2}|\d", words) or not _stands_alone(before, words, after):
        return False
    place = Span(len(before), len(before + words))
    if any(place.overlaps(Span(*noun.span())) for noun in _NOUN.finditer(before + words + after)):
        return False
    if "'" in found.fixes[0] and _AFTER_A_PREPOSITION.search(before):  # "one of its known options"
        return False
    if words == "were" and before.rstrip().endswith(","):  # its subject is before the comma
        return False
    left, right = re.findall(r"[\w'’]+ +\Z", before), re.findall(r"\A +[\w'’]+", after)
    old, new = (_pairs("".join([*left, middle, *right])) for middle in (words, found.fixes[0]))
    was, now = [pair for pair in old if pair not in new], [pair for pair in new if pair not in old]
    familiar = bool(was) and all(pair_count(*pair) for pair in was)
    if found.kind in SET_PHRASES or not all(map(is_common_word, re.findall(r"[\w'’]+", words))):
        return not familiar or _weight(now) - _weight(was) >= ODDS
    # One word for another is judged by the word after it above all.
    attested = bool(was and now and right) and pair_count(*now[-1]) > 0
    return (attested or " " in words) and _weight(now) - _weight(was) >= ODDS


def _stands_alone(before: str, words: str, after: str) -> bool:
    """Whether the words stand alone, and not in a hyphenated word, an option or a path."""
    joined_before = words[:1].isalpha() and re.search(
        r"(?:[^\s\"“‘'(—]|\s-)\Z", before.removesuffix("--")
    )
    return not joined_before and not re.match(rf"[-_/.]\w|[({OBJECT}]", after)


def _pairs(words: str) -> list[tuple[str, str]]:
    """Return each pair of neighbouring words.

    The list of pairs has no contractions, so "it's" follows as "it" and leads as "is".
    """
    words = words.lower().replace("’", "'")
    for short, long in _CONTRACTED:
        words = words.replace(short, f"+{long}")
    parts = [word.split("+") for word in re.findall(r"[\w+]+", words)]
    return [(first[-1], second[0]) for first, second in pairwise(parts)]


def _weight(pairs: list[tuple[str, str]]) -> float:
    return fmean([log10(pair_count(*pair) or UNLISTED) for pair in pairs] or [log10(UNLISTED)])


def _next_word(after: str) -> str:
    found = re.match(r" +([a-z]+)\b(?![-_.]\w|\()", after)
    return found[1] if found and found[1] not in _AFTER_A_NAME else ""


def _article(found: Lint, before: str, words: str, after: str) -> bool:
    """Whether a finding on "a" or "an" stands.

    Only before a plain word: "an MP", "a FREE gift" and "an historic day" are all said.
    """
    word = _next_word(after)
    placed = words.islower() or not before.strip(' "“') or before.rstrip(' "“').endswith(".")
    spoken = len(word) > 2 and zipf(word) >= 3 and is_common_word(word)
    doubtful = word.startswith("herb") or (word.startswith("h") and words.lower() == "an")
    return placed and spoken and not doubtful and _stands_alone(before, words, after)


def _repeat(found: Lint, before: str, words: str, after: str) -> bool:
    word = words.split()[-1]
    cleft = word in ("is", "was") and re.search(r"(?i)\b(?:what\w*|all|thing)\b[^.,;]*\Z", before)
    # A noun may be followed by its name: "the month month of the year year".
    named = re.search(r"\bthe \Z", before) and zipf(word) < 6.5
    usual = word.islower() and len(word) + (word == "a") > 1 and zipf(word) >= 4.5 and not named
    return usual and word not in _DOUBLED and not cleft and _stands_alone(before, words, after)


def _pronoun(found: Lint, before: str, words: str, after: str) -> bool:
    verb = len(words) > 1 or pair_count("i", _next_word(after)) > 0
    return verb and _stands_alone(before, words, after)


def _capital(found: Lint, before: str, words: str, after: str) -> bool:
    """Whether a finding of a missing capital stands.

    After a full stop that is no abbreviation's. An opening word is judged by its paragraph.
    """
    word = words + re.split(r"[\s,']", after)[0]
    # A rarer word may be a name in a program, which keeps its case: "data is a bytes object".
    opener = zipf(word) >= (5.9 if before else 4.5) or word in _OPENERS
    if not (word.isalpha() and word.islower() and opener):
        return False
    last = re.search(r"(?:\A|\s)([a-z]{4,})\. +\Z", before)
    return not before or bool(last and last[1] not in _ABBREVIATIONS and zipf(last[1]) >= 3.5)


def _comma(found: Lint, before: str, words: str, after: str) -> bool:
    """Whether a finding on a comma is between words of a sentence, and not in a program's list."""
    return bool(re.search(r"(?:\A| )[A-Za-z]{2,} ?\Z", before) and re.match(r" ?[a-z]+ ", after))


def _comparative(found: Lint, before: str, words: str, after: str) -> bool:
    """Whether a double comparative is real, as in "more stronger" and not "more header lines"."""
    return pair_count(found.fixes[0].lower(), "than") > 0


def _than(found: Lint, before: str, words: str, after: str) -> bool:
    """Whether "than" is meant, as in "taller that me" and not "no longer that child"."""
    ended = re.search(r"(?i)\b(?:no|any) longer \Z", before)
    return not ended and _is_borne_out(found, before, words, after)


def _infinitive(found: Lint, before: str, words: str, after: str) -> bool:
    """Whether an infinitive is due, as in "have to reduced" and not "leads to reduced costs"."""
    return bool(re.search(r"\b(?:ha(?:ve|s|d)|want\w*|able|ought|tr(?:y|ies|ied)) \Z", before))


def _irregular(found: Lint, before: str, words: str, after: str) -> bool:
    """Whether a verb's form is wrong, as "runned" is. "Strived" is in use beside "strove"."""
    return zipf(found.fixes[0].lower()) - zipf(words.lower()) >= 1


_CHECKS: dict[str, Callable[[Lint, str, str, str], bool]] = {
    "AnA": _article,
    "RepeatedWords": _repeat,
    "CapitalizePersonalPronouns": _pronoun,
    "SentenceCapitalization": _capital,
    "CommaFixes": _comma,
    "RegularIrregulars": _irregular,
    "AdjectiveDoubleDegree": _comparative,
    "MoreBetter": _comparative,
    "ThatThan": _than,
    "InflectedVerbAfterTo": _infinitive,
}
