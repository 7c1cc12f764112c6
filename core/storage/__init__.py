"""The tables beside the checkpoints."""
