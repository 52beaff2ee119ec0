"""What a site signs, and with which keys."""

import hashlib
import json
from dataclasses import dataclass
from datetime import UTC, datetime

from fairpage.core.messages import Json
from fairpage.core.receipt import HEADING
from fairpage.core.record import Record
from fairpage.receipts.keys import SigningKey, VerifierKey
from fairpage.receipts.note import sign_note

# Its seed is right here, so its signature shows nothing. The settings refuse it.
DEMO_KEY = SigningKey.from_seed("fairpage-demo-key-anyone-can-sign", hashlib.sha256(b"fairpage demo: key").digest())


@dataclass(frozen=True)
class Signer:
    key: SigningKey | None = None
    retired: tuple[VerifierKey, ...] = ()

    @property
    def keys(self) -> tuple[VerifierKey, ...]:
        """Those whose signature is the site's word, the current one first."""
        return tuple(dict.fromkeys([self.key.verifier, *self.retired] if self.key else self.retired))

    def receipt(self, record: Record) -> str | None:
        return sign_note(receipt_text(record, datetime.now(UTC)), self.key) if self.key else None

    def proof(self, receipt: str | None) -> Json | None:
        """What an evidence file holds beside the record that `receipt` is for. receipts/evidence_file.py reads it."""
        keys = [str(key) for key in self.keys]
        return {"key": keys[0], "keys": keys, "receipt": receipt, "kept": []} if receipt else None


def record_sha256(record: Json) -> str:
    """The hash of the bytes that /fair/record sends for it."""
    return hashlib.sha256(json.dumps(record, separators=(",", ":")).encode()).hexdigest()


def receipt_text(record: Record, time: datetime) -> str:
    # Where a seat has no seed, a backend may say only at the end what stood in its place.
    only_joined = record.client_seed == ":".join(record.player_seeds)
    unsure = record.client_seed_assumed or (record.bots and record.seedless_seat and only_joined)
    chains = [chain.to_json() for chain in record.rules.signed_chains(record)]
    statement = {
        **record.terms,
        "commitment": record.commitment,
        "status": record.status,
        "seeds": [player.client_seed for player in record.players],
        "clientSeed": None if unsure else record.client_seed or None,
        **({"chains": chains} if chains else {}),
        "rollCount": len(record.rolls),
        "recordSha256": record_sha256(record.to_json()),
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ"),
    }
    return f"{HEADING}{json.dumps(statement, separators=(',', ':'))}\n"
