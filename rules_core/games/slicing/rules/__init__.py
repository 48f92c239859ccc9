"""The rules, as functions from values to values."""
