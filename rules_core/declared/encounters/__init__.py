"""Declared encounters: who fights, what befalls them, and what each seat sees."""
