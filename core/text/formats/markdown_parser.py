"""markdown-it, set up for Markdown as people keep it, and made to say where its tokens are."""

import re
from functools import cache

from markdown_it import MarkdownIt, rules_block
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from ..spans import Span
from .builder import TEMPLATE, reads_as_prose

_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
_NOTE = r"(?P<note>\[\^[^\[\]\s]+\])"
#: Inline syntax that no plugin reads. Each group is named for the kind of mark that it makes.
_EXTENSIONS = re.compile(
    rf"""{_NOTE}
    |(?P<reference>!?\[\[[^\[\]\n]{{1,300}}\]\](?!\())
    |(?P<citation>\[[^\[\]@]{{0,100}}(?<![\w/])@[^\[\]]{{1,2000}}\](?![(\[])
        |(?<![\w/])@\w+(?:[:./+-]\w+)*)
    |(?P<math>\\\((?![A-Za-z]{{2}}[\w ,.']*\\\))[^\0]{{1,2000}}?\\\)
        |\\\[(?!(?:[A-Za-z]{{2}}|\d)[\w ,.']*\\\])[^\0]{{1,2000}}?\\\])
    |(?P<tag>{TEMPLATE}|\{{(?:[^{{}}]|\{{[^{{}}]{{0,600}}\}}){{0,600}}\}}
        |<[A-Z][\w.]*\s(?:[^<>{{}}]|\{{(?:[^{{}}]|\{{[^{{}}]{{0,600}}\}}){{0,600}}\}}){{0,2000}}/>)
    |(?P<command>(?<![\w:]):[a-z+][\w+-]{{0,40}}:(?!\w)|\\[A-Za-z]{{2,}})
    |(?P<sign>\A\[![\w-]+\][+-]?|\A\[[ xX]\](?=\s))""",
    re.X,
)
_FROM_WORD = re.compile(rf"{_NOTE}|(?P<html_inline><br ?/?>)")
#: An opening tag of a component, whose attributes may hold what HTML's may not.
_COMPONENT = re.compile(r"<[A-Z][\w.]*\s(?:[^<>{}]|\{[^{}]{0,600}\}|\{\{[^{}]{0,600}\}\}){0,2000}>")
_TAG_LINE = re.compile(r"(?:</?[A-Za-z][^<>]*>\s*)+")
_SIGN_LINE = re.compile(
    rf""":{{3,}}.*|===\+? "[^"]*"|(?:(?:{TEMPLATE})\s*)+
    |import\s.*["'];?|export\s+(?:const|let|default|function)\b.*""",
    re.X,
)
_RAW_HTML = re.compile(r"<(?:pre|script|style|textarea)\b|<[!?]", re.I)
_TEMPLATED_CODE = re.compile(r"\{%-?\s*(highlight|codeblock|comment)\b|\{\{<\s*(highlight)\b")


class _Parser(MarkdownIt):
    """Addresses stay as they were typed."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return url.startswith("file:") or super().validateLink(url)


@cache
def parser(*, from_word: bool) -> MarkdownIt:
    """Make the parser.

    `parse` gives blocks alone. A draft from Word has only the signs that Stet put in it.
    """
    made = _Parser("commonmark", {"maxNesting": 100, "inline_definitions": True})
    made.enable("table").disable(["inline", "text_join", "fragments_join"])
    made.use(footnote_plugin, inline=False, move_to_end=False).disable("footnote_ref")
    if from_word:
        made.disable(["code", "fence", "html_block", "lheading", "reference"])
        made.disable(["autolink", "entity", "escape", "html_inline", "image"])
    else:
        _extend(made)
    made.inline.ruler.before(
        "escape", "extension", _rule_for(_FROM_WORD if from_word else _EXTENSIONS)
    )
    rules = made.inline.ruler
    for name, rule in list(zip(rules.get_active_rules(), rules.getRules(""), strict=True)):
        if name != "text":
            rules.at(name, _traced(rule))
    return made


def _extend(made: MarkdownIt) -> None:
    made.enable("strikethrough").use(admon_plugin).use(amsmath_plugin)
    strict = dict.fromkeys(["allow_space", "allow_digits", "allow_blank_lines"], False)
    made.use(dollarmath_plugin, double_inline=True, **strict)
    made.block.ruler.at("code", _code)
    made.block.ruler.at("html_block", _raw_html, {"alt": _INTERRUPTS})
    made.block.ruler.before("table", "signs", _signs, {"alt": _INTERRUPTS})
    made.inline.ruler.after("html_inline", "component", _rule_for(_COMPONENT))


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse an indented block as code only if it looks like code.

    Typists indent paragraphs and verse, and HTML is indented too. Markdown would see code.
    """
    if not state.is_code_block(start):
        return False
    if start and _TAG_LINE.fullmatch(_line(state, start - 1)):
        return False
    last = next((n for n in range(start, end) if state.isEmpty(n)), end)
    if reads_as_prose("\n".join(_line(state, n) for n in range(start, last))):
        return False
    return rules_block.code(state, start, last, silent)


def _raw_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse only scripts, comments and the like as raw HTML. Words in other elements are prose."""
    return bool(_RAW_HTML.match(_line(state, start))) and rules_block.html_block(
        state, start, end, silent
    )


def _signs(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a line of nothing but tags or signs, or a template tag's code."""
    line, last, kind = _line(state, start), start, "signs"
    if found := _TEMPLATED_CODE.match(line):
        closer = re.compile(rf"(?:end|/){found[1] or found[2]}\b")
        last = next((n for n in range(start, end) if closer.search(_line(state, n))), end - 1)
        kind = "code_block"
    elif _TAG_LINE.fullmatch(line) and not re.search(r"<\w+[:@]", line):
        kind = "tags"
    elif not _SIGN_LINE.fullmatch(line):
        return False
    if not silent:
        state.push(kind, "", 0).map = [start, last + 1]
        state.line = last + 1
    return True


def _rule_for(pattern: re.Pattern[str]) -> RuleFuncInlineType:
    def rule(state: StateInline, silent: bool) -> bool:
        found = pattern.match(state.src, state.pos, state.posMax)
        if found and not silent:
            state.push(found.lastgroup or "html_inline", "", 0).content = found[0]
        state.pos = found.end() if found else state.pos
        return bool(found)

    return rule


def _traced(rule: RuleFuncInlineType) -> RuleFuncInlineType:
    """The rule, leaving in `meta` the span of its last token, or of each sign of emphasis."""

    def run(state: StateInline, silent: bool) -> bool:
        start, tokens, known = state.pos, len(state.tokens), len(state.delimiters)
        if not rule(state, silent):
            return False
        if signs := state.delimiters[known:]:
            width = (state.pos - start) // len(signs)
            for index, sign in enumerate(signs):
                at = state.pos - width * (len(signs) - index)
                meta = {"span": Span(at, at + width), "flanks": sign.open != sign.close}
                state.tokens[sign.token].meta = meta
        elif len(state.tokens) > tokens:
            last = state.tokens[-1]
            last.meta["span"] = Span(start, state.pos)
            if last.type == "link_close" and state.src[start] == "[":
                last.meta["label"] = state.md.helpers.parseLinkLabel(state, start, True)
        return True

    return run
