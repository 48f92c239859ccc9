"""The encounter tracker: its view and its actions."""
