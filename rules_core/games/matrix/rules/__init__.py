"""The rules, as values and pure functions."""
