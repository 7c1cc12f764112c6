"""From a decision to changes."""
