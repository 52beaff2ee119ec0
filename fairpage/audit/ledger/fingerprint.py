"""Hashes of a record, by which a later reading shows what was altered and what was only removed.

Version 1 of the ledger stored `count`, `outcomes`, `seats`, `seeds` and `whole`. Any other key may be absent.
"""

import hashlib
import json
from dataclasses import replace
from typing import NamedTuple

from fairpage.core.messages import Json
from fairpage.core.record import Record, without_absent

# A match can be marked as ended a moment before its last rolls are written, and a replica can be that far behind.
LATE_ROLLS = 5
LOST_ROLLS = 2
NEED_GAMES = frozenset({"roll-sequence", "opening-rule"})
NEED_NUMBERS = NEED_GAMES | {"roll-mismatch"}


class Difference(NamedTuple):
    altered: bool = False
    removed: bool = False
    excused: frozenset[str] = frozenset()  # findings that the removal itself would cause


def digest(value: object, length: int = 32) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:length]


def fingerprint(record: Record, earlier: Json) -> Json:
    outcomes = _outcomes(record)
    listed = _listed(record)
    begun = bool(record.rolls or record.server_seed)
    further = {
        "client": _client(record) if begun else None,
        "players": _players(record) if begun else None,
        "listed": [len(listed), digest(listed, 12), _plain_seats(record)],
        "games": len({roll.game for roll in record.rolls}) > 1 or None,
        "terms": _terms(record) if record.is_mines and not record.ended else None,
    }
    return earlier | {
        "skips": _skips(record),
        "sketch": _start(record) if record.games_assumed or _start(record) > record.first_roll else None,
        "count": len(outcomes),
        "outcomes": digest(outcomes),
        "seats": _seats(record) or (earlier.get("seats") if earlier.get("count") == len(outcomes) else None),
        "seeds": (None if record.client_seed_assumed else _seeds(record)) or earlier.get("seeds"),
        "whole": earlier.get("whole")
        or bool(record.server_seed and outcomes and len(record.rolls) >= (record.turn_count or 0)),
        **without_absent(further),
    }


def compare(record: Record, earlier: Json) -> Difference:
    seeds, outcomes = _compare_seeds(record, earlier), _compare_outcomes(record, earlier)
    terms = zip(earlier.get("terms", ()), _terms(record), strict=False)
    other_terms = any(None not in pair and pair[0] != pair[1] for pair in terms)
    altered = seeds.altered or outcomes.altered or other_terms
    return Difference(altered, seeds.removed or outcomes.removed, outcomes.excused)


def is_behind(record: Record, earlier: Json) -> bool:
    fewer = len(_outcomes(record)) < earlier["count"]
    return (fewer and not _fills_in(record, earlier)) or _has_moved_on(record, earlier)


def _has_moved_on(record: Record, earlier: Json) -> bool:
    """A live record may list only its current game, or its latest rolls. Those seen before are compared at the end."""
    return not record.ended and earlier["count"] > 0 and _start(record) > (earlier.get("sketch") or record.first_roll)


def _fills_in(record: Record, earlier: Json) -> bool:
    """Whether it adds games or earlier rolls to a sketch, in which openings could not be told from turns."""
    if earlier.get("sketch") is None or (record.games_assumed and _start(record) >= earlier["sketch"]):
        return False
    count, dice, seats = earlier["listed"]
    part = replace(record, rolls=tuple(roll for roll in record.rolls if roll.n >= earlier["sketch"]))
    return digest(_listed(part)[:count], 12) == dice and seats in (None, _plain_seats(part, count))


def _compare_seeds(record: Record, earlier: Json) -> Difference:
    """One erased account is an ordinary habit. The verdict says what it leaves unchecked."""
    before, now = set(earlier.get("players", ())), set(_players(record) or ())
    seeds, client = _seeds(record), _client(record)
    seeds_differ = bool(seeds) and earlier["seeds"] not in (None, seeds)
    lost_a_seed = _lacks_a_seed(record) and ("client" in earlier or record.client_seed_assumed)
    return Difference(
        altered=bool(before - now and now - before)
        or (client is not None and earlier.get("client", client) != client)
        or (seeds_differ and not lost_a_seed),
        removed=seeds_differ or bool(earlier["seeds"] and not seeds) or (len(before) == 2 and not now),
    )


def _compare_outcomes(record: Record, earlier: Json) -> Difference:
    outcomes, count = _outcomes(record), earlier["count"]
    if _has_moved_on(record, earlier):
        return Difference()
    if _fills_in(record, earlier):
        return Difference(earlier["whole"] and len(record.rolls) > earlier["listed"][0] + LATE_ROLLS)
    if excused := _lost_layout(record, earlier):
        return Difference(removed=True, excused=excused)
    if len(outcomes) < count:
        owns_up = not outcomes or len(record.rolls) < (record.turn_count or 0) or record.is_mines
        return Difference(record.ended and not owns_up and count - len(outcomes) > LOST_ROLLS, record.ended)
    seats = _seats(record, count)
    if digest(outcomes[:count]) != earlier["outcomes"] or (seats and earlier["seats"] not in (None, seats)):
        # Version 1 kept nothing of the games. With the same seeds, the verdict itself still finds an altered die.
        unclear = "listed" not in earlier and record.games_assumed and earlier["seeds"] == (_seeds(record) or "")
        return Difference(removed=True, excused=NEED_GAMES) if unclear else Difference(altered=True)
    return Difference(earlier["whole"] and len(outcomes) > count + LATE_ROLLS, bool(earlier["seats"] and not seats))


def _lost_layout(record: Record, earlier: Json) -> frozenset[str]:
    """Without their numbers or games the same dice read as other rolls. Gives the findings that this can cause."""
    if "listed" not in earlier:
        return frozenset()
    count, dice, seats = earlier["listed"]
    listed = _listed(record)
    if digest(listed[:count], 12) != dice:
        count = earlier["count"]  # the ties may have gone too
        if earlier["outcomes"] not in (digest(listed[:count]), digest(_outcomes(record)[:count])):
            return frozenset()
    if seats and _plain_seats(record, count) not in (None, seats):
        return frozenset()
    had_ties = earlier["listed"][0] > earlier["count"]
    if not _skips(record) and (earlier.get("skips") or (had_ties and count == earlier["count"])):
        return NEED_NUMBERS
    return NEED_GAMES if earlier.get("games") and len({roll.game for roll in record.rolls}) == 1 else frozenset()


def _outcomes(record: Record) -> list[int]:
    """Blind to logging habits: the order within a pair or a board, and whether ties are listed."""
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


def _plain_seats(record: Record, count: int | None = None) -> str | None:
    """Of the rolls that are no doubles, which are the same rolls whether or not ties can be told."""
    seats = [seat for _, _, seat, (a, b), _ in record.rolls[:count] if a != b]
    return digest(seats, 12) if seats and all(seats) else None


def _seeds(record: Record) -> str | None:
    return digest([record.server_seed, record.client_seed, record.nonce]) if record.server_seed else None


def _players(record: Record) -> list[str] | None:
    return [digest(seed, 12) for seed in record.player_seeds] or None


def _client(record: Record) -> str | None:
    return digest(record.client_seed, 12) if record.client_seed and not _lacks_a_seed(record) else None


def _lacks_a_seed(record: Record) -> bool:
    """The client seed is only what is left of it, while a player's seed is yet to come or has been erased."""
    return len(record.player_seeds) == 1 and (record.client_seed or "").strip(":") == record.player_seeds[0]
