"""Work that a person asks for at a pause. It adds to the round, and never changes the text."""

from typing import Literal

Wanted = Literal["wordings", "answer", "plan", "fit"]
State = Literal["working", "done", "failed", "cancelled"]
MOST_WORDINGS = 5
