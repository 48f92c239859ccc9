"""Whole widgets: a calculator, a tracker or a sheet, and a player's seat."""
