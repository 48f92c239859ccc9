"""Reads entries that were written as Markdown, for people and not for a program."""
