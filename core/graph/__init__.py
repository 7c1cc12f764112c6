"""The reflection graph, and history as its checkpoints tell it."""
