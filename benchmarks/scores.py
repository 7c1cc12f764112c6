"""Whether a model's scores tell professionally edited text from the same text unedited."""

import json
import random
from collections import Counter

from core.critics.reading import Reading
from core.critics.reviewer import reviewer
from core.editorial.notes import Critique
from core.editorial.rubrics import DEFAULT_RUBRIC, parse_rubric, presets
from core.errors import ReplyError
from core.models.chat import Chat
from core.models.probe import Unwatched
from core.settings import default_home, load_settings

from .common import data_folder, print_table

PAIRS = 30


def score(chat: Chat, text: str) -> float | None:
    reading = Reading(text, parse_rubric(presets()[DEFAULT_RUBRIC]), chat)
    try:
        return Critique(scores=next(reviewer(reading)).read().scores).score
    except ReplyError:
        return None


def outcome(chat: Chat, before: str, after: str) -> str:
    unedited, edited = score(chat, before), score(chat, after)
    if unedited is None or edited is None:
        return "No score"
    return (
        "Tied" if edited == unedited else "Edited higher" if edited > unedited else "Edited lower"
    )


def main() -> None:
    lines = (data_folder(__doc__) / "revisions.jsonl").read_text("utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["source"] == "lamp"]
    chat = Chat(load_settings(default_home()).model_for("critic"), Unwatched())
    pairs = random.Random(0).sample(rows, PAIRS)
    counts = Counter(outcome(chat, row["before"], row["after"]) for row in pairs)
    print_table([chat.model.label, "Pairs"], sorted(counts.items()))


if __name__ == "__main__":
    main()
