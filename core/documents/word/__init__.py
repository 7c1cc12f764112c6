"""Word files: a draft out of one, and a revised draft back into it."""

from .reader import read
from .values import Authorship, Comment, Manuscript
from .writer import write

__all__ = ["Authorship", "Comment", "Manuscript", "read", "write"]
