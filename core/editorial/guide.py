"""The rules that code can read in a sentence of a style guide."""

import re
from collections.abc import Iterator

from ..text.dates import dates
from ..text.harper import is_common_word
from ..text.numerals import IN_WORDS, value_of
from ..text.words import word_set
from .guide_terms import MARKED, is_a_term, is_affirmed, joined_term, marked_terms, unquoted
from .sheets import CONVENTIONS, Convention, Rule

_COUNT = rf"(one hundred|{IN_WORDS}|\d+)"
_LIMITS = [
    (re.compile(rf"(?i)\b(?:zero|one|0|1)(?: to | through |–|-){_COUNT}"), 1),
    (re.compile(rf"(?i)\b(?:below|under|less than|lower than|from(?! (?:one|1) )) {_COUNT}"), 0),
    (re.compile(rf"(?i)\b(?:up to(?: and including)?|above|over|greater than) {_COUNT}"), 1),
    (re.compile(rf"(?i)\b{_COUNT} (?:(?:and|or) (?:above|over|more|up|higher)|upwards?)"), 0),
    (re.compile(rf"(?i)\b{_COUNT} (?:and|or) (?:below|under|less|fewer)"), 1),
]
#: The words for each setting. The first that a sentence affirms is the one that it asks for.
_SIGNS: dict[Convention, dict[str, str]] = {
    "dialect": {
        "british": r"\b(?:British|UK|Oxford)\b(?=.{0,30}\b(?:English|spelling))",
        "american": r"\b(?:American|(?-i:US))\b(?=.{0,30}\b(?:English|spelling))",
        **{
            name: rf"\b{name} (?:English|spelling)" for name in ("australian", "canadian", "indian")
        },
    },
    "endings": {"ise": r"(?<!\w)[-–‑]ise\b", "ize": r"(?<!\w)[-–‑]ize\b|Oxford spelling"},
    "percent": {
        "%": r"%(?![^,;.]* tables)|per ?cent(?:age)? (?:sign|symbol)",
        "per cent": r"\bper cent\b",
        "percent": r"\bpercent\b",
    },
    "marks": {
        name: rf"\b{name}(?: curly| straight)? (?:quot|inverted|speech)"
        for name in ("single", "double")
    },
    "curl": {
        "curly": r"\b(?:curly|smart|typograph\w+(?:['’]s)?)\b(?=.{0,30}(?:quot|apostroph))",
        "straight": r"\bstraight\b(?=.{0,30}(?:quot|apostroph))",
    },
}
_BARE_SETTING = re.compile(
    r"(?i)\b(?:single|double|curly|straight|British|American|Australian|Canadian)\b"
    r"(?=[,.;]| and| marks|\Z)"
)
_SERIAL = re.compile(
    r"(?i)\b(?:serial|Oxford|Harvard)\W{0,2} commas?|comma before the (?:last|final)"
)
_SIGNS_BANNED = {"exclamation (?:mark|point)": ("!", ""), "ampersand": ("&", "and")}

