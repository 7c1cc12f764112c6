"""Searching the writer's sources, and checking that they say what is cited."""

import sqlite3
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from ..editorial.notes import Evidence
from ..editorial.rounds import Source
from ..text.blocks import sections
from ..text.forms import PLAIN
from ..text.sentences import pieces
from ..text.spans import Span, occurrences
from ..text.words import storable, tokens, unwrap

#: Characters.
PASSAGE = 700
MOST_TERMS = 100

#: The sections of a draft are checked at once. They share one index, and build it once.
_LOCK = threading.Lock()


def search_sources(sources: tuple[Source, ...], query: str, limit: int) -> list[Evidence]:
    """The passages that best match, best first. No word of `query` is taken for an operator."""
    terms = _terms(query)[:MOST_TERMS]
    # Pairs rank a phrase above its scattered words, and make words of Chinese characters.
    phrases = dict.fromkeys([*terms, *map(" ".join, pairwise(terms))])
    if not phrases:
        return []
    match = " OR ".join('"' + phrase.replace('"', '""') + '"' for phrase in phrases)
    select = "SELECT source, text FROM passages WHERE passages MATCH ? ORDER BY rank LIMIT ?"
    with _LOCK:
        rows = _index(sources).execute(select, (match, limit)).fetchall()
    return [Evidence(source=source, quote=text) for source, text in rows]


def openings(sources: Iterable[Source]) -> list[Evidence]:
    """The first passage of each source."""
    firsts = ((source.name, next(_passages(source.text), "")) for source in sources)
    return [Evidence(source=name, quote=text) for name, text in firsts if text]


def cited(texts: Iterable[Evidence], name: str, quote: str) -> Evidence | None:
    """`quote` as it stands in the one of `texts` that has `name` for its name or address."""
    for text in texts:
        if _folded(name) in (_folded(text.source), _folded(text.url or text.source)):
            for span in occurrences(text.quote, quote):
                if _is_whole(text.quote, span):
                    return text.but(quote=unwrap(span.of(text.quote)))
    return None


@lru_cache(maxsize=4)
def _index(sources: tuple[Source, ...]) -> sqlite3.Connection:
    index = sqlite3.connect(":memory:", check_same_thread=False)
    rows = (
        (" ".join(_terms(passage)), source.name, passage)
        for source in sources
        for passage in _passages(source.text)
    )
    with index:
        index.execute(
            "CREATE VIRTUAL TABLE passages USING fts5(terms, source UNINDEXED, text UNINDEXED, "
            "tokenize = 'porter unicode61 remove_diacritics 2')"
        )
        index.executemany("INSERT INTO passages VALUES (?, ?, ?)", rows)
    return index


def _passages(text: str) -> Iterator[str]:
    parts = (piece for block in PLAIN.blocks(text) for piece in pieces(text, block, PASSAGE, PLAIN))
    for run in sections(text, parts, PASSAGE):
        yield unwrap(text[run[0].start : run[-1].end])


def _terms(text: str) -> list[str]:
    """FTS5 would take a whole clause of a script without spaces for one word."""
    plain = unicodedata.normalize("NFKC", storable(text))
    return [term for term in _bare(plain) if term[0].isalnum()]


def _bare(text: str) -> list[str]:
    return [bare for token in tokens(text) if (bare := token.strip())]


def _is_whole(text: str, span: Span) -> bool:
    """A source that says “cost 4.5 million” does not say “cost 4”."""
    parts = text[max(0, span.start - 2) : span.start], span.of(text), text[span.end : span.end + 2]
    return _bare("".join(parts)) == [token for part in parts for token in _bare(part)]


def _folded(name: str) -> str:
    return unwrap(name).casefold()
