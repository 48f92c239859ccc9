"""Reads a rules file, and gathers what its formulas name, into the JSON that the core makes a book of."""
