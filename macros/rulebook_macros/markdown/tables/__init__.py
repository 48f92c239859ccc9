"""Finds the random tables of a page, and compiles what the page needs to roll them."""
