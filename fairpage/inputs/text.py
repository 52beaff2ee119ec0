"""Turns a file into text."""

import json


def decode_text(data: bytes) -> str:
    """By the same rule that json.loads applies to records."""
    return data.decode(json.detect_encoding(data), errors="replace")
