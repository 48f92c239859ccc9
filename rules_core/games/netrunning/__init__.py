"""Netrunning: the CyberMyth fan conversion of Cyberpunk 2020's Net to Dangerous Journeys: Mythus."""

from rules_core import Book

book = Book("Netrunning")
