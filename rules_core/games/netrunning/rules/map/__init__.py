"""The map: sight, movement, and drawing a fortress."""
