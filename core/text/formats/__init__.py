"""A reader for each format. Each has `read(text)`, which gives a `Structure` for any text."""
