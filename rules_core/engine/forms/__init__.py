"""Fills forms, and runs the actions that they belong to."""
