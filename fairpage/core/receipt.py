"""Holds a record against a receipt that the site signed earlier. The signature is checked before this, in receipts/."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fairpage.core import fields
from fairpage.core.errors import BadInput, InvalidCopy, refusal
from fairpage.core.fields import Fields, decode_json, listing, seed, text, whole
from fairpage.core.findings import Finding, found
from fairpage.core.messages import Json
from fairpage.core.reader import TERM_RULES, noted_chain
from fairpage.core.record import MAX_CLIENT_SEED, MAX_NAME, MAX_ROLLS, NotedChain, Record, without_absent

HEADING = "fairpage receipt v1\n"
ROLLS_TO_CONFIRM_SEED = 8  # half of fewer rolls could fit a wrong client seed by chance


@dataclass(frozen=True)
class Receipt:
    terms: Json
    commitment: str | None
    status: str | None
    seeds: Sequence[str | None]
    client_seed: str | None
    roll_count: int
    record_sha256: str | None
    time: str | None
    chains: Sequence[NotedChain] = ()


def refuse_receipt(reason: str) -> InvalidCopy:
    return InvalidCopy(refusal("in-own-copy", cause=refusal(reason)))


def read_receipt(signed_text: str) -> Receipt:
    if not signed_text.startswith(HEADING):
        raise refuse_receipt("receipt-unreadable")
    try:
        given = Fields(decode_json(signed_text.removeprefix(HEADING)))
        return Receipt(
            terms=without_absent({name: given.get(name, rule) for name, rule in TERM_RULES.items()}),
            commitment=given.get("commitment", fields.commitment),
            status=given.get("status", fields.status),
            seeds=given.get("seeds", listing(2, lambda value: None if value is None else seed(value))) or (),
            client_seed=given.get("clientSeed", text(MAX_CLIENT_SEED, empty_is_absent=True)),
            roll_count=given.get("rollCount", whole) or 0,
            record_sha256=given.get("recordSha256", fields.commitment),
            time=given.get("time", text(MAX_NAME)),
            chains=given.get("chains", listing(MAX_ROLLS, noted_chain)) or (),
        )
    except BadInput:
        raise refuse_receipt("receipt-unreadable") from None


def compare_receipt(record: Record, receipt: Receipt, computed: str | None, codes: set[str]) -> Iterator[Finding]:
    """Only two statements can contradict each other, so whatever either side leaves out is passed over.

    `computed` is the revealed seed's commitment, and `codes` are the record's own findings.
    """
    if record.match_id is None or receipt.terms.get("matchId") != record.match_id:
        raise refuse_receipt("receipt-other-match")
    commitment = record.commitment or computed
    if _both_differ(receipt.commitment, commitment):
        yield found("receipt-contradicted.commitment", kept=receipt.commitment, recorded=commitment)
    terms = record.terms
    if names := [name for name, kept in receipt.terms.items() if _both_differ(kept, terms.get(name))]:
        kept, recorded = ([side[name] for name in names] for side in (receipt.terms, terms))
        yield found("receipt-contradicted.terms", terms=names, kept=kept, recorded=recorded)
    # A live record without rolls may come from a cache, and be older than the receipt.
    if receipt.roll_count and (record.ended or record.rolls):
        yield from _seeds(record, receipt, codes)
    yield from record.rules.compare_signed(record, receipt.chains)


def _seeds(record: Record, receipt: Receipt, codes: set[str]) -> Iterator[Finding]:
    kept, recorded = list(receipt.seeds), [player.client_seed for player in record.players]
    borne_out = record.server_seed and len(record.rolls) >= ROLLS_TO_CONFIRM_SEED and "client-seed-unknown" not in codes
    used = record.client_seed if borne_out or not record.client_seed_assumed else None
    # A seed that one side lacks may have been erased or restored. What was used shows in the client seed.
    if any(map(_both_differ, kept, recorded)):
        yield found("receipt-contradicted.seeds", kept=kept, recorded=recorded)
    elif _both_differ(receipt.client_seed, used):
        yield found("receipt-contradicted.seeds", kept=[receipt.client_seed], recorded=[used])


def _both_differ(kept: object, recorded: object) -> bool:
    return kept is not None and recorded is not None and kept != recorded
