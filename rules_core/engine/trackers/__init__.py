"""Runs a tracker or a sheet for the game master."""
