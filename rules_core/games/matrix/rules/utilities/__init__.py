"""What each utility costs, and what it makes of its successes."""
