"""A scene in play: its saved state, and the moves that change it."""
