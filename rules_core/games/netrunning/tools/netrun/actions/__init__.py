"""What the tracker's buttons do."""
