"""Reads records and own copies in every form that docs/record.md allows."""

import re
from dataclasses import replace

from fairpage.core import fields
from fairpage.core.errors import InvalidCopy, InvalidRecord, refusal
from fairpage.core.fields import BrokenRule, Fields, between, decode_json, listing, refuse, seed, text, whole
from fairpage.core.record import (
    DEFAULT_TILES,
    MAX_CLIENT_SEED,
    MAX_NAME,
    MAX_NUMBER,
    MAX_RECEIPT,
    MAX_ROLLS,
    MAX_TILES,
    NotedChain,
    OwnCopy,
    OwnRoll,
    Player,
    Record,
    SeenRoll,
    SiteRules,
    lay_out_rolls,
    without_absent,
)
from fairpage.core.rollreader import Listed, read_roll, read_rolls
from fairpage.core.schemes import SCHEMES, Scheme, likely_scheme


def scheme_name(value: object) -> str:
    if isinstance(value, str) and value in SCHEMES:
        return value
    raise BrokenRule("not-a-choice", choices=list(SCHEMES))


SEEN_ROLL = re.compile(r"(\d{1,15})-(?:dice-([1-6])-([1-6])|seat-([12])|game-(\d{1,15})|played)", re.ASCII)
LINKED_CHAIN = re.compile(r"(?P<seat>[^.]*)\.(?P<from>[^.]*)\.(?P<to>[^.]*)\.(?P<commitment>[^.]*)(?P<own>\.own)?")
TERM_RULES: dict[str, fields.Rule[str | int | None]] = {
    "matchId": fields.match_id,
    "scheme": scheme_name,
    "firstRoll": between(0, 1),
    "nonce": whole,
    "mineCount": between(1, MAX_TILES - 1),
    "tiles": between(2, MAX_TILES),
}


def parse_record(data: object) -> Record:
    """The record in `data`: decoded JSON, or its text or bytes. Raises ValueError, naming the field, if invalid."""
    if isinstance(data, Record):
        return data
    given = Fields(decode_json(data) if isinstance(data, str | bytes) else data)
    if not given.has("status", "commitment", "commitHash", "serverSeed", "rolls", "minePositions"):
        raise InvalidRecord(refusal("nothing-to-check"))
    match_id = given.get("matchId", fields.match_id)
    scheme = SCHEMES[given.get("scheme", scheme_name) or likely_scheme(given)]
    looks_ended = given.has("serverSeed") or (scheme.deals_mines and given.is_true("seedInUse"))
    status = given.get("status", fields.status) or ("finished" if looks_ended else "playing")
    return _read(given, match_id, scheme, status, first_roll=1)


def parse_backend_record(data: object, asked_id: str, site: SiteRules) -> Record:
    """A backend's answer, which must be for the match that was asked for and follow the site's rules."""
    given = Fields(data)
    match_id = given.get("matchId", fields.match_id)
    if match_id is not None and match_id != asked_id:
        raise refuse("other-match", "matchId")
    # A backend that names no scheme is older than the one with chains, wherever the site lists that.
    unnamed = min(site.schemes, key=lambda name: SCHEMES[name].has_chains)
    scheme = SCHEMES[given.get("scheme", scheme_name) or unnamed]
    if scheme.name not in site.schemes:
        raise refuse("other-scheme", "scheme")
    status = given.need("status", fields.status)
    if scheme.deals_mines and not given.has("mineCount"):
        raise refuse("missing", "mineCount")
    record = _read(given, asked_id, scheme, status, site.first_roll)
    if scheme.has_first_roll and record.first_roll != site.first_roll:
        raise refuse("other-first-roll", "firstRoll")
    return record


def parse_own(data: object) -> OwnCopy:
    if isinstance(data, OwnCopy):
        return data
    try:
        return _own_copy(Fields(data))
    except InvalidRecord as error:
        raise InvalidCopy(refusal("in-own-copy", cause=error.message)) from None


def _own_copy(given: Fields) -> OwnCopy:
    rolls = given.get("rolls", listing(MAX_ROLLS, read_roll))
    terms = without_absent({name: given.get(name, rule) for name, rule in TERM_RULES.items()})
    if terms.get("mineCount", 0) >= terms.get("tiles", MAX_TILES):
        raise refuse("board-full", "mineCount")
    return OwnCopy(
        commitment=given.get("commitment", fields.commitment, alias="commitHash"),
        client_seed=given.get("clientSeed", text(MAX_CLIENT_SEED, empty_is_absent=True)),
        terms=terms,
        rolls=tuple(OwnRoll(roll.dice, roll.game, roll.seat) for roll in rolls or ()),
        seat=given.get("seat", between(1, 2)),
        receipt=given.get("receipt", text(MAX_RECEIPT, empty_is_absent=True)),
        listed_seeds=(given.get("seed1", seed), given.get("seed2", seed)),
        dealt_seed=given.get("dealtSeed", text(MAX_CLIENT_SEED, empty_is_absent=True)),
        seed_used=given.get("seedUsed", between(0, 1)),
        seen_roll=given.get("seenRoll", _seen_roll),
        chains=tuple(given.get("chains", _joined(noted_chain)) or ()),
        voids=tuple(given.get("voids", _joined(between(1, MAX_NUMBER))) or ()),
    )


