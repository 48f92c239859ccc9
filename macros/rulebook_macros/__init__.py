"""Builds a site around the rules: the Markdown extension, the bundler, the MkDocs plugin and the command line."""
