"""Searching the writer's sources, and checking that they say what is cited."""

import re
import sqlite3
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ..editorial.notes import Evidence
from ..editorial.rounds import Source
from ..text.blocks import sections
from ..text.forms import PLAIN
from ..text.gist import covering, gist
from ..text.sentences import pieces
from ..text.spans import Span, hull, occurrences
from ..text.words import storable, tokens, unwrap

#: Characters.
PASSAGE = 700
MOST_TERMS = 100
#: Passages that are looked at for a claim, and the most of their sentences that are picked.
CONSIDERED, MOST_SENTENCES = 8, 4
#: Characters of sources that are shown whole; and that picked sentences are filled out to.
WHOLE, SHOWN = 2000, 700
#: The weight of a claim's words that a further sentence must add: about one fairly rare word.
WORTH_READING = 1.5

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


def bearing_on(sources: tuple[Source, ...], text: str) -> list[Evidence]:
    """Return what a claim should be read against.

    Short sources are given whole, so that a server's cache holds them from one claim to the next.
    """
    if sum(len(source.text) for source in sources) <= WHOLE:
        return [Evidence(source=source.name, quote=unwrap(source.text)) for source in sources]
    return most_telling(search_sources(sources, text, CONSIDERED), text)


def most_telling(passages: Sequence[Evidence], text: str) -> list[Evidence]:
    """Return the few sentences that between them have most of a text's words, and some context."""
    parts = [by_sentence([passage]) for passage in passages]
    gists = {(p, s): gist(e.quote) for p, part in enumerate(parts) for s, e in enumerate(part)}
    chosen = covering(gist(text), gists, MOST_SENTENCES, WORTH_READING)
    for p, s in [(p, s + step) for p, s in chosen for step in (-1, 1)]:
        length = sum(len(parts[n][m].quote) for n, m in chosen)
        if (p, s) in gists and (p, s) not in chosen and length + len(parts[p][s].quote) <= SHOWN:
            chosen.append((p, s))
    kept = {
        passage: " ".join(parts[p][s].quote for n, s in sorted(chosen) if n == p)
        for p, passage in enumerate(passages)
    }
    return [passage.but(quote=quote) for passage, quote in kept.items() if quote]


def by_sentence(passages: Iterable[Evidence]) -> list[Evidence]:
    return [p.but(quote=span.of(p.quote)) for p in passages for span in _sentences(p.quote)]


def sentences_in(passage: str, span: Span) -> str:
    """Return the whole sentences of a passage that a span of it lies in."""
    return hull([span, *filter(span.overlaps, _sentences(passage))]).of(passage)


def surroundings(sources: tuple[Source, ...], passage: Evidence) -> Evidence:
    """Return a passage with some of what stands on each side, where a quotation may run on."""
    for source, text in zip(sources, _unwrapped(sources), strict=True):
        if source.name == passage.source and (start := text.find(passage.quote)) >= 0:
            end = start + len(passage.quote)
            return passage.but(quote=text[max(0, start - PASSAGE) : end + PASSAGE])
    return passage


@lru_cache(maxsize=4)
def words_of(sources: tuple[Source, ...]) -> str:
    """Return all their words in order and in lower case, with a space on each side of each."""
    text = " ".join(_unwrapped(sources)).casefold().replace("’", "'")
    return " ".join(["", *re.findall(r"\w+(?:'\w+)*", text), ""])


@lru_cache(maxsize=4)
def vocabulary(sources: tuple[Source, ...]) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", words_of(sources)))


def openings(sources: Iterable[Source]) -> list[Evidence]:
    """The first passage of each source."""
    firsts = ((source.name, next(_passages(source.text), "")) for source in sources)
    return [Evidence(source=name, quote=text) for name, text in firsts if text]


def cited(texts: Iterable[Evidence], name: str, quote: str) -> Evidence | None:
    """Find `quote` in the one of `texts` that has `name` for its name or address."""
    for text in texts:
        if _folded(name) in (_folded(text.source), _folded(text.url or text.source)):
            for span in occurrences(text.quote, quote):
                if _is_whole(text.quote, span):
                    return text.but(quote=unwrap(span.of(text.quote)))
    return None


@lru_cache(maxsize=4)
def _unwrapped(sources: tuple[Source, ...]) -> list[str]:
    return [unwrap(source.text) for source in sources]


@lru_cache(maxsize=1024)
def _sentences(passage: str) -> tuple[Span, ...]:
    return PLAIN.parse(passage).sentences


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
    """Split text into terms. FTS5 would take a whole clause of a script without spaces for one."""
    plain = unicodedata.normalize("NFKC", storable(text))
    return [term for term in _bare(plain) if term[0].isalnum()]


def _bare(text: str) -> list[str]:
    return [bare for token in tokens(text) if (bare := token.strip())]


def _is_whole(text: str, span: Span) -> bool:
    """Whether a span cuts no word or number: “cost 4.5 million” does not say “cost 4”."""
    parts = text[max(0, span.start - 2) : span.start], span.of(text), text[span.end : span.end + 2]
    return _bare("".join(parts)) == [token for part in parts for token in _bare(part)]


def _folded(name: str) -> str:
    return unwrap(name).casefold()
