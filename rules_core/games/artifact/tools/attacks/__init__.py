"""Tools for attacks."""
