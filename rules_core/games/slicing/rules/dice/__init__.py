"""Pools, rolls and their odds."""
