"""One blueprint to a file."""
