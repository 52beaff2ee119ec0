"""Reads a signed evidence file: its record, the site's receipt for that, and any receipts that a player added."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fairpage.core.errors import BadInput, InvalidCopy
from fairpage.core.fields import Fields, decode_json, listing, text
from fairpage.core.reader import parse_record
from fairpage.core.receipt import Receipt, read_receipt
from fairpage.core.record import MAX_RECEIPT, OwnCopy, Record
from fairpage.receipts.keys import VerifierKey
from fairpage.receipts.note import open_note
from fairpage.receipts.signing import record_sha256
from fairpage.text import decode_text
from fairpage.words.tables import message

MOST_RECEIPTS = 8
# A data block holds no "<". Its attributes come in this order also after a browser has saved the page again.
DATA_BLOCK = re.compile(r'<script type="application/json" id="(record|proof)">([^<]*)</script>')


@dataclass(frozen=True)
class Proof:
    """Nothing in it is checked yet, and `key` is only what the file says."""

    record: Record
    record_sha256: str
    key: str
    receipt: str
    kept: Sequence[str]

    @property
    def match_id(self) -> str:
        return self.record.match_id or ""

    @property
    def copies(self) -> list[OwnCopy]:
        return [OwnCopy(receipt=note) for note in (*self.kept, self.receipt)]

    def check_signature(self, keys: Sequence[VerifierKey]) -> Receipt:
        """Anyone could put an invented record beside a real receipt, so the record needs its own signature."""
        signed = read_receipt(open_note(self.receipt, keys)[0])
        if signed.record_sha256 != self.record_sha256:
            raise InvalidCopy(message("receipts.file.edited"))
        return signed


def read_proof(data: str | bytes) -> Proof | None:
    """None for a file of another kind, or an evidence file that is not signed."""
    page = data if isinstance(data, str) else decode_text(data)
    blocks = DATA_BLOCK.findall(page) if page.lstrip("\ufeff \r\n").startswith("<") else []
    names = sorted(name for name, _ in blocks)
    if "proof" not in names:
        return None
    try:
        # With two records, a browser could show one while this checks the other.
        if names == ["proof", "record"]:
            given, note = Fields(decode_json(dict(blocks)["proof"])), text(MAX_RECEIPT)
            kept = filter(None, given.get("kept", listing(MOST_RECEIPTS, note)) or ())
            key, receipt = given.get("key", note) or "", given.get("receipt", note) or ""
            record = decode_json(dict(blocks)["record"])
            return Proof(parse_record(record), record_sha256(record), key, receipt, [*kept])
    except BadInput:
        pass
    raise InvalidCopy(message("receipts.file.edited"))
