"""Reads records and own copies in every form that docs/record.md allows."""

from collections.abc import Iterator
from dataclasses import replace

from fairpage.core import fields
from fairpage.core.errors import InvalidCopy, InvalidRecord, refusal
from fairpage.core.fields import Fields, between, decode_json, listing, refuse, text, whole
from fairpage.core.record import (
    DEFAULT_TILES,
    MAX_CLIENT_SEED,
    MAX_NAME,
    MAX_NUMBER,
    MAX_ROLLS,
    MAX_SEED,
    MAX_TILES,
    OwnCopy,
    OwnRoll,
    Player,
    Record,
    SiteRules,
    lay_out_rolls,
    seeds_of,
    without_absent,
)
from fairpage.core.schemes import DICE_BYTES, DICE_UINT32, MINES, Dice
from fairpage.core.schemes.hmac_dice import PAIRS

ListedRoll = tuple[int | None, int | None, int | None, Dice]
NumberedRoll = tuple[int, int, int | None, Dice]
seed = text(MAX_SEED, empty_is_absent=True)
TERM_RULES: dict[str, fields.Rule[str | int | None]] = {
    "matchId": fields.match_id,
    "scheme": fields.scheme,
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
    scheme = given.get("scheme", fields.scheme) or _likely_scheme(given, match_id)
    status = given.get("status", fields.status) or ("finished" if given.has("serverSeed") else "playing")
    return _read(given, match_id, scheme, status, first_roll=1)


def parse_backend_record(data: object, asked_id: str, site: SiteRules) -> Record:
    """A backend's answer, which must be for the match that was asked for and follow the site's rules."""
    given = Fields(data)
    match_id = given.get("matchId", fields.match_id)
    if match_id is not None and match_id != asked_id:
        raise refuse("other-match", "matchId")
    scheme = given.get("scheme", fields.scheme) or site.schemes[0]
    if scheme not in site.schemes:
        raise refuse("other-scheme", "scheme")
    status = given.get("status", fields.status)
    if status is None:
        raise refuse("missing", "status")
    if scheme == MINES and not given.has("mineCount"):
        raise refuse("missing", "mineCount")
    record = _read(given, asked_id, scheme, status, site.first_roll)
    if scheme == DICE_BYTES and record.first_roll != site.first_roll:
        raise refuse("other-first-roll", "firstRoll")
    return record


def parse_own(data: object) -> OwnCopy:
    if isinstance(data, OwnCopy):
        return data
    try:
        return _own_copy(Fields(data))
    except InvalidRecord as error:
        raise InvalidCopy(refusal("in-own-copy", cause=error.said)) from None


def _own_copy(given: Fields) -> OwnCopy:
    rolls = given.get("rolls", listing(MAX_ROLLS, _listed_roll))
    terms = without_absent({name: given.get(name, rule) for name, rule in TERM_RULES.items()})
    if terms.get("mineCount", 0) >= terms.get("tiles", MAX_TILES):
        raise refuse("board-full", "mineCount")
    return OwnCopy(
        commitment=given.get("commitment", fields.commitment, alias="commitHash"),
        client_seed=given.get("clientSeed", text(MAX_CLIENT_SEED, empty_is_absent=True)),
        terms=terms,
        rolls=tuple(OwnRoll(dice, game, seat) for _, game, seat, dice in rolls or ()),
    )


def _likely_scheme(given: Fields, match_id: str | None) -> str:
    if given.has("minePositions", "mineCount"):
        return MINES
    return DICE_UINT32 if given.has("commitHash") and match_id is None else DICE_BYTES


def _read(given: Fields, match_id: str | None, scheme: str, status: str, first_roll: int) -> Record:
    if scheme == DICE_BYTES and match_id is None:
        raise refuse("missing", "matchId")
    players = tuple(given.get("players", listing(2, _player)) or ())
    client_seed = given.get("clientSeed", text(MAX_CLIENT_SEED))
    record = Record(
        scheme,
        status,
        match_id,
        commitment=given.get("commitment", fields.commitment, alias="commitHash"),
        # A live seed is not even read, so nothing further on can leak it.
        server_seed=None if status == "playing" else given.get("serverSeed", seed),
        client_seed=(":".join(seeds_of(players)) or None) if client_seed is None else client_seed,
        players=players,
    )
    if record.server_seed is not None and record.client_seed is None:
        raise refuse("missing", "clientSeed")
    return _with_mines(record, given) if scheme == MINES else _with_rolls(record, given, first_roll)


def _player(value: object) -> Player:
    given = Fields({} if value is None else value)
    return Player(given.get("name", text(MAX_NAME)), given.get("clientSeed", seed))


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
    stated = given.get("firstRoll", between(0, 1)) if record.scheme == DICE_BYTES else 1
    first_roll = default_first if stated is None else stated
    alias = "turn" if record.scheme == DICE_UINT32 else ""
    read_slowly = listing(MAX_ROLLS, lambda roll: _listed_roll(roll, alias))
    listed = given.get(
        "rolls", lambda rolls: _canonical_rolls(rolls) or [*_with_defaults(read_slowly(rolls), first_roll)]
    )
    return replace(
        record,
        first_roll=first_roll,
        rolls=lay_out_rolls(record.scheme, listed or ()),
        turn_count=given.get("turnCount", between(0, MAX_ROLLS)),
    )


def _with_defaults(listed: list[ListedRoll], first_roll: int) -> Iterator[NumberedRoll]:
    n, game = first_roll - 1, 1
    for stated_n, stated_game, seat, dice in listed:
        n = n + 1 if stated_n is None else stated_n
        game = game if stated_game is None else stated_game
        if n > MAX_NUMBER:
            raise refuse("not-whole", "n", low=0, high=MAX_NUMBER)
        yield n, game, seat, dice


def _listed_roll(value: object, n_alias: str = "") -> ListedRoll:
    given = Fields({"dice": value} if isinstance(value, list | tuple) else value)
    dice = given.get("dice", fields.dice)
    if dice is None:
        raise refuse("missing", "dice")
    return given.get("n", whole, n_alias), given.get("game", whole), given.get("seat", between(1, 2)), dice


def _canonical_rolls(value: object) -> list[NumberedRoll] | None:
    """A short cut for the form that most records have. None for any other, which `_listed_roll` then reads."""
    if type(value) is not list or len(value) > MAX_ROLLS:
        return None
    rolls = []
    try:
        for roll in value:
            n, game, dice, seat = roll["n"], roll["game"], roll["dice"], roll.get("seat")
            first, second = dice
            if not (
                len(roll) == 3 + ("seat" in roll)
                and type(dice) is list
                and type(n) is type(game) is type(first) is type(second) is int
                and (seat is None or (type(seat) is int and 1 <= seat <= 2))
                and 0 <= n <= MAX_NUMBER
                and 0 <= game <= MAX_NUMBER
                and 1 <= first <= 6
                and 1 <= second <= 6
            ):
                return None
            rolls.append((n, game, seat, PAIRS[first - 1][second - 1]))
    except (KeyError, TypeError, ValueError):
        return None
    return rolls
