"""What each `rulebook` command does."""
