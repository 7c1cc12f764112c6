"""What people did, as the search itself has noted it."""

import random
import re
from collections import Counter
from dataclasses import dataclass, field

from hypothesis import strategies as st

DRAFT = (
    "The river rose in the night, and the cellar filled with water. Nobody in the town slept.\n\n"
    "By morning the bridge was gone. The ferry carried bread and blankets to the island.\n\n"
    "The mayor thanked the crew, and the school opened that winter."
)
PEOPLE = ("ann@example.org", "bob@example.org")
COMMENTS = ("Too flat.", "Tighten it.", "Needs evidence.", "Add a joke.")
#: A critic's fix, and any model's favourite rewrite, is to put this after a word.
MARK = "x"
seeds = st.integers(0, 2**32).map(random.Random)


def words_in(text):
    """Those that stand once, and so can be followed without Stet's help."""
    found = list(re.finditer(r"\b[a-z]{4,}\b", text))
    counts = Counter(word[0].rstrip(MARK) for word in found)
    return [w for w in found if counts[w[0]] == 1 and text.count(w[0]) == 1 and w[0][-1] != MARK]


def unmarked(quote):
    """A word is the same word after an approved fix has marked it."""
    return {word.rstrip(f"{MARK}y") for word in quote.split()}


@dataclass
class Ledger:
    """What people did to one session."""

    #: By round: the spans that a person approved changes in, None for the whole draft.
    approved: dict = field(default_factory=dict)
    #: The rounds that a delegation may decide.
    delegated: set = field(default_factory=set)
    #: By round: (comment, quote) of each rejected note, and the word of each rejected fix.
    points: dict = field(default_factory=dict)
    fixes: dict = field(default_factory=dict)
    pauses: list = field(default_factory=list)
    #: By round: the text on screen when it was sent from the desk. `approved` is then placed in it.
    shown: dict = field(default_factory=dict)
    at_the_desk: bool = False

    def until(self, number):
        """For a branch from that round."""
        kept = (
            {n: v for n, v in d.items() if n < number}
            for d in (self.approved, self.points, self.fixes, self.shown)
        )
        approved, points, fixes, shown = kept
        return Ledger(approved, {n for n in self.delegated if n < number}, points, fixes, [], shown)
