"""Turns a file into text, and typed text into the characters that a reader expects."""

import json
import unicodedata


def decode_text(data: bytes, errors: str = "replace") -> str:
    """By the same rule that json.loads applies to records."""
    return data.decode(json.detect_encoding(data), errors=errors)


def without_invisible(text: str) -> str:
    """Without the zero-width spaces, soft hyphens and marks of direction that come along when text is copied."""
    return text.translate({ord(letter): None for letter in set(text) if unicodedata.category(letter) == "Cf"})


def normalized(text: str) -> str:
    """With the digits of any script as 0 to 9, full-width forms as ordinary ones, and nothing invisible."""
    return without_invisible(text).translate({ord(letter): _ordinary(letter) for letter in set(text)})


def _ordinary(letter: str) -> str:
    # Letter by letter: on a whole text, normalising can take quadratic time and make it 18 times as long.
    form = str(int(letter)) if letter.isdecimal() else unicodedata.normalize("NFKC", letter)
    return form if len(form) == 1 else letter
