"""The audit ledger, the job that fills it, and the figures read from it."""
