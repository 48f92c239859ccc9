"""The records that readers keep between runs."""
