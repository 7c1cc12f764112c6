"""Every round, read from the checkpoints."""

from pages.parts.component import desk

desk("timeline")
