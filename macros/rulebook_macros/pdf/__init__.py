"""Typesets a site as a book. Typst sets the type, and `pagination` decides what goes on each page."""
