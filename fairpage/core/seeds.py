"""Reads a record's server seed and client seed, and checks that the client seed is made of the players' seeds."""

from collections.abc import Iterator
from dataclasses import replace

from fairpage.core.fields import Fields, refuse, seed, text
from fairpage.core.findings import Finding, found
from fairpage.core.record import MAX_CLIENT_SEED, Record


def read_seeds(record: Record, given: Fields) -> Record:
    joined = ":".join(record.player_seeds) or None
    stated = given.get("clientSeed", text(MAX_CLIENT_SEED))
    # A live seed is not even read, so nothing further on can leak it.
    server_seed = None if record.seed_is_secret else given.get("serverSeed", seed)
    if server_seed is not None and stated is None and joined is None:
        raise refuse("missing", "clientSeed")
    assumed = stated is None or (stated == joined and given.is_true("clientSeedAssumed"))
    return replace(
        record,
        server_seed=server_seed,
        client_seed=joined if stated is None else stated,
        # A bot's seat counts too: the bot may have taken over from a person whose seed was erased.
        client_seed_assumed=assumed and record.seedless_seat is not None,
    )


def check_client_seed(record: Record) -> Iterator[Finding]:
    """Fails a client seed that is not the players' seeds, and notes who had no say in it, or the last."""
    # Until the first roll, a seed may still be on its way.
    if (record.ended or record.rolls) and not seeds_join(record):
        yield found("client-seed-mismatch")
    if record.server_seed is None:
        return
    if not record.client_seed:
        yield found("no-client-seed")
    if record.seedless_seat and record.seedless_seat not in record.bots:
        yield found("seed-missing", seat=record.seedless_seat)
    if any(used for seat, used in enumerate(seeds_by_seat(record), 1) if seat in record.bots):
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
