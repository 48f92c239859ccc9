"""Programs: how they are designed and carried, and what a hit does."""
