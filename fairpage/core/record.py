"""A match or round in canonical form, and a player's own copy of one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from fairpage.core.messages import Json

if TYPE_CHECKING:
    from fairpage.core.schemes.base import Scheme

MAX_BYTES = 4 * 1024 * 1024
MAX_ROLLS = 20_000
MAX_TILES = 400
MAX_NUMBER = 2**53 - 1
MAX_SEED = 1024
MAX_CLIENT_SEED = 2 * MAX_SEED + 1
MAX_NAME = 200
MAX_MOVE = 100
MAX_RECEIPT = 65_536
DEFAULT_TILES = 25
# Spelled out, since Python's strip() and JavaScript's trim() each know a few that the other does not.
WHITE_SPACE = " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff"
WHITE_SPACE += "".join(map(chr, range(0x2000, 0x200B)))

Dice = tuple[int, int]
Roller = Callable[[int], Dice | None]  # the dice of a roll number, or None without its seeds
RollKind = Literal["tie", "opening", "turn"]

# DICE[a - 1][b - 1] is (a, b). All rolls share these 36 tuples, which keeps a long match small.
DICE = [[(first, second) for second in range(1, 7)] for first in range(1, 7)]


class Roll(NamedTuple):
    n: int
    game: int
    seat: int | None
    dice: Dice
    kind: RollKind

    def to_json(self) -> Json:
        return without_absent({"n": self.n, "game": self.game, "seat": self.seat, "dice": list(self.dice)})


class Player(NamedTuple):
    name: str | None = None
    client_seed: str | None = None


def lay_out_rolls(scheme: "Scheme", listed: Iterable[tuple[int, int, int | None, Dice]]) -> tuple[Roll, ...]:
    """Rolls from `(n, game, seat, dice)`, each marked with its part in the game. Nobody plays a tie."""
    rolls = []
    current_game, opening = None, False
    for n, game, seat, dice in listed:
        if game != current_game:
            current_game, opening = game, scheme.has_openings
        if not opening:
            rolls.append(Roll(n, game, seat, dice, "turn"))
        elif dice[0] == dice[1]:
            rolls.append(Roll(n, game, None, dice, "tie"))
        else:
            rolls.append(Roll(n, game, seat, dice, "opening"))
            opening = False
    return tuple(rolls)


def same_pair(one: Dice, other: Dice | None) -> bool:
    return one == other or one[::-1] == other


def is_double(dice: Dice | None) -> bool:
    return dice is not None and dice[0] == dice[1]


def without_absent(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


@dataclass(frozen=True)
class Record:
    """A match or round, from `parse_record` or a `Dealer`. A live one never holds a server seed or mine positions."""

    rules: "Scheme"
    status: str
    match_id: str | None = None
    commitment: str | None = None
    server_seed: str | None = None
    client_seed: str | None = None
    players: tuple[Player, ...] = ()
    first_roll: int = 1
    rolls: tuple[Roll, ...] = ()
    turn_count: int | None = None
    nonce: int | None = None
    mine_count: int | None = None
    tiles: int = DEFAULT_TILES
    mine_positions: tuple[int, ...] = ()
    seed_in_use: bool = False  # the round has ended, but its seed still serves other rounds
    moves: tuple[str | None, ...] = ()  # one for each roll, or none at all
    bots: frozenset[int] = frozenset()  # the seats that the house runs
    winner: int | None = None  # the game's word, which no check rests on
    seeds: object = None  # those of a scheme without a server seed, as it reads them
    # What the reader filled in, where that bears on the verdict.
    games_assumed: bool = False
    client_seed_assumed: bool = False

    @property
    def scheme(self) -> str:
        return self.rules.name

    @property
    def ended(self) -> bool:
        return self.status != "playing"

    @property
    def seed_is_secret(self) -> bool:
        """Whether the server seed would give away outcomes to come."""
        return not self.ended or self.seed_in_use

    @property
    def is_mines(self) -> bool:
        return self.rules.deals_mines

    @property
    def has_seeds(self) -> bool:
        """Whether anything can be computed yet."""
        return self.rules.has_seeds(self)

    @cached_property
    def key(self) -> bytes | None:
        return None if self.server_seed is None else self.server_seed.encode()

    @property
    def player_seeds(self) -> list[str]:
        return [player.client_seed for player in self.players if player.client_seed]

    @property
    def seedless_seat(self) -> int | None:
        """The seat that has no seed, if just one of two listed players has none."""
        if len(self.players) != 2 or len(self.player_seeds) != 1:
            return None
        return 2 if self.players[0].client_seed else 1

    @property
    def next_n(self) -> int:
        return self.rolls[-1].n + 1 if self.rolls else self.first_roll

    @cached_property
    def has_seats(self) -> bool:
        return any(roll.seat and roll.kind == "turn" for roll in self.rolls)

    @property
    def terms(self) -> Json:
        """What goes into the formula besides the seeds."""
        return without_absent({"matchId": self.match_id, "scheme": self.scheme, **self.rules.terms(self)})

    def given_name(self, seat: int) -> str | None:
        name = self.players[seat - 1].name if seat <= len(self.players) else None
        return name if name and name.strip(WHITE_SPACE) else None

    def name_of(self, seat: int) -> str:
        return self.given_name(seat) or f"Seat {seat}"

    def to_json(self) -> Json:
        players = [
            without_absent({"name": name, "clientSeed": seed, "bot": seat in self.bots or None})
            for seat, (name, seed) in enumerate(self.players, 1)
        ]
        fields: Json = {
            "matchId": self.match_id,
            "scheme": self.scheme,
            "status": self.status,
            "seedInUse": self.seed_in_use or None,
            "firstRoll": self.first_roll if self.rules.has_first_roll else None,
            "commitment": self.commitment,
            "serverSeed": self.server_seed,
            "clientSeed": self.client_seed,
            "clientSeedAssumed": self.client_seed_assumed or None,
            "players": players or None,
            "winner": self.winner,
        }
        if self.is_mines:
            fields |= self.terms | {"minePositions": list(self.mine_positions) or None}
        else:
            rolls = [roll.to_json() for roll in self.rolls]
            for roll, move in zip(rolls, self.moves, strict=False):
                if move is not None:
                    roll["move"] = move
            fields |= {"turnCount": self.turn_count, "gamesAssumed": self.games_assumed or None, "rolls": rolls}
        return self.rules.write_seeds(self, without_absent(fields))


class OwnRoll(NamedTuple):
    dice: Dice
    game: int | None
    seat: int | None


class SeenRoll(NamedTuple):
    """One thing that was seen of roll `n`, which is all that a link has room for. With none, that it was played."""

    n: int
    dice: Dice | None = None
    game: int | None = None
    seat: int | None = None


class NotedChain(NamedTuple):
    """A seat's hash chain, and the last roll for which it was seen in force. `own` says that this device drew it."""

    seat: int
    start: int
    to: int
    commitment: str
    own: bool = False

    def to_json(self) -> Json:
        noted = {"seat": self.seat, "from": self.start, "to": self.to, "commitment": self.commitment}
        return noted | ({"own": True} if self.own else {})


@dataclass(frozen=True)
class OwnCopy:
    """What a player kept. Every part is optional."""

    commitment: str | None = None
    client_seed: str | None = None
    terms: Mapping[str, str | int] = field(default_factory=dict)
    rolls: tuple[OwnRoll, ...] = ()
    seat: int | None = None  # whose seed `client_seed` is
    receipt: str | None = None  # a signed note, not yet read
    listed_seeds: tuple[str | None, str | None] = (None, None)  # each seat's, as the site listed it earlier
    dealt_seed: str | None = None  # the client seed as the site listed it once there were rolls
    seed_used: int | None = None  # 0 where the device that kept this copy had no part in the seeds
    seen_roll: SeenRoll | None = None
    chains: tuple[NotedChain, ...] = ()
    voids: tuple[int, ...] = ()  # the numbers that the device saw void

    def __bool__(self) -> bool:
        return self != OwnCopy(seat=self.seat)


class SiteRules(NamedTuple):
    """The rules that a site publishes. Its backend may not choose others for a single match."""

    schemes: tuple[str, ...]
    first_roll: int
