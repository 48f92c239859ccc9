"""The rules as the tracker applies them to a whole run."""
