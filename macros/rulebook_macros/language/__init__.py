"""The framework's own words in other languages."""
