"""A small book that uses every part of the API, so that the framework's tests lean on no game."""

from rules_core import Book

book = Book("Cliff")
