"""Turns what an author wrote into HTML: directives, and the dice, tables and terms of the text."""
