"""What each directive puts on a page."""
