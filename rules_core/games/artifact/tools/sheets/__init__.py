"""The character sheet and the vehicle sheet, and the rolls that they make."""
