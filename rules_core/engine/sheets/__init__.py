"""Keeps the members of a scene and their sheets in step."""
