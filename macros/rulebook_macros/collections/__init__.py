"""Turns a data file into entries, their pages and their table."""