_BARE = (
    r"[^\s,;:()“”\"]+(?: (?!or\b|and\b|because\b|instead\b|not\b|in\b|for\b)[^\s,;:()“”\"—–]+){0,3}"
)
_TERM = rf"(?:{MARKED}|{_BARE})"
_BETWEEN = r"(?:,? (?:or|and|nor) |, |(?<=,[”\"’']) )(?!use |write |say )"
_TERMS = rf"{_TERM}(?:{_BETWEEN}{_TERM}){{0,40}}"
_VERB = r"(?:(?:we|always|please) )*(?:use|write|say|prefer|spell(?: it)?|choose|try)"
_NOUN = r"(?:the (?:word|term|phrase|spelling)s? |(?:word|term|phrase)s (?:such as|like) )?"
_AVOID = (
    rf"(?:we )?(?:avoid(?: using)?|(?:do not|don['’]t|never) (?:use|write|say)|no|ban),?:? {_NOUN}"
)
_WHY = r"(?:[.;]?\Z|(?:[:;,.]| [—–-]|—|,? because| \(|(?<=[.,][”\"’']))\s*(?P<why>.*?)\)?\Z)"
_PATTERNS = [
    re.compile(pattern + _WHY, re.I)
    for pattern in (
        rf"(?P<verb>{_VERB}:? {_NOUN})?(?P<use>{_TERM})[,;:]? \(?(?:and |but )?"
        rf"(?:not|never|rather than|instead of|in place of):? (?P<avoid>{_TERMS})\)?",
        rf"(?P<verb>(?:we )?prefer) (?P<use>{_TERM}) (?:to|over) (?P<avoid>{_TERMS})",
        rf"(?P<avoid>{_TERMS}) ?(?:→|->|=>|⇒) ?(?P<use>{_TERM})",
        rf"(?P<verb>replace|change) (?P<avoid>{_TERMS}) (?:with|by|to) (?P<use>{_TERM})",
        rf"(?P<verb>instead of|for|{_AVOID}) ?(?P<avoid>{_TERMS})(?:[,;:.]| [—–-])? \(?{_VERB} "
        rf"(?P<use>{_TERM})(?: instead)?\)?",
        rf"(?P<verb>{_AVOID})(?P<avoid>{_TERMS})",
    )
]
_LISTED = re.compile(
    rf"(?P<avoid>{_TERMS})(?:(?::| [—–-])? \(?{_VERB} (?P<use>{_TERM})(?: instead)?\)?)?{_WHY}",
    re.I,
)
#: Outside quotation marks, these speak about writing and are not the words to be written.
_ABOUT_WRITING = word_set(
    "a abbreviations acronyms active an bold brackets bullets capitals case colons commas "
    "contractions dashes digits figures first headings hyphens italics jargon language letters "
    "long lower names nouns numbers numerals ones paragraphs passive person plain second "
    "semicolons sentences short simple spaces tense the third underlining upper verbs voice words "
    "be is are we you it they for with from as"
)
_ORDERS = re.compile(
    r"(?i)\b(?:should|must|always|never|avoid|do not|don['’]t|we (?:use|write|prefer|say))\b"
    r"|\A(?:[\w ]{1,25}: )?(?:use|write|keep|spell|prefer|put|give|address|capitali[sz]e|start"
    r"|begin"
    r"|lead|end|refer|name|define|explain|include|limit|make|be|say|set|italici[sz]e|cite|no|aim"
    r"|choose|hyphenate|abbreviate|open|close|thank|state|call|describe|tell|leave|check)\b"
)


def rules_in(sentence: str, heading: str = "") -> list[Rule]:
    """Read the rules that a sentence of a style guide states.

    `heading` is what the sentence stands under. Emphasis comes as quotation marks.
    """
    found = [Rule(kind=kind, value=value) for kind, value in _conventions(sentence, heading)]
    for words, (sign, use) in _SIGNS_BANNED.items():
        if (match := re.search(words, sentence, re.I)) and not is_affirmed(sentence, match.start()):
            found.append(Rule(value=sign, use=use))
    # "Use British spelling: colour, not color" only gives an example.
    clauses = [] if found else [sentence, *re.split(r"; |: ", sentence)]
    whole = _terms(clauses[0]) if clauses else []
    parts = [rule for clause in clauses[1:] for rule in _terms(clause)]
    found = found or (parts if len(parts) > len(whole) else whole)
    return found or joined_term(sentence) or marked_terms(sentence)


def listed_terms(item: str) -> list[Rule]:
    """Those of an item in a list of words to avoid."""
    match = _LISTED.match(item)
    return _rules(match, bare=True) if match and not is_an_order(item) else []


def is_an_order(sentence: str) -> bool:
    return bool(_ORDERS.search(sentence))


def split_terms(cell: str) -> list[str]:
    return [term for part in re.split(r"[,;]| / | or ", cell) if (term := unquoted(part))]


