"""Tools for social exchanges and relationships."""
