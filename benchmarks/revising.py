"""From a decision to the new draft, beside the reflection loop: the built-in model, on 600 words.

Both use the same server, loaded, with neither's prompt in its cache.
"""

import time
from pathlib import Path

from core.text.words import count_words

from .common import data_folder, print_table, scratch_workspace, verdict
from .drafts import commented, essay, revised, spread
from .reflection import Reflection, in_prose, load

WORDS, NOTES, FASTER = 600, 3, 5
#: The context leaves the loop room for twice the draft, and ends a reply that would never stop.
SETTINGS = {"STET_MODEL": "builtin", "STET_CRITIC_MODEL": "none", "STET_CONTEXT": "2816"}


def run(data: Path) -> None:
    draft = essay(data, WORDS)
    notes = commented(spread(draft, NOTES))
    with scratch_workspace(**SETTINGS) as workspace:
        load(model := workspace.settings().model)
        first, started = workspace.start(draft), time.perf_counter()
        second = revised(workspace, first, add=notes)
        stet = time.perf_counter() - started - second.critique.seconds

    loop, started = Reflection(model, draft), time.perf_counter()
    rewritten = loop.revise(in_prose((draft[n["start"] : n["end"]], n["comment"]) for n in notes))
    baseline = time.perf_counter() - started

    rows = [
        [name, f"{seconds:.1f} s", used.input_tokens, used.output_tokens, count_words(text)]
        for name, seconds, [used], text in [
            ("Stet", stet, second.round.origin.usage, second.round.draft),
            ("Reflection loop", baseline, loop.usage, rewritten),
        ]
    ]
    header = [f"{NOTES} comments on {count_words(draft)} words", "Time", "Tokens in", "Tokens out"]
    print_table([*header, "Words in the new draft"], rows)
    # A loop that runs on past the draft's length must not flatter the ratio.
    fair = baseline * min(1, len(draft) / len(rewritten))
    if fair < baseline:
        print(f"The loop wrote more than the draft. Scaled to the draft's length: {fair:.1f} s.")
    done = NOTES - len(second.round.origin.not_done)
    print(f"Stet carried out {done} of {NOTES} notes, {fair / stet:.1f} times as fast.")
    print(f"Target: at least {FASTER}, {verdict(fair >= FASTER * stet)}.\n")


if __name__ == "__main__":
    run(data_folder(__doc__))
