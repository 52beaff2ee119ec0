"""What happens to every response: headers, caching and compression."""
