"""The scene tracker: its view, and the actions that the view offers."""
