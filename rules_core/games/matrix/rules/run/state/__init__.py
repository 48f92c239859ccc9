"""What a run holds. All of it is saved."""
