"""Runs tools: fills forms, applies rulings, and keeps saves, undo and share links."""
