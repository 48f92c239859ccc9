"""The calculators and tables, by chapter."""
