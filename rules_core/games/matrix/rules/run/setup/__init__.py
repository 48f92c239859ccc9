"""Preparing a system."""
