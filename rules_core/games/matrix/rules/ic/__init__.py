"""Intrusion countermeasures."""
