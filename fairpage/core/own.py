"""Compares a record with what the player kept. Either could be wrong, so no finding here accuses anyone."""

from collections.abc import Iterator

from fairpage.core.findings import Finding, found
from fairpage.core.record import OwnCopy, OwnRoll, Record, Roll, same_pair


def compare_own(record: Record, own: OwnCopy) -> tuple[list[Finding], int]:
    """The findings, and how many rolls were compared."""
    findings = [*_commitment(record, own), *_terms(record, own), *_seed(record, own)]
    for compared, (kept, roll) in enumerate(zip(own.rolls, record.rolls, strict=False), 1):
        if difference := _difference(kept, roll):
            return [*findings, difference], compared
    if record.ended and len(own.rolls) > len(record.rolls):
        findings.append(found("own-rolls.more", record.next_n, kept=len(own.rolls), recorded=len(record.rolls)))
    return findings, min(len(own.rolls), len(record.rolls))


def _commitment(record: Record, own: OwnCopy) -> Iterator[Finding]:
    if own.commitment and own.commitment != record.commitment:
        name = "own-commitment" if record.commitment else "own-commitment.none"
        yield found(name, kept=own.commitment, recorded=record.commitment)


def _terms(record: Record, own: OwnCopy) -> Iterator[Finding]:
    terms = record.terms
    names = [name for name, kept in own.terms.items() if (record.ended or name in terms) and terms.get(name) != kept]
    if names:
        yield found("own-terms", terms=names, kept=[*map(own.terms.get, names)], recorded=[*map(terms.get, names)])


def _seed(record: Record, own: OwnCopy) -> Iterator[Finding]:
    if not own.client_seed or not record.ended:
        return
    if seeds := record.player_seeds:
        if own.client_seed not in (*seeds, ":".join(seeds)):
            yield found("own-seed", kept=own.client_seed, recorded=seeds)
    elif own.client_seed not in (record.client_seed or ""):
        yield found("own-seed-unseen")


def _difference(kept: OwnRoll, roll: Roll) -> Finding | None:
    if not same_pair(kept.dice, roll.dice):
        return found("own-rolls.dice", roll.n, kept=list(kept.dice), recorded=list(roll.dice))
    if kept.game is not None and kept.game != roll.game:
        return found("own-rolls.game", roll.n, kept=kept.game, recorded=roll.game)
    if kept.seat and roll.seat and kept.seat != roll.seat:
        return found("own-rolls.seat", roll.n, kept=kept.seat, recorded=roll.seat)
    return None
