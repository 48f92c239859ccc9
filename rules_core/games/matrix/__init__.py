"""Gurth's Matrix Rules v3.0, which put Shadowrun's second-edition decking on a grid."""

from rules_core import Book

book = Book("Matrix")
