"""The dispute desk: the matches that a message is about, and what support should do."""
