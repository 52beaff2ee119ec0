"""Reads an evidence file: its record, the site's receipt for that, and the receipts and copies that a player added."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from fairpage.core.errors import BadInput, InvalidCopy
from fairpage.core.fields import Fields, decode_json, listing, text
from fairpage.core.fragment import SUFFIXES, read_fragment
from fairpage.core.reader import parse_record
from fairpage.core.receipt import Receipt, read_receipt, refuse_receipt
from fairpage.core.record import MAX_BYTES, MAX_RECEIPT, OwnCopy, Record
from fairpage.receipts.keys import VerifierKey
from fairpage.receipts.note import open_note
from fairpage.receipts.signing import record_sha256
from fairpage.text import decode_text
from fairpage.words.tables import message

MOST_RECEIPTS = 8
# A data block holds no "<". Its attributes come in this order also after a browser has saved the page again.
DATA_BLOCK = re.compile(r'<script type="application/json" id="(record|proof|copy)">([^<]*)</script>')


@dataclass(frozen=True)
class SavedFile:
    """An evidence file as it was read. No signature in it is checked yet, and `key` is only what the file says."""

    blocks: str  # all that was read, and nothing else of the file
    record: Record
    record_sha256: str
    copy: str  # own copies without receipts, written as in a link's fragment
    key: str
    receipt: str | None  # None if the file is not signed
    kept: Sequence[str]

    @property
    def match_id(self) -> str:
        return self.record.match_id or ""

    @property
    def notes(self) -> list[str]:
        return [*self.kept, self.receipt] if self.receipt else []

    @property
    def copies(self) -> list[OwnCopy]:
        return [*read_fragment(self.copy), *(OwnCopy(receipt=note) for note in self.notes)]

    @property
    def fragment(self) -> str:
        """The fragment of a link which carries the same copies and receipts."""
        free = [f"receipt{suffix}" for suffix in SUFFIXES]  # `copy` has no receipt under any number
        return "&".join(filter(None, [self.copy, urlencode(list(zip(free, self.notes, strict=False)))]))

    def check_signature(self, keys: Sequence[VerifierKey]) -> Receipt:
        return check_signs(self.receipt or "", self.record_sha256, keys)


def check_signs(note: str, record_sha256: str, keys: Sequence[VerifierKey]) -> Receipt:
    """Raises InvalidCopy unless the site signed this very record. Anyone could put another beside a real receipt."""
    signed = read_receipt(open_note(note, keys))
    if signed.record_sha256 != record_sha256:
        raise InvalidCopy(message("receipts.file.edited"))
    return signed


def read_saved_file(data: str | bytes) -> SavedFile | None:
    """Reads an evidence file. Gives None for another kind of file, or one that holds nothing but its record."""
    page = data if isinstance(data, str) else decode_text(data)
    found = list(DATA_BLOCK.finditer(page)) if page.lstrip("\ufeff \r\n").startswith("<") else []
    blocks = {block[1]: block[2] for block in found}
    if blocks.keys() <= {"record"}:
        return None
    # With two records, a browser could show one while this checks the other.
    if len(blocks) < len(found) or "record" not in blocks:
        raise InvalidCopy(message("receipts.file.edited"))
    try:
        record, proof = decode_json(blocks["record"]), Fields(decode_json(blocks.get("proof", "{}")))
        note = text(MAX_RECEIPT)
        saved = SavedFile(
            blocks="".join(block[0] for block in found),
            record=parse_record(record),
            record_sha256=record_sha256(record),
            copy=Fields({"copy": decode_json(blocks.get("copy", "null"))}).get("copy", text(MAX_BYTES)) or "",
            key=proof.get("key", note) or "",
            receipt=proof.get("receipt", note),
            kept=[*filter(None, proof.get("kept", listing(MOST_RECEIPTS, note)) or ())],
        )
    except BadInput:
        raise InvalidCopy(message("receipts.file.edited")) from None
    if "proof" in blocks and not saved.receipt:
        raise refuse_receipt("receipt-unreadable")
    if any(own.receipt for own in read_fragment(saved.copy)):  # a receipt counts only beside a signed record
        raise refuse_receipt("receipt-no-key")
    return saved
