"""The demo's seeds, which follow from labels."""

import hashlib


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def demo_seed(label: str) -> str:
    return sha256(f"fairpage demo: {label}")
