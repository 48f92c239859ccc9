"""What every tool that rolls a pool shares."""
