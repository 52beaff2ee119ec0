"""Compares a record with what the player kept. Either could be wrong, so no finding here accuses anyone."""

from collections.abc import Iterator

from fairpage.core.findings import Finding, found
from fairpage.core.record import OwnCopy, OwnRoll, Record, Roll, same_pair
from fairpage.core.seeds import seeds_by_seat


def compare_own(record: Record, own: OwnCopy, seed_erased: bool = False) -> tuple[list[Finding], int]:
    """The findings, and how many rolls were compared. `seed_erased` says that the record has lost a player's seed."""
    findings = [*_commitment(record, own), *_terms(record, own), *_seed(record, own, seed_erased)]
    for compared, (kept, roll) in enumerate(zip(own.rolls, record.rolls, strict=False), 1):
        if difference := _difference(kept, roll, not record.games_assumed):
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


def _seed(record: Record, own: OwnCopy, seed_erased: bool) -> Iterator[Finding]:
    kept, used = own.client_seed, record.client_seed or ""
    if not kept or not record.ended:
        return
    if not record.player_seeds:
        if kept not in used:
            yield found("own-seed-unseen")
        elif kept != used and not (used.count(":") == 1 and kept in used.split(":")):
            yield found("own-seed-mixed")
        return
    by_seat = seeds_by_seat(record)
    seeds = [seed for seed in (by_seat[own.seat - 1 : own.seat] if own.seat else by_seat) if seed]
    if kept in seeds or (not own.seat and kept == ":".join(seeds)):
        return
    if seed_erased and own.seat in (None, record.seedless_seat):
        yield found("own-seed-unseen")
    elif own.seat:
        yield found("own-seed.seat", seat=own.seat, kept=kept, recorded=seeds)
    else:
        yield found("own-seed", kept=kept, recorded=seeds)


def _difference(kept: OwnRoll, roll: Roll, has_games: bool) -> Finding | None:
    if not same_pair(kept.dice, roll.dice):
        return found("own-rolls.dice", roll.n, kept=list(kept.dice), recorded=list(roll.dice))
    if has_games and kept.game not in (None, roll.game):
        return found("own-rolls.game", roll.n, kept=kept.game, recorded=roll.game)
    if kept.seat and roll.seat and kept.seat != roll.seat:
        return found("own-rolls.seat", roll.n, kept=kept.seat, recorded=roll.seat)
    return None
