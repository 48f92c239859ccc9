"""Calculators, tables, the decker sheet and the run tracker."""
