"""The run tracker: its actions, its map and its view."""
