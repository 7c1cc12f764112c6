"""Calls to a model, and the runtime that serves one on this machine."""
