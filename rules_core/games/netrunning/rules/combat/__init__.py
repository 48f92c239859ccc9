"""Turns and attacks in a run."""
