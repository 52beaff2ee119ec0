"""What is read from the ledger: the public figures, and the operator's alarms and metrics."""
