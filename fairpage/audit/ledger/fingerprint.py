"""Hashes of a record, by which a later reading shows what was altered and what was only removed."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from fairpage.core.messages import Json
from fairpage.core.record import Record, without_absent
from fairpage.core.schemes.chains import chains_of

# A match can be marked as ended a moment before its last rolls are written, and a replica can be that far behind.
LATE_ROLLS = 5
LOST_ROLLS = 2
NEED_GAMES = frozenset({"roll-sequence", "opening-rule"})
NEED_NUMBERS = NEED_GAMES | {"roll-mismatch"}


class ListedRolls(NamedTuple):
    """All the rolls that a record lists, with ties."""

    length: int
    dice: str
    seats: str | None


class UsedChain(NamedTuple):
    """A person's chain, and the roll numbers that it gave seeds for."""

    seat: int
    first: int
    last: int
    commitment: str


@dataclass(frozen=True)
class Fingerprint:
    """What was seen of a match. Each text is a hash. Version 1 of the ledger stored the first five fields."""

    count: int = 0  # of the outcomes: the mines, or the rolls without ties
    outcomes: str = ""
    seats: str | None = None
    seeds: str | None = None  # the revealed seed, with the client seed and nonce
    whole: bool = False  # the record was once revealed and complete
    listed: ListedRolls | None = None  # None only from version 1
    skips: bool = False  # roll numbers were left out
    games: bool = False  # it had more than one
    sketch: int | None = None  # the first roll number of a record that lacked its games or its earlier rolls
    client: str | None = None
    players: Sequence[str] = ()
    chains: Sequence[UsedChain] = ()
    terms: Sequence[int | None] = ()  # of a live mines round
    short_since: float | None = None  # when a record with too few rolls was first served
    latest: "Fingerprint | None" = None  # of the latest rewrite
    commitment: str | None = None  # only in `latest`

    def to_json(self) -> Json:
        return without_absent(
            vars(self) | {"chains": self.chains or None, "latest": self.latest and self.latest.to_json()}
        )


def upgrade(stored: Json) -> Fingerprint:
    """Reads a fingerprint of any version. A field that it lacks claims nothing."""
    listed, latest = stored.get("listed"), stored.get("latest")
    return replace(
        Fingerprint(**stored),
        listed=listed and ListedRolls(*listed),
        chains=tuple(UsedChain(*chain) for chain in stored.get("chains", ())),
        latest=latest and upgrade(latest),
    )


class Difference(NamedTuple):
    altered: bool = False
    removed: bool = False
    excused: frozenset[str] = frozenset()  # findings that the removal itself would cause
    shortened: bool = False  # more rolls are missing than a lag explains, and the record does not say so


def digest(value: object, length: int = 32) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:length]


def fingerprint(record: Record, earlier: Fingerprint) -> Fingerprint:
    """The record's hashes, with those of `earlier` for the parts that it lacks."""
    outcomes, listed = _outcomes(record), _listed(record)
    begun = bool(record.rolls or record.server_seed or record.seed_in_use)
    final = record.ended and record.has_seeds
    return Fingerprint(
        count=len(outcomes),
        outcomes=digest(outcomes),
        seats=_seats(record) or (earlier.seats if earlier.count == len(outcomes) else None),
        seeds=(None if record.client_seed_assumed else _seeds(record)) or earlier.seeds,
        whole=earlier.whole or bool(final and outcomes and len(record.rolls) >= (record.turn_count or 0)),
        listed=ListedRolls(len(listed), digest(listed, 12), _seats_of_non_doubles(record)),
        skips=_skips(record),
        games=earlier.games or len({roll.game for roll in record.rolls}) > 1,
        sketch=_start(record) if record.games_assumed or _start(record) > record.first_roll else None,
        client=(begun and _client(record)) or earlier.client,
        players=(begun and _players(record)) or earlier.players,
        chains=_chains(record),
        terms=_terms(record) if record.is_mines and record.seed_is_secret else earlier.terms,
        latest=earlier.latest,
        commitment=earlier.commitment,
    )


def compare(record: Record, earlier: Fingerprint) -> Difference:
    seeds = (_compare_chains if earlier.chains else _compare_seeds)(record, earlier)
    outcomes = _compare_outcomes(record, earlier)
    terms = zip(earlier.terms, _terms(record), strict=False)
    altered = seeds.altered or outcomes.altered or any(None not in pair and pair[0] != pair[1] for pair in terms)
    return outcomes._replace(altered=altered, removed=seeds.removed or outcomes.removed)


def is_behind(record: Record, earlier: Fingerprint) -> bool:
    """Whether the record shows less of the play than was seen before."""
    return (len(_outcomes(record)) < earlier.count and not _fills_in(record, earlier)) or _has_moved_on(record, earlier)


def _has_moved_on(record: Record, earlier: Fingerprint) -> bool:
    """Whether a live record has dropped its earlier rolls. Those are compared once it has ended."""
    return not record.ended and earlier.count > 0 and _start(record) > (earlier.sketch or record.first_roll)


def _fills_in(record: Record, earlier: Fingerprint) -> bool:
    """Whether it adds games or earlier rolls to a sketch, in which openings could not be told from turns."""
    if earlier.sketch is None or not earlier.listed or (record.games_assumed and _start(record) >= earlier.sketch):
        return False
    count, dice, seats = earlier.listed
    part = replace(record, rolls=tuple(roll for roll in record.rolls if roll.n >= earlier.sketch))
    return digest(_listed(part)[:count], 12) == dice and seats in (None, _seats_of_non_doubles(part, count))


