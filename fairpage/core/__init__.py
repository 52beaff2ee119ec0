"""All that a verdict rests on, and nothing else. It imports only the standard library."""
