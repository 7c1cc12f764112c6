"""Tokens on the path for capable models, on 2,000 words, beside the reflection loop.

A scripted server stands in for the model, and counts with Granite's tokenizer. It gives both sides
the same critique and the same new sentences, and the run fails unless their drafts end up the same.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from core.editorial.notes import Usage
from core.runner.session import Session
from core.settings import BUILTIN, Model
from core.text.spans import Span
from core.text.splice import Edit, Splice
from core.workspace import Workspace
from tests.scripted import SCORES, ScriptedModel, remark, review

from .common import data_folder, print_table, scratch_workspace, verdict
from .drafts import essay, replaced, revised, spread, touched
from .reflection import Reflection, in_prose

WORDS, NOTES, ROUNDS = 2000, 5, 3
FEWER, SHARE = 10, 0.5
#: Flat: no round costs more than this many times the one before.
FLAT = 1.1

SUMMARY = (
    "The piece states its position early, and its examples are concrete. Several sentences carry "
    "more clauses than their point needs, which hides the steps of the argument. Tighten those, "
    "and say sooner what the reader is asked to do."
)
COMMENT = "This sentence makes the reader wait for its point. Lead with the claim."


@cache
def counter() -> Callable[[str], int]:
    tokenizer = Tokenizer.from_file(hf_hub_download(BUILTIN["builtin"], "tokenizer.json")).compile()
    return lambda text: len(tokenizer.encode(text).ids)


class Script(NamedTuple):
    """One round: which sentences are criticised, and so what the next draft is."""

    draft: str
    spans: Sequence[Span]

    @property
    def quotes(self) -> list[str]:
        return [" ".join(span.of(self.draft).split(" ")[:8]) for span in self.spans]

    @property
    def revised(self) -> str:
        edits = (Edit(*span, touched(span.of(self.draft))) for span in self.spans)
        return Splice(edits).apply(self.draft)

    @property
    def as_json(self) -> dict[str, object]:
        more = {"category": "clarity", "severity": "minor", "paragraph": 1}
        return review(SUMMARY, [remark(quote, COMMENT, **more) for quote in self.quotes])

    @property
    def as_prose(self) -> str:
        scores = ", ".join(f"{name} {score}/10" for name, score in SCORES.items())
        return f"{SUMMARY}\n{scores}\n{in_prose((quote, COMMENT) for quote in self.quotes)}"


def scripts(draft: str) -> Iterator[Script]:
    for number in range(ROUNDS):
        yield (script := Script(draft, spread(draft, NOTES, shift=number)))
        draft = script.revised


@contextmanager
def connected() -> Iterator[tuple[Workspace, ScriptedModel]]:
    with (
        closing(ScriptedModel(counter())) as server,
        scratch_workspace(STET_MODEL="scripted", STET_BASE_URL=server.url) as workspace,
    ):
        yield workspace, server


def decided(workspace: Workspace, session: Session, expected: str, **fields: object) -> Session:
    following = revised(workspace, session, **fields)
    if following.round.draft != expected:
        raise RuntimeError("Stet's draft is not the baseline's.")
    return following


def with_stet(rounds: Sequence[Script]) -> list[tuple[Sequence[Usage], Sequence[Usage]]]:
    """Each round's critique and revision."""
    used = []
    with connected() as (workspace, server):
        server.on("review", *(script.as_json for script in rounds), review())
        server.on("rewrite", lambda request: f"<text>{touched(request.passage)}</text>")
        session = workspace.start(rounds[0].draft)
        for script in rounds:
            given = session.critique
            accept = [note.id for note in given.notes if note.comment == COMMENT]
            session = decided(workspace, session, script.revised, accept=accept)
            used.append((given.usage, session.round.origin.usage))
    return used


def exactly(script: Script) -> Sequence[Usage]:
    with connected() as (workspace, _):
        session, add = workspace.start(script.draft), replaced(script.draft, script.spans)
        return decided(workspace, session, script.revised, add=add).round.origin.usage


def with_reflection(rounds: Sequence[Script]) -> list[tuple[Sequence[Usage], Sequence[Usage]]]:
    with closing(ScriptedModel(counter())) as server:
        server.on("review", *(script.as_prose for script in rounds))
        server.on("other", *(script.revised for script in rounds))
        loop = Reflection(Model(name="scripted", base_url=server.url), rounds[0].draft)
        for _ in rounds:
            loop.revise(loop.critique())
    return [([one], [other]) for one, other in zip(loop.usage[::2], loop.usage[1::2], strict=True)]


def generated(usage: Iterable[Usage]) -> int:
    return sum(used.output_tokens for used in usage)


def in_and_out(*steps: Iterable[Usage]) -> int:
    return sum(used.input_tokens + used.output_tokens for step in steps for used in step)


def run(data: Path) -> None:
    rounds = list(scripts(essay(data, WORDS)))
    stet, loop = with_stet(rounds), with_reflection(rounds)

    asked, exact, whole = map(generated, (stet[0][1], exactly(rounds[0]), loop[0][1]))
    fewer = f"{whole / asked:.1f} times fewer"
    print_table(
        [f"Generated for {NOTES} notes", "Stet", "Reflection loop", "Ratio", "Target", ""],
        [
            ["Comments", asked, whole, fewer, f"at least {FEWER}", verdict(whole >= FEWER * asked)],
            ["Exact replacements", exact, whole, "", "none", verdict(exact == 0)],
        ],
    )

    ours, theirs = ([in_and_out(*steps) for steps in side] for side in (stet, loop))
    names = [*(f"Round {n}" for n in range(1, ROUNDS + 1)), "All"]
    totals = zip(names, [*ours, sum(ours)], [*theirs, sum(theirs)], strict=True)
    print_table(
        ["In and out", "Stet", "Reflection loop", "Share"],
        ([name, f"{one:,}", f"{other:,}", f"{one / other:.3f}"] for name, one, other in totals),
    )
    growth = max(later / earlier for earlier, later in pairwise(ours))
    print(f"Target: a share of at most {SHARE}, {verdict(sum(ours) <= SHARE * sum(theirs))}.")
    print(f"No round costs over {growth:.2f} times the one before. ", end="")
    print(f"Target: flat, taken as at most {FLAT}, {verdict(growth <= FLAT)}.\n")


if __name__ == "__main__":
    run(data_folder(__doc__))
