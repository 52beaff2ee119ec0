"""Checks that the client seed is made of the players' seeds, and notes who had no say in it, or the last."""

from collections.abc import Iterator

from fairpage.core.findings import Finding, found
from fairpage.core.record import Record


def check_client_seed(record: Record) -> Iterator[Finding]:
    # Until the first roll, a seed may still be on its way.
    if (record.ended or record.rolls) and not seeds_join(record):
        yield found("client-seed-mismatch")
    if record.server_seed is None:
        return
    if not record.client_seed:
        yield found("no-client-seed")
    if record.seedless_seat and record.seedless_seat not in record.bots:
        yield found("seed-missing", seat=record.seedless_seat)
    if any(seed for seat, seed in enumerate(seeds_by_seat(record), 1) if seat in record.bots):
        yield found("bot-seed")


def seeds_join(record: Record) -> bool:
    seeds = record.player_seeds
    return not seeds or record.client_seed == ":".join(seeds) or _stand_in(record) is not None


def seeds_by_seat(record: Record) -> list[str | None]:
    return [player.client_seed or _stand_in(record) for player in record.players]


def _stand_in(record: Record) -> str | None:
    """The text in the place of a seat that lists no seed: an empty seed, or one that was erased with its account."""
    if record.seedless_seat is None:
        return None
    used, (listed,) = record.client_seed or "", record.player_seeds
    rest = used.removesuffix(f":{listed}") if record.seedless_seat == 1 else used.removeprefix(f"{listed}:")
    return None if rest == used else rest
