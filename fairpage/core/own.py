"""Compares a record with what the player kept. Either could be wrong, so no message here accuses anyone."""

from collections.abc import Iterator

from fairpage.core.findings import Finding
from fairpage.core.record import OwnCopy, OwnRoll, Record, Roll, same_pair, written


def compare_own(record: Record, own: OwnCopy) -> tuple[list[Finding], int]:
    """The findings, and how many rolls were compared."""
    findings = [*_commitment(record, own), *_terms(record, own), *_seed(record, own)]
    for compared, (kept, roll) in enumerate(zip(own.rolls, record.rolls, strict=False), 1):
        if difference := _difference(kept, roll):
            return [*findings, Finding("own-rolls", f"Roll {roll.n} {difference}.", roll.n)], compared
    if record.ended and len(own.rolls) > len(record.rolls):
        message = f"Your copy has {len(own.rolls)} rolls, and the record only {len(record.rolls)}."
        findings.append(Finding("own-rolls", message, record.next_n))
    return findings, min(len(own.rolls), len(record.rolls))


def _commitment(record: Record, own: OwnCopy) -> Iterator[Finding]:
    if own.commitment and own.commitment != record.commitment:
        what = "has another one" if record.commitment else "has none"
        yield Finding("own-commitment", f"Your copy has a commitment, and the record {what}.")


def _terms(record: Record, own: OwnCopy) -> Iterator[Finding]:
    terms = record.terms
    differing = [
        name for name, kept in own.terms.items() if (record.ended or name in terms) and terms.get(name) != kept
    ]
    if differing:
        yield Finding("own-terms", f"Your copy and the record differ in {' and '.join(differing)}.")


def _seed(record: Record, own: OwnCopy) -> Iterator[Finding]:
    if not own.client_seed or not record.ended:
        return
    if seeds := record.player_seeds:
        if own.client_seed not in (*seeds, ":".join(seeds)):
            yield Finding("own-seed", "The seed in your copy is not one of the players' seeds in the record.")
    elif own.client_seed not in (record.client_seed or ""):
        message = "Your seed cannot be seen in the record. The site may have combined the seeds by another method."
        yield Finding("own-seed-unseen", message)


def _difference(kept: OwnRoll, roll: Roll) -> str | None:
    if not same_pair(kept.dice, roll.dice):
        return f"is {written(kept.dice)} in your copy and {written(roll.dice)} in the record"
    if kept.game is not None and kept.game != roll.game:
        return f"belongs to game {kept.game} in your copy and to game {roll.game} in the record"
    if kept.seat and roll.seat and kept.seat != roll.seat:
        return f"went to seat {kept.seat} in your copy and to seat {roll.seat} in the record"
    return None
