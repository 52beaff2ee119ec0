"""The ledger's storage: its tables, and what it holds about each match."""
