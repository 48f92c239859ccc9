"""Data fortresses: their hardware and their layout."""
