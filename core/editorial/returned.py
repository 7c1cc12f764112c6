"""What a Word file brings when it comes back to its session."""

from ..text.splice import Edit
from .notes import Note
from .tracked import Tracked
from .values import Text, Value


class Arrival(Value):
    """One edit of the round's draft, and who made it in the file."""

    edit: Edit
    author: Text


class Returned(Value):
    name: Text
    #: The key of the file itself, which is stored beside the checkpoints.
    file: str
    #: The number of the draft that was sent out.
    sent: int
    arrivals: tuple[Arrival, ...] = ()
    #: These two have their spans in the draft that the arrivals lead to.
    tracked: tuple[Tracked, ...] = ()
    queries: tuple[Note, ...] = ()
