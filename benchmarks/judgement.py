"""How well closed questions check facts, meaning and argument, on the model that STET_MODEL names.

    python -m benchmarks.judgement --data DIR [--part PART] [--cache FILE] [TRIAL ...]

Facts and meaning use the labels of claims.jsonl. For the argument, see `argument_faults.py`.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import get_args

from core.critics import argument, fact_checker
from core.critics.gathering import gather
from core.critics.reading import Critic, Reading
from core.editorial.notes import Critique, Note
from core.editorial.rounds import Change, Source
from core.editorial.rubrics import DEFAULT_RUBRIC, parse_rubric, presets
from core.models.chat import Chat
from core.revision.meaning import questioned
from core.revision.warning import warned
from core.text.forms import PLAIN
from core.text.words import count_words

from . import argument_faults
from .passages import Part
from .replay import open_chat

RUBRIC = parse_rubric(presets()[DEFAULT_RUBRIC])
FACT_CRITICS = (fact_checker.matcher, fact_checker.fact_checker)


def critique(draft: str, critics: Sequence[Critic], chat: Chat | None, *sources: str) -> Critique:
    given = tuple(Source(name="source", text=text) for text in sources)
    reading = Reading(draft, RUBRIC, chat, sources=given, format=PLAIN.format)
    return gather(draft, reading.memory, [p.read() for c in critics for p in c(reading)])


def scored(name: str, cases: Sequence[tuple[bool, bool]]) -> None:
    """Each case is whether it was flagged, and whether it should have been."""
    caught = [flagged for flagged, faulty in cases if faulty]
    alarms = [flagged for flagged, faulty in cases if not faulty]
    print(
        f"  {name}: balanced accuracy {(mean(caught) + 1 - mean(alarms)) / 2:.2f}; "
        f"caught {sum(caught)} of {len(caught)}; "
        f"false alarms {sum(alarms)} of {len(alarms)} ({mean(alarms):.0%})",
        flush=True,
    )


def facts(data: Path, part: Part, chat: Chat | None) -> None:
    print("Claims against their sources")
    rows = argument_faults.summaries(data, part)
    cases = [(c["text"], row["source"], not c["supported"]) for row in rows for c in row["claims"]]
    coded = [(critique(text, FACT_CRITICS, None, source), bad) for text, source, bad in cases]
    scored("No model, a note", [(bool(given.notes), bad) for given, bad in coded])
    if chat:
        done = [(critique(text, FACT_CRITICS, chat, source), bad) for text, source, bad in cases]
        scored("A note", [(bool(given.notes), bad) for given, bad in done])
        lacking = [(any(c.state != "supported" for c in given.claims), bad) for given, bad in done]
        scored("Not marked supported", lacking)


def meaning(data: Path, part: Part, chat: Chat | None) -> None:
    print("Edits that change the facts, warned")
    note = Note(id="note", comment="Reword this.")
    by_code, by_both = [], []
    for row in argument_faults.summaries(data, part):
        for claim in row["claims"]:
            old, new = row["original"].strip(), claim["text"].strip()
            if old != new:
                whole = Change(start=0, end=len(old), before=old, after=new, notes=(note.id,))
                [change] = warned(old, [whole], PLAIN)
                by_code.append((bool(change.warnings), not claim["supported"]))
                if not change.warnings:
                    [change] = questioned(chat, old, [change], [note], PLAIN)
                by_both.append((bool(change.warnings), not claim["supported"]))
    scored("Code alone", by_code)
    scored("Code and the question", by_both)


def arguments(data: Path, part: Part, chat: Chat | None) -> None:
    print("Faults of argument")
    texts = argument_faults.sound(data, part)
    raised = [note for text in texts for note in critique(text, [argument.argument], chat).notes]
    print(f"  On {sum(map(count_words, texts)):,} words as published: {len(raised)} notes")
    for note in raised:
        print(f"    {note.quote} → {note.comment}")
    planted, found = Counter[str](), Counter[str]()
    for kind, draft, span in argument_faults.planted(data, part):
        reading = Reading(draft, RUBRIC, chat, format=PLAIN.format)
        # The questions about other places were asked of the text as published.
        near = (
            portion
            for portion in argument.argument(reading)
            if portion.span.overlaps(span) or portion.part == f"against {span.start}"
        )
        planted[kind] += 1
        found[kind] += any(note.category == kind for p in near for note in p.read().notes)
    for kind in planted:
        print(f"  Planted, {kind}: {found[kind]} of {planted[kind]} found")


TRIALS = {"facts": facts, "meaning": meaning, "argument": arguments}


def run(
    data: Path, part: Part = "held-out", cache: Path | None = None, trials: Sequence[str] = ()
) -> None:
    chat = open_chat(cache)
    print(chat.model.label if chat else "No model")
    for name in trials or TRIALS:
        TRIALS[name](data, part, chat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--part", choices=get_args(Part), default="held-out")
    parser.add_argument("--cache", type=Path, help="a file that keeps the model's replies")
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of {', '.join(TRIALS)}")
    args = parser.parse_args()
    run(args.data, args.part, args.cache, args.trials)


if __name__ == "__main__":
    main()