def _conventions(sentence: str, heading: str) -> Iterator[tuple[Convention, str]]:
    about = f"{heading} {sentence}".lower()
    if len(sentence.split()) <= 8:  # "Double, and curly" leans on its heading
        topics = {"quot": "quotes", "speech": "quotes", "spelling": "spelling"}
        topic = next((word for sign, word in topics.items() if sign in heading.lower()), "")
        sentence = _BARE_SETTING.sub(rf"\g<0> {topic}", sentence)
    for kind, signs in _SIGNS.items():
        places = [
            (match.start(), setting)
            for setting, sign in signs.items()
            for match in re.finditer(sign, sentence, re.I)
            if is_affirmed(sentence, match.start())
        ]
        figure = kind == "percent" and not re.search(r"per ?cent|(?<!\d)%", about)
        if (
            places
            and not figure
            and not re.search(r"(?i)\A\W*for .{0,30}\b(?:within|inside)", sentence)
        ):
            yield kind, min(places)[1]
    if match := _SERIAL.search(sentence):
        unwanted = not is_affirmed(sentence, match.start()) or re.match(
            r"(?i)\W*(?:no\b|never|(?:is|are) not|only)", sentence[match.end() :]
        )
        yield "serial", "never" if unwanted else "always"
    for kind, setting in _with_detail(sentence, about).items():
        if setting in CONVENTIONS[kind].settings:
            yield kind, setting


def _with_detail(sentence: str, about: str) -> dict[Convention, str]:
    """The conventions whose setting is read from an example or a number."""
    found: dict[Convention, str] = {}
    if re.search(r"\bdates?\b", about) or re.search(r"(?i)\b(?:format|style) .*\bis\b", sentence):
        examples = (d.style for d in dates(sentence) if is_affirmed(sentence, d.span.start))
        orders = {
            "day(?:,? |[/-])month(?:,? |[/-])(?:and )?year": "dmy",
            "month(?:,? |[/-])day(?:,? |[/-])(?:and )?year": "mdy",
            "yyyy-mm-dd": "iso",
        }
        named = (style for order, style in orders.items() if re.search(order, sentence, re.I))
        found["dates"] = next(examples, "") or next(named, "")
    if re.search(r"spell|words|writ\w+ out|numerals|figures|digits", sentence, re.I) and (
        re.search(r"number|numeral|figures|digits|spell out", about)
    ):
        limits = (
            (value_of(m[1]), more) for limit, more in _LIMITS if (m := limit.search(sentence))
        )
        every = re.search(r"(?i)(?:numerals|figures|digits) for (?:all|every) number", sentence)
        found["numerals"] = next((str((n or 0) + more) for n, more in limits), "0" if every else "")
    for match in re.finditer(r"(?i)\b(e[mn])[ -](?:dash|rule)", sentence):
        if is_affirmed(sentence, match.start()) and not re.search(r"(?i)\brange|\bspans", sentence):
            closed = re.search(r"(?i)unspaced|closed|(?:no|without(?: a| any)?) spac", sentence)
            spaced = not closed and (match[1].lower() == "en" or re.search(r"(?i)\bspac", sentence))
            found.setdefault("dashes", f"spaced {match[1].lower()}" if spaced else match[1].lower())
    return found


def _terms(clause: str) -> list[Rule]:
    for pattern in _PATTERNS:
        if match := pattern.match(clause):
            parts = match.groupdict()
            # "Avoid hype" is advice. Only "Avoid ‘hype’" bans a word.
            if rules := _rules(match, bare=bool(parts.get("use"))):
                return rules
    return []


def _rules(match: re.Match[str], *, bare: bool) -> list[Rule]:
    parts = match.groupdict()
    marked = re.findall(MARKED, parts["avoid"])
    avoided = [unquoted(term) for term in marked] or split_terms(
        parts["avoid"].replace(" and ", ",")
    )
    use = parts.get("use") or ""
    plain = [*([] if marked else avoided), *([] if re.fullmatch(MARKED, use) else [use])]
    words = {word.lower().strip(".") for term in plain for word in term.split()}
    ordered = parts.get("verb") or is_an_order(match[0]) or match[0].endswith(".")
    if (not marked and not bare) or (ordered and words & _ABOUT_WRITING):
        return []
    use, reason = unquoted(use), (parts.get("why") or "").strip(" .")
    if not parts.get("verb") and use[1:].islower() and all(term.islower() for term in avoided):
        use = use.lower() if is_common_word(use.split()[0]) else use  # its capital is the line's
    return [
        Rule(value=term, use=use, reason=reason[:500])
        for term in avoided
        if term != use and is_a_term(term) and len(use) <= 100
    ]
