"""Demo matches and the backend that serves them."""
