"""What a rule shows: headlines, tables, boards and buttons."""
