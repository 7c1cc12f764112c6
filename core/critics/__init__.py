"""Critics take a draft and return notes."""
