"""What the rules cost on 100,000 words, in CPU seconds, each figure in a process of its own."""

import json
import random
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from .common import print_table, prose, scratch_workspace

FIXES = 200
#: Each reads the file that is its argument, and prints the CPU seconds of the part to measure.
TIMED = """
import sys, time
text = open(sys.argv[1], encoding="utf-8").read()
{imports}
started = time.process_time()
{work}
print(time.process_time() - started)
"""
BARE = TIMED.format(
    imports="import harper",
    work="linter = harper.Linter()\n"
    "for p in text.split('\\n\\n'): linter.lint(' '.join(p.split()), language='plaintext')",
)
RULES = TIMED.format(
    imports="from core.critics.reading import Reading\nfrom core.critics.rules import rules\n"
    "from core.editorial.rubrics import parse_rubric, presets",
    work="reading = Reading(text, parse_rubric(presets()['general']), format='text')\n"
    "for portion in rules(reading): portion.read()",
)


def python(*arguments: object, given: str = "") -> tuple[str, float]:
    """What it prints, and the CPU seconds of the whole process."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, *map(str, arguments)]
    printed = subprocess.check_output(command, input=given, encoding="utf-8")
    return printed, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def run(data: Path) -> None:
    with scratch_workspace(), tempfile.TemporaryDirectory() as folder:
        (book := Path(folder, "book.txt")).write_text(prose(data, 100_000), "utf-8")
        bare, rules = (float(python("-c", script, book)[0]) for script in (BARE, RULES))
        printed, new = python("-m", "core", "new", book, "--json")
        session = json.loads(printed)
        words = list(re.finditer(r"(?<= )[a-z]+(?= )", session["rounds"][0]["draft"]))
        add = [
            {"start": word.start(), "end": word.end(), "replacement": "also"}
            for word in random.Random(0).sample(words, FIXES)
        ]
        decision = json.dumps({"pause": session["pause"], "action": "revise", "add": add})
        _, decide = python("-m", "core", "decide", session["id"], "-", "--json", given=decision)
        _, show = python("-m", "core", "show", session["id"], "--json")
    rows = [
        ["The rules, against one bare pass of Harper", rules, bare],
        [f"`stet decide` with {FIXES} fixes, against `stet new`", decide, new],
        ["`stet show`, which only starts and prints, against `stet new`", show, new],
    ]
    print_table(
        ["", "Stet", "Baseline", "Ratio"],
        ([name, f"{a:.1f} s", f"{b:.1f} s", f"{a / b:.2f}"] for name, a, b in rows),
    )
