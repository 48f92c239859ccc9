"""The run from a player's seat."""
