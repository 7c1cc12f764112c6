"""pylatexenc, set up for documents whose own commands it cannot know."""

import logging
import re
from functools import cache
from typing import Any

from pylatexenc.latexwalker import LatexWalker
from pylatexenc.macrospec import (
    EnvironmentSpec,
    LatexContextDb,
    MacroSpec,
    MacroStandardArgsParser,
    ParsedMacroArgs,
)

from ..words import word_set

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # its warnings quote the draft

MATH = word_set(
    "align alignat aligned array displaymath dmath eqnarray equation flalign gather IEEEeqnarray "
    "math multline subequations"
)
CODE = word_set(
    "algorithmic alltt code comment filecontents lstlisting minted picture pspicture "
    "thebibliography tikzcd tikzpicture verbatim Verbatim"
)
#: Commands whose first argument may hold any character, "%" too.
_LITERAL = ("verb", "lstinline", "url", "path", "href", "nolinkurl")


class _Arguments(MacroStandardArgsParser):  # type: ignore[misc]
    """Takes every group that follows a command for an argument of it."""

    def __init__(self, skip: str = "") -> None:
        """What `skip` matches comes first, and is not parsed."""
        super().__init__(argspec="")
        self._skip = re.compile(skip or r"\*?", re.S)

    def parse_args(self, w: Any, pos: int, parsing_state: Any = None) -> tuple[Any, int, int]:
        skipped = self._skip.match(w.s, pos)
        groups, at = [], skipped.end() if skipped else pos
        named = w.s[pos - 1].isalpha() or w.s[pos - 1] in "} \\"
        while named and not parsing_state.in_math_mode and _opens_a_group(w.s, at):
            group, start, length = w.get_latex_braced_group(at, w.s[at], parsing_state)
            groups.append(group)
            at = max(start + length, at + 1)
        return ParsedMacroArgs(groups, "{" * len(groups)), pos, at - pos


def _opens_a_group(text: str, at: int) -> bool:
    optional = text.startswith("[", at) and not text[at - 1].isspace()
    return text.startswith("{", at) or (optional and "]" in text[at : at + 300])


@cache
def _context() -> Any:
    literal = r"\*?(?:\[[^\]\n]*\])?(?:\{[^\n]*?\}|([^\w\s{])[^\n]*?\1)"
    context = LatexContextDb()
    context.add_context_category(
        "unparsed",
        macros=[MacroSpec(name, _Arguments(literal)) for name in _LITERAL],
        environments=[
            EnvironmentSpec(name, _Arguments(rf".*?(?=\\end\{{{re.escape(name)}\}})"))
            for stem in MATH | CODE
            for name in (stem, f"{stem}*")
        ],
    )
    context.set_unknown_macro_spec(MacroSpec("", _Arguments()))
    context.set_unknown_environment_spec(EnvironmentSpec("", _Arguments()))
    return context


def nodes(text: str, start: int = 0, most: int | None = None) -> list[Any]:
    """Parse as many nodes as can be made of the text, whatever is wrong with it."""
    walker = LatexWalker(text, _context(), tolerant_parsing=True)
    return list(walker.get_latex_nodes(start, read_max_nodes=most)[0])
