"""Signed receipts: the keys, the signed-note format, and what the site signs."""
