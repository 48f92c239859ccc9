"""One tool on a page, and what it remembers between requests."""
