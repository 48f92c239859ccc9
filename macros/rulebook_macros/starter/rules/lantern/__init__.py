from rules_core import Book

book = Book("Lantern Deep")
