"""The promise as a search: two people give any command at any time, to a model that says anything.

The machine keeps its own ledger of what each person approved, and checks the drafts against that.
"""

from .checks import Checks, steps
from .commands import Commands
from .desk import AtTheDesk

__all__ = ["Promise", "steps"]


class Promise(Commands, AtTheDesk, Checks):
    pass
