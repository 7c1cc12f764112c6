"""Cut to fit on ten published texts, each cut by a quarter.

The list is taken in order until the target is met. Beside it: the same model asked to rewrite to
that length, sentences cut from the end, and sentences cut at random (the mean of 20 draws).
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from core.editorial.notes import Note
from core.editorial.rubrics import DEFAULT_RUBRIC, parse_rubric, presets
from core.models.chat import Chat
from core.revision.arranging import as_edits
from core.revision.fit import cut_to_fit
from core.revision.manuscript import Manuscript
from core.text.forms import PROSE
from core.text.spans import Span, subtract
from core.text.splice import Edit, Splice
from core.text.words import count_words

from .articles import Article, articles
from .common import print_table
from .facts import facts
from .replay import open_chat

SHARE, WITHIN, DRAWS = 0.75, 0.05, 20
RUBRIC = parse_rubric(presets()[DEFAULT_RUBRIC])


class Result(NamedTuple):
    lands: float
    points: float
    #: Numbers, links and quotations that went with no card naming them.
    unnamed: float
    #: None where there are no cards.
    outside: int | None = None


def run(data: Path, texts: int = 10, cache: Path | None = None) -> None:
    every, chat = articles(data), open_chat(cache)
    _report(every, "no model", None)
    if chat and texts:
        _report(every[:texts], chat.model.label, chat)


def _report(chosen: Sequence[Article], name: str, chat: Chat | None) -> None:
    ways = {f"Cut to fit, {name}": [fitted(article, chat) for article in chosen]}
    if chat:
        ways[f"{name}, asked to rewrite to length"] = [rewritten(one, chat) for one in chosen]
    ways["From the end"] = [_dropping(one, _sentences(one)[::-1]) for one in chosen]
    ways["At random"] = [_at_random(article) for article in chosen]
    header = [f"{len(chosen)} texts", "Within 5% under", f"Key points of {5 * len(chosen)}"]
    rows = (
        [
            way,
            *(f"{sum(result[column] for result in results):g}" for column in range(3)),  # type: ignore[misc]
            "" if results[0].outside is None else sum(r.outside or 0 for r in results),
        ]
        for way, results in ways.items()
    )
    print_table([*header, "Facts lost unnamed", "Words changed outside cards"], rows)


def target_of(article: Article) -> int:
    return round(count_words(article.text) * SHARE)


def fitted(article: Article, chat: Chat | None) -> Result:
    """Take the cards one at a time, counting the text itself and not what they say they save."""
    old, target = article.text, target_of(article)
    new, taken = old, list[Note]()
    for note in cut_to_fit(Manuscript(old, RUBRIC), target, chat).notes:
        if count_words(new) > target and note.proposal:
            taken.append(note)
            edits = sorted(
                (e for n in taken if n.proposal for e in n.proposal.edits), key=lambda e: e.span
            )
            new = Splice(as_edits(old, note.proposal.but(edits=tuple(edits)), PROSE)).apply(old)
    named = " ".join(warning for note in taken for warning in note.warnings)
    return _judged(article, new, named)._replace(outside=changed_outside(old, new, taken))


def changed_outside(old: str, new: str, cards: Sequence[Note]) -> int:
    """Count the words of the stretches between cards that do not stand, in order, in `new`."""
    missing, at = 0, 0
    for span in subtract([Span(0, len(old))], (card.span for card in cards if card.span)):
        found = new.find(words := span.of(old).strip(), at)
        missing += count_words(words) if found < 0 else 0
        at = at if found < 0 else found + len(words)
    return missing


def rewritten(article: Article, chat: Chat) -> Result:
    asked = (
        f"{article.text}\n\nThis text has {count_words(article.text)} words. Rewrite it in at most "
        f"{target_of(article)}, and as near to that as you can. Reply with the text alone."
    )
    reply = chat.reply([("user", asked)], limit=len(article.text) // 3, whole=False)
    return _judged(article, reply.text)


def _sentences(article: Article) -> list[Span]:
    read = PROSE.read(article.text)
    return [span for block in read.blocks if block.is_prose for span in read.sentences_of(block)]


def _dropping(article: Article, order: Sequence[Span]) -> Result:
    new = article.text
    for count in range(1, len(order) + 1):
        if count_words(new) > target_of(article):
            new = Splice(Edit(*span, "") for span in order[:count]).apply(article.text)
    return _judged(article, new)


def _at_random(article: Article) -> Result:
    spans = _sentences(article)
    orders = (random.Random(seed).sample(spans, len(spans)) for seed in range(DRAWS))
    draws = [_dropping(article, order) for order in orders]
    return Result(
        mean(d.lands for d in draws), mean(d.points for d in draws), mean(d.unnamed for d in draws)
    )


def _judged(article: Article, new: str, named: str = "") -> Result:
    target = target_of(article)
    lands = target * (1 - WITHIN) <= count_words(new) <= target
    return Result(int(lands), article.kept_in(new), len(unnamed(article.text, new, named)))


def unnamed(old: str, new: str, named: str) -> list[str]:
    """Return the lost facts that `named` lacks. A long quotation is named by its opening."""
    lost = (Counter(was) - Counter(now) for was, now in zip(facts(old), facts(new), strict=True))
    named = named.replace("’", "'")
    bare = (
        fact.replace("’", "'").replace("`", "").rpartition("](")[2]
        for kind in lost
        for fact in kind
    )
    return [fact for fact in bare if fact[:40] not in named]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of texts")
    parser.add_argument(
        "--texts", type=int, default=10, help="how many the model reads, shortest first"
    )
    parser.add_argument("--cache", type=Path, help="a file that keeps the model's replies")
    args = parser.parse_args()
    run(args.data, args.texts, args.cache)
