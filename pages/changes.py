"""Any two drafts, and why each change was made."""

from pages.parts.component import desk

desk("changes")
