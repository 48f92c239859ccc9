"""Reads what an author wrote: files, front matter and directives, and what is to stay private."""
