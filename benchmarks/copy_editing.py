"""How fast the built-in model copy-edits, beside the plain one-sentence prompt.

The plain prompt is the same prompt, on llama.cpp's default settings, with no probabilities asked
for and no notes made. Both prefixes are warm, and the two take turns at each held-out sentence.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.critics.reading import Reading
from core.critics.sentence_editor import LONGEST, edit_sentence, prompt_for
from core.models.chat import Chat
from core.models.probe import Unwatched
from core.settings import Model
from core.text.blocks import flow

from . import passages
from .common import data_folder, print_table, verdict
from .passages import Passage
from .reflection import RUBRIC

SENTENCES, FASTER = 12, 1.5
SETS = {"Faulty": passages.faulty, "Edited": passages.edited, "Frankenstein": passages.novel}


def with_stet(passage: Passage) -> None:
    edit_sentence(Reading(passage.draft, RUBRIC), Chat(Model(), Unwatched()), passage.span)


def plainly(passage: Passage) -> None:
    # The runtime is tuned for small models alone, so this is the same file on an untuned server.
    untuned = Model(size="capable", context=Chat(Model(), Unwatched()).context)
    messages = prompt_for(passage.span.of(flow(passage.draft)))
    Chat(untuned, Unwatched()).reply(messages, limit=LONGEST, whole=False)


def seconds(act: Callable[[], None]) -> float:
    started = time.perf_counter()
    act()
    return time.perf_counter() - started


def run(data: Path) -> None:
    warm_up = passages.faulty(data, "tuning")[0]
    with_stet(warm_up)
    plainly(warm_up)
    timed = {
        name: [
            (seconds(partial(plainly, passage)), seconds(partial(with_stet, passage)))
            for passage in passages.sample(read(data, "held-out"), SENTENCES, seed=1)
            if passage.span.end - passage.span.start <= LONGEST
        ]
        for name, read in SETS.items()
    }
    timed["All"] = [pair for pairs in timed.values() for pair in pairs]
    rows = []
    for name, pairs in timed.items():
        plain, stet = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
        rows.append([name, len(pairs), f"{plain:.2f} s", f"{stet:.2f} s", f"{plain / stet:.2f}"])
    print_table(["Set", "Sentences", "Plain prompt, each", "Stet, each", "Times as fast"], rows)
    print(f"Target: at least {FASTER} over all, {verdict(plain / stet >= FASTER)}.\n")


if __name__ == "__main__":
    run(data_folder(__doc__))
