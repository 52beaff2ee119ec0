"""The demo's seeds, which follow from labels."""

from fairpage.core.schemes.chains import hashed


def demo_seed(label: str) -> str:
    return hashed(f"fairpage demo: {label}")
