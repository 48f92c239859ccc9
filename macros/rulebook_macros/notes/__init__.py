"""Reads a folder that was written for something else, such as an Obsidian vault, and never changes it."""
