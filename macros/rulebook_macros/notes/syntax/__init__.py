"""CommonMark, with the additions of Obsidian, Homebrewery, Jekyll and mdBook, read into markdown-it's tokens."""
