"""Calculators, tables, sheets and the tracker: the rules, turned into blocks."""
