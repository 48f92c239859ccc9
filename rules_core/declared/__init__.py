"""Fills a book from a rules file. The build has read its YAML, so all that comes here is JSON."""
