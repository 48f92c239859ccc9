"""Tools for attributes, skills and checks."""
