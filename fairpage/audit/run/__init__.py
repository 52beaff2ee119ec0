"""A run of the audit: lists the backend's matches, judges them and writes the ledger."""
