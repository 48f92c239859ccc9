"""The calculators, tables, sheets and tracker."""
