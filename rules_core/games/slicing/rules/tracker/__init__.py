"""A slicing encounter: its saved state, and the moves that change it."""
