"""Texts, spans and edits for property tests."""

from hypothesis import strategies as st

from core.text.spans import Span
from core.text.splice import Edit

PIECES = [
    *[
        "the ",
        "cat ",
        "sat on a mat",
        "Dr. Lee ",
        "It’s ",
        "3.5 ",
        "😀",
        "e\u0301",
        "你好",
        "שלום ",
    ],
    *[". ", "! ", ", ", " ", "  ", "\n", "\n\n", "\r\n", "\t", "\xa0", "\x1c", "“", "”", '"'],
    *["# ", "- ", "> ", "`x`", "```\n", "[a](b)", "|", "*"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def spans_in(text):
    at = st.integers(0, len(text))
    return st.tuples(at, at).map(lambda bounds: Span(*sorted(bounds)))


@st.composite
def edits_of(draw, text):
    bounds = sorted(draw(st.lists(st.integers(0, len(text)), max_size=8)))
    words = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
    return [Edit(a, b, draw(words)) for a, b in zip(bounds[::2], bounds[1::2], strict=False)]


@st.composite
def texts_with_edits(draw):
    text = draw(texts)
    return text, draw(edits_of(text))
