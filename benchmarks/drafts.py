"""Real drafts, and the decisions that the benchmarks make on them."""

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from typing import Any

from core.runner.session import Session
from core.text.sentences import sentences
from core.text.spans import Span
from core.text.words import count_words, unwrap
from core.workspace import Workspace

COMMENTS = ("Make it shorter.", "Use plainer words.", "Make it more direct.")


def essay(data: Path, words: int) -> str:
    """Civil Disobedience, unwrapped, to the end of the sentence that holds the last word."""
    paragraphs = (data / "texts/civil-disobedience.txt").read_text("utf-8").split("\n\n")
    text = "\n\n".join(filter(None, map(unwrap, paragraphs)))
    return next(text[: s.end] for s in sentences(text) if count_words(text[: s.end]) >= words)


def spread(draft: str, count: int, shift: int = 0) -> list[Span]:
    """Sentences at even steps through the draft, among those of eight words or more."""
    every = [span for span in sentences(draft) if count_words(span.of(draft)) >= 8]
    return [every[len(every) * (2 * n + 1) // (2 * count) + shift] for n in range(count)]


def commented(spans: Iterable[Span]) -> list[dict[str, Any]]:
    """For a decision's `add`."""
    return [{**span._asdict(), "comment": text} for span, text in zip(spans, cycle(COMMENTS))]


def touched(sentence: str) -> str:
    """With one word more in the middle: a small change that leaves the length much the same."""
    words = sentence.split(" ")
    return " ".join([*words[: len(words) // 2], "also", *words[len(words) // 2 :]])


def replaced(draft: str, spans: Iterable[Span]) -> list[dict[str, Any]]:
    """For a decision's `add`: exact replacements that each add a word."""
    return [{**span._asdict(), "replacement": touched(span.of(draft))} for span in spans]


def revised(workspace: Workspace, session: Session, **decision: object) -> Session:
    """The next round. A step that failed has no figures worth printing."""
    following = workspace.decide(
        session.id, {"pause": session.pause, "action": "revise", **decision}
    )
    if following.error:
        raise RuntimeError(following.error)
    return following
