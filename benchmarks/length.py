"""How time and memory grow from 10,000 to 100,000 words, with no model."""

import random
import re
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from core.documents import word
from core.documents.reading import File, read_draft
from core.text.forms import PROSE
from core.views.comparison import comparison

from .common import data_folder, print_table, prose, scratch_workspace

EDITED = 0.01


def through_a_round(text: str) -> dict[str, float]:
    """CPU seconds for each stage, on the text as a Word file."""
    seconds: dict[str, float] = {}

    def timed(stage: str, act: Callable[[], Any]) -> Any:
        started = time.process_time()
        result = act()
        seconds[stage] = time.process_time() - started
        return result

    file = File("book.docx", word.write(text, text))
    with scratch_workspace() as workspace:
        draft = timed("Import", lambda: read_draft(file)).text
        session = timed("Import and rules critique", lambda: workspace.start(file))
        words = list(re.finditer(r"(?<= )[a-z]+(?= )", draft))
        chosen = random.Random(0).sample(words, int(len(draft.split()) * EDITED))
        add = [{"start": m.start(), "end": m.end(), "replacement": m[0][::-1]} for m in chosen]
        decision = {"pause": session.pause, "action": "finish", "add": add}
        history = workspace.history(
            timed("Revision", lambda: workspace.decide(session.id, decision))
        )
        timed("Diff", lambda: comparison(history[:1], history, PROSE))
        timed("Tracked export", lambda: workspace.export(session.id, ".docx", tracked=True))
    return seconds


def measure(warm_up: str, text: str) -> tuple[dict[str, float], int]:
    through_a_round(warm_up)  # dictionaries and imports would flatter the ratio
    return through_a_round(text), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def run(data: Path) -> None:
    warm_up = (data / "texts/civil-disobedience.txt").read_text("utf-8")[:20_000]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        texts = [prose(data, words) for words in (10_000, 100_000)]
        (short, small), (long, large) = fresh.map(measure, [warm_up] * 2, texts)
    rows = [
        [s, f"{short[s]:.2f} s", f"{long[s]:.2f} s", f"{long[s] / short[s]:.1f}"] for s in short
    ]
    rows.append(["Peak memory", f"{small} MB", f"{large} MB", f"{large / small:.1f}"])
    print_table(["", "10,000 words", "100,000 words", "Growth"], rows)


def main() -> None:
    run(data_folder(__doc__))


if __name__ == "__main__":
    main()
