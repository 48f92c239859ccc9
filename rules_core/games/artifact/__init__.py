"""The Artifact, as the designer's draft of a 4th edition would have it."""

from rules_core import Book

book = Book("The Artifact")
