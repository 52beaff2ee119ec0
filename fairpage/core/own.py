"""Compares a record with what the player kept. Either could be wrong, so no finding here accuses anyone."""

from collections.abc import Iterator

from fairpage.core.findings import Finding, found
from fairpage.core.record import OwnCopy, OwnRoll, Record, Roll, same_pair
from fairpage.core.seeds import seeds_by_seat


def compare_own(record: Record, own: OwnCopy, seed_erased: bool = False) -> tuple[list[Finding], int]:
    """The findings, and how many rolls were compared. `seed_erased` says that the record has lost a player's seed."""
    findings = [*_commitment(record, own), *_terms(record, own), *_seeds(record, own, seed_erased)]
    findings += _seen_roll(record, own)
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


def _seeds(record: Record, own: OwnCopy, seed_erased: bool) -> Iterator[Finding]:
    if replaced := _listed_seeds(record, own):
        yield replaced
    else:
        for copy in (own, *(OwnCopy(client_seed=seed) for seed in own.listed_seeds)):
            yield from _seed(record, copy, seed_erased)
    if own.seed_used == 0:
        yield found("own-seed-unused")


def _listed_seeds(record: Record, own: OwnCopy) -> Finding | None:
    """The seeds as the site listed them earlier. One that is no longer listed may have been erased with its account."""
    for seat, (kept, player) in enumerate(zip(own.listed_seeds, record.players, strict=False), 1):
        if kept and player.client_seed and kept != player.client_seed:
            return found("own-seed.seat", seat=seat, kept=kept, recorded=[player.client_seed])
    # Before the first roll the client seed may still grow, and such a record may be older than the copy.
    used = record.client_seed if (record.ended or record.rolls) and not record.client_seed_assumed else None
    if own.dealt_seed and used not in (None, own.dealt_seed):
        return found("own-seed.dealt", kept=own.dealt_seed, recorded=[used])
    return None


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


def _seen_roll(record: Record, own: OwnCopy) -> Iterator[Finding]:
    if not (seen := own.seen_roll):
        return
    if roll := next((roll for roll in record.rolls if roll.n == seen.n), None):
        kept = OwnRoll(seen.dice or roll.dice, seen.game, seen.seat)
        yield from filter(None, [_difference(kept, roll, not record.games_assumed)])
    elif record.ended:
        yield found("own-rolls.absent", seen.n)


def _difference(kept: OwnRoll, roll: Roll, has_games: bool) -> Finding | None:
    if not same_pair(kept.dice, roll.dice):
        return found("own-rolls.dice", roll.n, kept=list(kept.dice), recorded=list(roll.dice))
    if has_games and kept.game not in (None, roll.game):
        return found("own-rolls.game", roll.n, kept=kept.game, recorded=roll.game)
    if kept.seat and roll.seat and kept.seat != roll.seat:
        return found("own-rolls.seat", roll.n, kept=kept.seat, recorded=roll.seat)
    return None
