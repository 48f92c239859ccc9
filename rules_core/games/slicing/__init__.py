"""Slicing computers in Fantasy Flight's Star Wars roleplaying games."""

from rules_core import Book

book = Book("Slicing")
