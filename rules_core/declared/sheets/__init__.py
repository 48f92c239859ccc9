"""Declared sheets: their records, their actions and their look."""
