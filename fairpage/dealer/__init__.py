"""The game's side of the protocol: deals one match or mines round and writes its record."""

import json
import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from fairpage.core.fields import decode_json
from fairpage.core.messages import Json
from fairpage.core.reader import parse_record
from fairpage.core.record import DEFAULT_TILES, MAX_MOVE, MAX_ROLLS, Dice, Player, Roll, seeds_of
from fairpage.core.schemes import DEFAULT_SCHEME
from fairpage.links import check_match_id

STORED_VERSION = 1


class Dealer:
    """Deals one match. Every refusal is a ValueError and changes nothing. Calls must not overlap."""

    def __init__(
        self,
        match_id: str | int,
        *,
        scheme: str = DEFAULT_SCHEME,
        names: Sequence[str | None] = (),
        bots: Collection[int] = (),
        first_roll: int = 1,
        nonce: int = 0,
        mine_count: int | None = None,
        tiles: int = DEFAULT_TILES,
        server_seed: str | None = None,
    ) -> None:
        """Commit to a fresh seed, or in tests to `server_seed`. `bots` are the seats that the house runs."""
        terms = {"firstRoll": first_roll, "nonce": nonce, "mineCount": mine_count, "tiles": tiles}
        for seat in bots:
            _check_seat(seat)
        named = [*names, *[None] * (2 - len(names))] if bots else names
        players = [{"name": name, "bot": seat in bots} for seat, name in enumerate(named, 1)]
        seed = secrets.token_hex(32) if server_seed is None else server_seed
        self._load({"matchId": match_id, "scheme": scheme, "status": "playing", "players": players, **terms}, seed)
        if self._public.is_mines and mine_count is None:
            raise ValueError("A mines round needs a mine_count.")
        check_match_id(self._public.match_id or "")
        self._game = 1
        self._dealt = False

    def _load(self, record: Json, seed: str) -> None:
        public = parse_record(record)
        if not public.rules.reveals:
            raise ValueError(f"{public.scheme} has no server seed to deal from.")
        if not parse_record({**record, "status": "finished", "serverSeed": seed, "clientSeed": ""}).server_seed:
            raise ValueError("The server seed must not be empty.")
        self._seed = seed
        self._rolls = list(public.rolls)
        self._moves = {roll.n: move for roll, move in zip(public.rolls, public.moves, strict=False) if move is not None}
        self._public = replace(public, commitment=public.rules.commit(seed.encode()), rolls=(), moves=())

    def __repr__(self) -> str:
        return f"<Dealer {self._public.match_id!r}, {self._public.status}, {len(self._rolls)} rolls>"

    @property
    def commitment(self) -> str:
        """The hash of the server seed. Show it to the players before taking their seeds."""
        return self._public.commitment or ""

    @property
    def terms(self) -> Json:
        """The rest of what a game client keeps beside the commitment."""
        return self._public.terms

    @property
    def next_n(self) -> int:
        return self._public.first_roll + len(self._rolls)

    def set_client_seed(self, seat: int, seed: str) -> None:
        """Take a player's seed. Once anything is dealt, only the same seed is accepted again."""
        _check_seat(seat)
        players = [*self._public.players, *[Player()] * (seat - len(self._public.players))]
        checked = parse_record({"matchId": "", "status": "playing", "players": [{"clientSeed": seed}]}).client_seed
        if players[seat - 1].client_seed == checked:
            return
        self._require_live()
        if self._dealt:
            raise ValueError("The players' seeds are fixed from the first roll on.")
        players[seat - 1] = Player(players[seat - 1].name, checked)
        self._public = replace(self._public, players=tuple(players), client_seed=":".join(seeds_of(players)) or None)

    def opening(self, game: int) -> list[Roll]:
        """Open a game: any ties, then the deciding roll, whose `seat` starts. Asking again gives the same rolls."""
        self._require_live(mines=False)
        if not self._public.rules.has_openings:
            raise ValueError(f"{self._public.scheme} has no opening rule. Use roll(n, seat, game=…).")
        if dealt := [roll for roll in self._rolls if roll.game == game and roll.kind != "turn"]:
            return dealt
        if type(game) is not int or game != (self._game + 1 if self._rolls else 1):
            raise ValueError("Games are opened in order, from 1.")
        rolls: list[Roll] = []
        while not rolls or rolls[-1].kind == "tie":
            n = self.next_n + len(rolls)
            first, second = dice = self._dice(n)
            starter = None if first == second else 1 if first > second else 2
            rolls.append(Roll(n, game, starter, dice, "opening" if starter else "tie"))
        self._deal(rolls)
        return rolls

    def roll(self, n: int, seat: int | None = None, *, game: int | None = None) -> Dice:
        """Roll number `n`: the next, played by `seat`, or an earlier one again. Without openings, give the `game`."""
        self._require_live(mines=False)
        if type(n) is not int or not self._public.first_roll <= n <= self.next_n:
            raise ValueError(f"Only rolls {self._public.first_roll} to {self.next_n} can be dealt now.")
        if n < self.next_n:
            return self._rolls[n - self._public.first_roll].dice
        game = self._game if game is None else game
        if self._public.rules.has_openings and (not self._rolls or game != self._game):
            raise ValueError("A game begins with opening(game).")
        if type(game) is not int or game not in (self._game, self._game + 1):
            raise ValueError("Games are played in order, from 1.")
        if seat is not None:
            _check_seat(seat)
        last_turn = next((roll for roll in reversed(self._rolls) if roll.kind == "turn"), None)
        if last_turn and (last_turn.seat is None) != (seat is None):
            raise ValueError("Give a seat for every turn or for none, or the record cannot be verified.")
        self._deal([Roll(n, game, seat, self._dice(n), "turn")])
        return self._rolls[-1].dice

    def move(self, n: int, move: str) -> None:
        """Note how roll `n` was played, such as "24/18 13/11", or "" if it could not be. Nothing checks the rules."""
        if type(n) is not int or not self._public.first_roll <= n < self.next_n:
            raise ValueError("Only a roll that has been dealt can have a move.")
        if self._rolls[n - self._public.first_roll].kind == "tie":
            raise ValueError("Nobody plays a tied opening.")
        if not isinstance(move, str) or len(move) > MAX_MOVE or not (move.isascii() and move.isprintable()):
            raise ValueError(f'A move is text such as "24/18 13/11", of at most {MAX_MOVE} characters.')
        if self._moves.get(n) == move:
            return
        self._require_live()
        if n in self._moves and n != self.next_n - 1:
            raise ValueError("A move can be taken back only until the next roll is dealt.")
        self._moves[n] = move

    def mines(self) -> list[int]:
        """The round's mine positions, in the order drawn. They are as secret as the seed until the reveal."""
        self._require_live(mines=True)
        self._dealt = True
        return self._mine_positions()

    def reveal(self, *, abandoned: bool = False) -> str:
        """End the match and give its server seed. Nothing is dealt afterwards."""
        if not self._public.ended:
            self._public = replace(self._public, status="abandoned" if abandoned else "finished")
        return self._seed

    def record(self) -> Json:
        """The canonical record, safe to publish at any time."""
        moves = tuple(self._moves.get(roll.n) for roll in self._rolls) if self._moves else ()
        record = replace(self._public, rolls=tuple(self._rolls), moves=moves)
        if record.ended:
            positions = self._mine_positions() if self._dealt else []
            record = replace(
                record, server_seed=self._seed, client_seed=record.client_seed or "", mine_positions=tuple(positions)
            )
        return record.to_json()

    def dump_secret(self) -> str:
        """The whole state as JSON text, for `restore`. It holds the server seed: store it like a password."""
        return json.dumps({"version": STORED_VERSION, "secret": self._seed, "dealt": self._dealt, **self.record()})

    @classmethod
    def restore(cls, stored: str | bytes) -> "Dealer":
        state = decode_json(stored)
        if not isinstance(state, dict) or state.get("version") != STORED_VERSION or "secret" not in state:
            raise ValueError("This is not a stored Dealer, or it comes from a later version of fairpage.")
        dealer = cls.__new__(cls)
        dealer._load(state, state["secret"])
        if dealer.commitment != state.get("commitment"):
            raise ValueError("The stored Dealer is damaged: its seed does not fit its commitment.")
        dealer._game = dealer._rolls[-1].game if dealer._rolls else 1
        dealer._dealt = bool(state.get("dealt"))
        return dealer

    def _dice(self, n: int) -> Dice:
        dice = self._public.rules.roller(self._public, self._seed.encode())(n)
        assert dice  # the key was given
        return dice

    def _mine_positions(self) -> list[int]:
        return self._public.rules.mines(self._public, self._seed.encode())

    def _deal(self, rolls: list[Roll]) -> None:
        if len(self._rolls) + len(rolls) > MAX_ROLLS:
            raise ValueError(f"A record holds at most {MAX_ROLLS} rolls.")
        self._rolls += rolls
        self._game = rolls[-1].game
        self._dealt = True

    def _require_live(self, mines: bool | None = None) -> None:
        if self._public.ended:
            raise ValueError("The seed has been revealed, so nothing more is dealt.")
        if mines is not None and mines != self._public.is_mines:
            raise ValueError(f"{self._public.scheme} deals no {'mines' if mines else 'dice'}.")


def _check_seat(seat: int) -> None:
    if type(seat) is not int or seat not in (1, 2):
        raise ValueError("A seat is 1 or 2.")
