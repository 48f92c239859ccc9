"""Running utilities: the tests, and their modifiers."""
