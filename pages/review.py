"""The manuscript, with its highlights and margin notes."""

from pages.parts.component import desk

desk("review")
