"""Adds our files to a built site: the bundle, the offline list and the search index."""
