"""Finds the mistakes in a book: all that `rulebook check` does."""
