"""Word files: a draft out of one, and a revised draft back into it."""

from .reader import read
from .source_map import Position
from .values import Authorship, Change, Comment, Manuscript, Mark, Move, Verdicts
from .writer import write

__all__ = [
    "Authorship",
    "Change",
    "Comment",
    "Manuscript",
    "Mark",
    "Move",
    "Position",
    "Verdicts",
    "read",
    "write",
]
