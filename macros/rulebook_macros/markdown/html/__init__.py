"""A page's finished HTML, as a tree and as runs of text."""
