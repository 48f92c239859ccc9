"""Inputs that several tools share."""
