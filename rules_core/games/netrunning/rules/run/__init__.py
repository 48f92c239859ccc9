"""The state of a netrun."""
