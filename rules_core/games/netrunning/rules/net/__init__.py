"""The Net and the Menu's commands."""
