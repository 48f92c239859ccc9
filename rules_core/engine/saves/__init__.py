"""Sheets and scenes as they are stored, exported and linked to."""
