"""Stet without its screens. Programs start from `workspace.Workspace`."""
