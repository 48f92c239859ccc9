"""Tables that a rule looks things up in: bands, CSV files and collections."""
