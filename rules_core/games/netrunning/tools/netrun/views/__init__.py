"""What the tracker shows."""
