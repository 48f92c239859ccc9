"""The decker-and-deck sheet."""
