"""Sessions as JSON, for the screens and the command line."""