def _joined(read_entry: fields.Rule[fields.T]) -> fields.Rule[list[fields.T]]:
    """The rule for a list, which a link writes with "_" between its entries."""
    read = listing(MAX_ROLLS, read_entry)
    return lambda value: read(value.split("_") if isinstance(value, str) else value)


def noted_chain(value: object) -> NotedChain:
    """A chain of a copy or a receipt: an object, or a link's SEAT.FROM.TO.COMMITMENT[.own]."""
    if isinstance(value, str) and (parts := LINKED_CHAIN.fullmatch(value)):
        value = parts.groupdict() | {"own": bool(parts["own"])}
    given = Fields(value)
    seat, start = given.need("seat", between(1, 2)), given.need("from", between(1, MAX_NUMBER))
    to, commitment = given.need("to", between(start, MAX_NUMBER)), given.need("commitment", fields.commitment)
    return NotedChain(seat, start, to, commitment, given.is_true("own"))


def _seen_roll(value: object) -> SeenRoll:
    if not (seen := SEEN_ROLL.fullmatch(text(100)(value) or "")):
        raise BrokenRule("not-dice")
    first, second, seat, game = (None if part is None else int(part) for part in seen.groups()[1:])
    return SeenRoll(int(seen[1]), (first, second) if first and second else None, game, seat)


def _read(given: Fields, match_id: str | None, scheme: Scheme, status: str, first_roll: int) -> Record:
    if scheme.uses_match_id and match_id is None:
        raise refuse("missing", "matchId")
    listed = given.get("players", listing(2, _player)) or []
    record = Record(
        scheme,
        status,
        match_id,
        commitment=given.get("commitment", fields.commitment, alias="commitHash"),
        players=tuple(player for player, _ in listed),
        bots=frozenset(seat for seat, (_, is_bot) in enumerate(listed, 1) if is_bot),
    )
    if scheme.deals_mines:
        # Another value is refused, since taking it for false would reveal the seed.
        record = replace(record, seed_in_use=record.ended and bool(given.get("seedInUse", fields.flag)))
        return _with_mines(scheme.read_seeds(record, given), given)
    return scheme.read_seeds(_with_rolls(record, given, first_roll), given)


def _player(value: object) -> tuple[Player, bool]:
    given = Fields({} if value is None else value)
    return Player(given.get("name", text(MAX_NAME)), given.get("clientSeed", seed)), given.is_true("bot")


def _with_mines(record: Record, given: Fields) -> Record:
    tiles = given.get("tiles", between(2, MAX_TILES)) or DEFAULT_TILES
    nonce = given.get("nonce", whole)
    if nonce is None and record.server_seed is not None:
        raise refuse("missing", "nonce")
    positions = given.get("minePositions", listing(MAX_ROLLS, whole)) if record.ended else None
    mine_count = given.get("mineCount", between(1, tiles - 1)) or len(positions or ()) or None
    if mine_count and mine_count >= tiles:
        raise refuse("board-full", "mineCount")
    return replace(record, nonce=nonce, tiles=tiles, mine_count=mine_count, mine_positions=tuple(positions or ()))


def _with_rolls(record: Record, given: Fields, default_first: int) -> Record:
    stated = given.get("firstRoll", between(0, 1)) if record.rules.has_first_roll else 1
    first_roll = default_first if stated is None else stated
    listed = given.get("rolls", lambda rolls: read_rolls(rolls, first_roll, record.rules.number_alias)) or Listed()
    marked = given.is_true("gamesAssumed") and {game for _, game, _, _ in listed.rolls} == {1}
    return replace(
        record,
        first_roll=first_roll,
        rolls=lay_out_rolls(record.rules, listed.rolls),
        moves=tuple(listed.moves) if listed.moves.count(None) < len(listed.moves) else (),
        games_assumed=marked or not listed.games_given,
        turn_count=given.get("turnCount", between(0, MAX_ROLLS)),
        winner=given.get_if_readable("winner", between(1, 2)),
    )
