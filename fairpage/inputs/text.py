"""Turns a file into text, and typed text into the characters that a reader expects."""

import json
import re
import unicodedata

OTHER_DIGIT = re.compile(r"(?![0-9])\d")


def decode_text(data: bytes) -> str:
    """By the same rule that json.loads applies to records."""
    return data.decode(json.detect_encoding(data), errors="replace")


def without_invisible(text: str) -> str:
    """Without the zero-width spaces, soft hyphens and marks of direction that come along when text is copied."""
    return text.translate({ord(letter): None for letter in set(text) if unicodedata.category(letter) == "Cf"})


def plain(text: str) -> str:
    """With the digits of any script as 0 to 9, full-width forms as ordinary ones, and nothing invisible."""
    ordinary = unicodedata.normalize("NFKC", without_invisible(text))
    return ordinary.translate({ord(digit): str(int(digit)) for digit in set(OTHER_DIGIT.findall(ordinary))})
