"""The netrunner's sheet and the fortress's."""
