"""Signed notes (https://c2sp.org/signed-note): a text, an empty line, and a line for each signature."""

import base64
import re
from collections.abc import Sequence

from fairpage.core.receipt import refuse_receipt
from fairpage.core.record import WHITE_SPACE
from fairpage.receipts.keys import SigningKey, VerifierKey

MOST_SIGNATURES = 100
FORBIDDEN = re.compile("[\x00-\x09\x0b-\x1f\ud800-\udfff]")
SIGNATURE_LINE = re.compile(r"— ([^\s+]+) ((?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)")


def sign_note(text: str, key: SigningKey) -> str:
    """Adds the key's signature to `text`, which ends with a newline."""
    signature = base64.b64encode(key.verifier.id + key.sign(text.encode())).decode()
    return f"{text}\n— {key.verifier.name} {signature}\n"


def open_note(note: str, keys: Sequence[VerifierKey]) -> str:
    """The text, if one of `keys` signed it. What an editor or a shell does to a text's ends and lines is undone."""
    note = "\n".join(line.rstrip(WHITE_SPACE) for line in re.split("\r\n?|\n", note.strip(WHITE_SPACE)))
    text, blank, rest = note.rpartition("\n\n")
    lines = [SIGNATURE_LINE.fullmatch(line) for line in rest.split("\n")]
    if not blank or FORBIDDEN.search(note) or len(lines) > MOST_SIGNATURES or not all(lines):
        raise refuse_receipt("receipt-unreadable")
    text += "\n"
    signatures = [(line[1], base64.b64decode(line[2])) for line in lines if line]
    known = [(key, data[4:]) for name, data in signatures for key in keys if (key.name, key.id) == (name, data[:4])]
    if not known:
        raise refuse_receipt("receipt-unknown-key" if keys else "receipt-no-key")
    if not all(key.verifies(signature, text.encode()) for key, signature in known):
        raise refuse_receipt("receipt-bad-signature")
    return text
