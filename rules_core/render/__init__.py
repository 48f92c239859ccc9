"""The only renderer: blocks and forms to escaped HTML, or to plain text."""
