"""What the players know of a run."""
