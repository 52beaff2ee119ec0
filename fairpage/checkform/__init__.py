"""The check form: typed values, pasted records, and hints at slips."""