def _compare_seeds(record: Record, earlier: Fingerprint) -> Difference:
    """How the seeds differ: a replaced one is an alteration, an erased one (a deleted account) only a removal."""
    before, now = set(earlier.players), set(_players(record))
    seeds, client = _seeds(record), _client(record)
    seeds_differ = bool(seeds) and earlier.seeds not in (None, seeds)
    lost_a_seed = _lacks_a_seed(record) and (earlier.client is not None or record.client_seed_assumed)
    return Difference(
        altered=bool(before - now and now - before)
        or (client is not None and earlier.client not in (None, client))
        or (seeds_differ and not lost_a_seed),
        removed=seeds_differ or bool(earlier.seeds and not seeds) or (len(before) == 2 and not now),
    )


def _compare_chains(record: Record, earlier: Fingerprint) -> Difference:
    """How the chains differ. They may grow and be followed by others, and a deleted account may take its own along."""
    before, now = _chain_by_roll(earlier.chains), _chain_by_roll(_chains(record))
    altered = any(now.get(place, chain) != chain for place, chain in before.items())
    return Difference(altered, removed=not before.keys() <= now.keys())


def _chain_by_roll(chains: Sequence[UsedChain]) -> dict[tuple[int, int], tuple[int, str]]:
    return {(seat, n): (first, commitment) for seat, first, last, commitment in chains for n in range(first, last + 1)}


def _compare_outcomes(record: Record, earlier: Fingerprint) -> Difference:
    outcomes, count = _outcomes(record), earlier.count
    if _has_moved_on(record, earlier):
        return Difference()
    if earlier.listed and _fills_in(record, earlier):
        return Difference(earlier.whole and len(record.rolls) > earlier.listed.length + LATE_ROLLS)
    if excused := _lost_layout(record, earlier):
        return Difference(removed=True, excused=excused)
    if len(outcomes) < count:
        declared = not outcomes or len(record.rolls) < (record.turn_count or 0) or record.is_mines
        shortened = record.ended and not declared and count - len(outcomes) > LOST_ROLLS
        return Difference(removed=record.ended, shortened=shortened)
    seats = _seats(record, count)
    if digest(outcomes[:count]) != earlier.outcomes or (seats and earlier.seats not in (None, seats)):
        # Version 1 kept nothing of the games. With the same seeds, the verdict itself still finds an altered die.
        unclear = not earlier.listed and record.games_assumed and earlier.seeds == (_seeds(record) or "")
        return Difference(removed=True, excused=NEED_GAMES) if unclear else Difference(altered=True)
    return Difference(earlier.whole and len(outcomes) > count + LATE_ROLLS, bool(earlier.seats and not seats))


def _lost_layout(record: Record, earlier: Fingerprint) -> frozenset[str]:
    """The findings to excuse where the same dice have lost their numbers or games, and so read as other rolls."""
    if not earlier.listed:
        return frozenset()
    count, dice, seats = earlier.listed
    listed = _listed(record)
    if digest(listed[:count], 12) != dice:
        count = earlier.count  # the ties may have gone too
        if earlier.outcomes not in (digest(listed[:count]), digest(_outcomes(record)[:count])):
            return frozenset()
    if seats and _seats_of_non_doubles(record, count) not in (None, seats):
        return frozenset()
    if not _skips(record) and (earlier.skips or earlier.listed.length > earlier.count == count):
        return NEED_NUMBERS
    return NEED_GAMES if earlier.games and len({roll.game for roll in record.rolls}) == 1 else frozenset()


def _outcomes(record: Record) -> list[int]:
    """The mines or the dice, whatever their order within a board or a pair, and without ties."""
    if record.is_mines:
        return sorted(record.mine_positions)
    return [10 * a + b if a < b else 10 * b + a for _, _, _, (a, b), kind in record.rolls if kind != "tie"]


def _listed(record: Record) -> list[int]:
    return [10 * a + b if a < b else 10 * b + a for _, _, _, (a, b), _ in record.rolls]


def _start(record: Record) -> int:
    return record.rolls[0].n if record.rolls else record.first_roll


def _terms(record: Record) -> list[int | None]:
    return [record.nonce, record.mine_count, record.tiles]


def _skips(record: Record) -> bool:
    return record.next_n != record.first_roll + len(record.rolls)


def _seats(record: Record, count: int | None = None) -> str | None:
    played = [roll for roll in record.rolls if roll.kind != "tie"][:count]
    seats = [roll.seat for roll in played if roll.kind == "turn"]
    return digest(seats) if seats and all(seats) else None


def _seats_of_non_doubles(record: Record, count: int | None = None) -> str | None:
    """A hash of who rolled all but the doubles, which is the same whether or not ties can be told."""
    seats = [seat for _, _, seat, (a, b), _ in record.rolls[:count] if a != b]
    return digest(seats, 12) if seats and all(seats) else None


def _seeds(record: Record) -> str | None:
    return digest([record.server_seed, record.client_seed, record.nonce]) if record.server_seed else None


def _players(record: Record) -> list[str]:
    return [digest(seed, 12) for seed in record.player_seeds]


def _chains(record: Record) -> tuple[UsedChain, ...]:
    """The people's chains, up to the last roll. One that was only offered may still be replaced."""
    return tuple(
        UsedChain(seat, chain.start, last, digest(chain.commitment, 12))
        for seat, chains in enumerate(chains_of(record).seats, 1)
        for chain in chains
        if (last := min(chain.to or 0, record.next_n - 1)) >= chain.start
    )


def _client(record: Record) -> str | None:
    return digest(record.client_seed, 12) if record.client_seed and not _lacks_a_seed(record) else None


def _lacks_a_seed(record: Record) -> bool:
    """Whether the client seed is one player's alone, as when the other's is yet to come or has been erased."""
    return len(record.player_seeds) == 1 and (record.client_seed or "").strip(":") == record.player_seeds[0]
