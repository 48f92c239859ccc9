"""What the reader sees: calculators, tables, the sheet and the tracker."""
