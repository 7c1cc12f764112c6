"""Terms in a sentence of a style guide that follows no set pattern.

Such a sentence is read only if it sets its terms apart, or says how one of them is joined.
"""

import re
from collections.abc import Iterator

from ..text.harper import is_common_word
from ..text.words import word_set
from .sheets import Rule

MARKED = r"“[^“”]+”|\"[^\"]+\"|‘(?:[^‘’]|’(?=\w))+’|(?<!\w)'(?:[^']|'(?=\w))+'"
#: Words. Anything longer is an example, and no term.
LONGEST_TERM = 5
_NEGATOR = re.compile(
    r"(?i)\b(?:not|never|no|avoid|omit|drop|without|rather than|instead of|ban\w*|steer clear"
    r"|stay away)\b|n['’]t\b"
)
#: Where a negation stops having force.
_CLAUSE = re.compile(
    r"(?i)[;:)]|\. |\bbut\b|(?:,| [—–-]|—) ?(?=(?:and |so |instead,? )?(?:we |they )?"
    r"(?:use|write|say|prefer|call|are)\b)"
)
_BANNED = re.compile(
    r"(?i)\W*(?:(?:is|are) (?:banned|forbidden|never used|not (?:used|allowed))"
    r"|(?:should|must) (?:be avoided|n(?:ot|ever) (?:be used|appear)))"
)
#: With these, a sentence is about how or when to write a term, and not whether.
_CONDITIONS = re.compile(
    r"(?i)\b(?:after|before|between|start|begin|end|capital\w*|italic\w*|bold|abbreviat\w*|hyphen\w*"
    r"|comma|apostrophe|confuse|mean\w*|need|forget|unless|except|only|if|where|example|e\.g|eg"
    r"|mix|overuse|afraid)\b|(?:not|never|n['’]t) be\b(?! used)"
)
_NAMING = re.compile(r"(?i)\b(?:use|write|say|prefer|call|refer|are|is|spell)\b")
_ASIDES = re.compile(r"\((?:one|two) words?\)")
_JOINED = re.compile(
    rf"(?i)(?:(?:write|spell) )?(?P<term>{MARKED}|[\w-]+(?: [\w-]+)??)"
    r"(?: is| as|:|,| [—–-]| has| takes)? \(?(?:always |written as )?"
    r"(?:(?P<closed>one word|no hyphen|not hyphenated)|(?P<open>two words)|hyphenated|a hyphen)"
    r"(?:, (?:with )?no hyphen)?\)?\.?\Z"
)
_PREFIXES = word_set("anti co de e inter multi non on post pre re semi sub")


def is_affirmed(sentence: str, at: int) -> bool:
    return not _NEGATOR.search(_CLAUSE.split(sentence[:at])[-1])


def unquoted(term: str) -> str:
    """Strip a term's marks. A full stop stays only on an abbreviation such as "e.g."."""
    term = term.strip()
    term = (term[1:-1] if re.fullmatch(MARKED, term) else term).strip().rstrip(",;")
    return term if term.count(".") > 1 or term in ("etc.", ".") else term.removesuffix(".")


def is_a_term(words: str) -> bool:
    ending = words.lstrip("-") in ("st", "nd", "rd", "th")  # of a date
    return 0 < len(words) <= 100 and len(words.split()) <= LONGEST_TERM and not ending


def marked_terms(sentence: str) -> list[Rule]:
    """Those that the sentence denies are avoided, in favour of one that it affirms."""
    marks = list(re.finditer(MARKED, sentence))
    around = _ASIDES.sub(lambda m: "".ljust(len(m[0])), sentence)
    around = re.sub(MARKED, lambda m: "“".ljust(len(m[0]) - 1, "_") + "”", around)
    if _CONDITIONS.search(around) or any(_NEGATOR.fullmatch(unquoted(m[0])) for m in marks):
        return []
    banned = marks and _BANNED.match(around, marks[-1].end())
    avoided = [unquoted(m[0]) for m in marks if banned or not is_affirmed(around, m.start())]
    others = [unquoted(m[0]) for m in marks if unquoted(m[0]) not in avoided]
    if others and not (_NAMING.search(around) and is_a_term(others[0])):
        return []
    return [Rule(value=term, use="".join(others[:1])) for term in avoided if is_a_term(term)]


def joined_term(sentence: str) -> list[Rule]:
    """Read a rule such as "Website is one word" as bans on the other ways to join it."""
    if not (match := _JOINED.match(sentence)) or not is_a_term(term := unquoted(match["term"])):
        return []
    if term[1:].islower() and match.start("term") == 0 and _is_ordinary(term.lower()):
        term = term.lower()  # its capital is the sentence's
    parts = re.split("[ -]", term)
    others: list[str] = []
    if match["closed"] and len(parts) == 1:
        others = list(_split(term))
    elif len(parts) == 2 and " " in term and (match["open"] or match["closed"]):
        others = ["-".join(parts), "".join(parts)] if match["open"] else ["-".join(parts)]
    elif "-" in term and not match["closed"] and not match["open"]:
        others = ["".join(parts)]
    return [Rule(value=other, use=term) for other in others]


def _is_ordinary(term: str) -> bool:
    return all(part in _PREFIXES or is_common_word(part) for part in re.split("[ -]", term))


def _split(word: str) -> Iterator[str]:
    """Yield it in two at its likeliest joint, which is the one nearest its middle."""
    for at in sorted(range(1, len(word) - 2), key=lambda at: abs(2 * at - len(word))):
        first, second = word[:at], word[at:]
        is_prefix = first.lower() in _PREFIXES
        if (is_prefix or (at > 2 and is_common_word(first.lower()))) and is_common_word(second):
            yield from (f"{first}{joint}{second}" for joint in ("-" if is_prefix else "- "))
            return
