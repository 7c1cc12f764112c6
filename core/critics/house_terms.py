"""Finding a house's terms in a draft, in all their inflections, in one pass however many."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import regex

from ..editorial.sheets import Rule
from ..text.harper import is_common_word
from ..text.inflection import ENDINGS, article, inflected
from ..text.spans import Span
from ..text.structure import composed
from .running import Running, cased

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_TOKEN = regex.compile(rf"(?V1)[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+|[^ ]")


class Found(NamedTuple):
    span: Span
    rule: Rule
    #: None if the term is banned, or the one to use has no such form.
    fix: str | None


class _Form(NamedTuple):
    rule: Rule
    written: str
    use: str | None


def uses_of(running: Running, rules: Sequence[Rule]) -> Iterator[Found]:
    """The longest at each place. Of two rules on one term, the earlier holds."""
    forms = _forms(rules)
    longest: dict[str, int] = defaultdict(int)
    for key in forms:
        tokens = _TOKEN.findall(key)
        longest[tokens[0]] = max(longest[tokens[0]], len(tokens))
    text = running.own
    reach = 0
    for first in _TOKEN.finditer(text) if forms else ():
        count = longest.get(first[0].lower().replace("’", "'"))
        if not count or first.start() < reach:
            continue
        ends = [token.end() for token in islice(_TOKEN.finditer(text, first.start()), count)]
        for span in (Span(first.start(), end) for end in reversed(ends)):
            if form := forms.get(_key(span.of(text))):
                reach = span.end
                if _applies(running, span, form) and (found := _found(running, span, form)):
                    yield found
                break


def _key(words: str) -> str:
    return " ".join(filter(None, words.lower().replace("’", "'").split(" ")))


def _forms(rules: Sequence[Rule]) -> dict[str, _Form]:
    forms = [_Form(rule, composed(rule.value), rule.use or None) for rule in rules]
    for rule, term, _ in [form for form in forms if not form.rule.exact]:
        for ending in ENDINGS:
            uses = inflected(rule.use, ending) if rule.use else []
            forms += [_Form(rule, form, next(iter(uses), None)) for form in inflected(term, ending)]
    return {key: form for form in reversed(forms) if (key := _key(form.written))}


def _applies(running: Running, span: Span, form: _Form) -> bool:
    used, use = span.of(running.text), form.rule.use
    if form.rule.value.isupper() and used != form.written and _key(use) != _key(form.rule.value):
        return False  # "US" is not "us"
    if _is_within(running.text, span, use):
        return False
    if used == "&":  # as in R&D, or Marks & Spencer
        return running.word_after(span.end).islower() or running.word_before(span.start).islower()
    if _is_about_capitals(form):
        neighbours = running.word_before(span.start), running.word_after(span.end)
        named = used[0].isupper() and use.islower() and neighbours[1].istitle()
        return not named and not (use.islower() and running.is_display(span.start))
    named = form.written.islower() and not used.isupper() and running.is_in_a_name(span)
    return not named or running.reading.form.is_code


def _is_about_capitals(form: _Form) -> bool:
    return _key(form.rule.use) == _key(form.rule.value)


def _is_within(text: str, span: Span, use: str) -> bool:
    """Whether it is only a part of the longer term that should be used."""
    room = len(use) - (span.end - span.start)
    around = text[max(0, span.start - room) : span.end + room]
    return room > 0 and _key(use) in _key(around)


def _found(running: Running, span: Span, form: _Form) -> Found | None:
    used, fix = span.of(running.text), form.use
    if fix is None:
        return Found(span, form.rule, None)
    if form.written.islower() and fix.islower():
        fix = cased(fix, used)
    elif running.opens_sentence(span.start) and fix.split()[0].islower():
        fix = fix[0].upper() + fix[1:]
    elif used.islower() and form.written.istitle() and fix[1:].islower() and _is_ordinary(fix):
        fix = fix.lower()  # a table may give every term a capital
    if _key(fix) == _key(used) and (fix == used or not _is_about_capitals(form)):
        return None
    if not used[0].isalnum() and fix[0].isalnum() and running.text[span.start - 1].isalnum():
        fix = f" {fix}"
    before = running.word_before(span.start)
    if before.lower() in ("a", "an") and article(fix) != article(used):
        start = running.text.rindex(before, 0, span.start)
        return Found(Span(start, span.end), form.rule, f"{cased(article(fix), before[0])} {fix}")
    return Found(span, form.rule, fix)


def _is_ordinary(words: str) -> bool:
    return is_common_word(words.split()[0])
