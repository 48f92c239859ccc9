"""Finds the dice in a sentence, and what the words round them mean."""
