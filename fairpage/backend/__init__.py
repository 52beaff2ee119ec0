"""The only outbound HTTP: `transport` makes a bounded call, `client` turns its answer into a record."""
