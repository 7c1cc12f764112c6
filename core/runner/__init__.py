"""Locks, background work and recovery."""
