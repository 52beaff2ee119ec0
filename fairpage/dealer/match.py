"""Deals one match or mines round, and writes its record."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from fairpage.core.messages import Json
from fairpage.core.reader import parse_record
from fairpage.core.record import (
    DEFAULT_TILES,
    MAX_MOVE,
    MAX_ROLLS,
    Dice,
    Player,
    Record,
    Roll,
    is_double,
    lay_out_rolls,
)
from fairpage.core.schemes import DEFAULT_SCHEME
from fairpage.dealer import state as storage
from fairpage.dealer.chains import ChainState
from fairpage.dealer.refusals import Refusal, check_number, check_seat
from fairpage.dealer.state import Rows, State
from fairpage.links import check_match_id


class Dealer:
    """Deals one match. Every refusal is a ValueError with a `code`, and changes nothing. Calls must not overlap."""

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
            check_seat(seat)
        named = [*names, *[None] * (2 - len(names))] if bots else names
        players = [{"name": name, "bot": seat in bots} for seat, name in enumerate(named, 1)]
        public = parse_record({"matchId": match_id, "scheme": scheme, "status": "playing", "players": players, **terms})
        if public.is_mines and mine_count is None:
            raise Refusal("bad-argument", "A mines round needs a mine_count.")
        check_match_id(public.match_id or "")
        seed = secrets.token_hex(32) if server_seed is None else server_seed
        if not parse_record({"matchId": "", "status": "finished", "serverSeed": seed, "clientSeed": ""}).server_seed:
            raise Refusal("bad-argument", "The server seed must not be empty.")
        if public.rules.has_chains:
            self._state = State(replace(public, players=_seated(public, 2)), ChainState.draw(seed, bots))
        elif public.rules.reveals:
            self._state = State(public, seed)
        else:
            raise Refusal("wrong-scheme", f"{public.scheme} has no server seed to deal from.")
        self._state.public = replace(self._public, commitment=self._state.commitment)

    def __repr__(self) -> str:
        return f"<Dealer {self._public.match_id!r}, {self._public.status}, {self._state.progress.dealt} rolls>"

    @property
    def _public(self) -> Record:
        return self._state.public

    @property
    def commitment(self) -> str:
        """The house's commitment. Show it to the players before taking their seeds."""
        return self._public.commitment or ""

    @property
    def terms(self) -> Json:
        """The rest of what a game client keeps beside the commitment."""
        return self._public.terms

    @property
    def status(self) -> str:
        """As in the record: "playing", "finished" or "abandoned"."""
        return self._public.status

    @property
    def next_n(self) -> int:
        secret = self._state.secret
        return secret.n if isinstance(secret, ChainState) else self._public.first_roll + self._state.progress.dealt

    def set_client_seed(self, seat: int, seed: str) -> None:
        """Take a player's seed. Once anything is dealt, only the same seed is accepted again."""
        check_seat(seat)
        self._server_seed()
        players = list(_seated(self._public, seat))
        checked = parse_record({"matchId": "", "status": "playing", "players": [{"clientSeed": seed}]}).client_seed
        if players[seat - 1].client_seed == checked:
            return
        self._require_live()
        if self._state.dealt:
            raise Refusal("already-set", "The players' seeds are fixed from the first roll on.")
        players[seat - 1] = Player(players[seat - 1].name, checked)
        seeded = replace(self._public, players=tuple(players))
        self._state.public = replace(seeded, client_seed=":".join(seeded.player_seeds) or None)

    def request(self) -> Json:
        """The request for the next roll's seeds, which counts as gone out. Send it to the seats in its `waiting`."""
        return self._chain_state().request()

    def share(self, seat: int, answer: object) -> Json:
        """Take what a seat's device answered, and give the request as it now stands. A stale answer does no harm."""
        check_seat(seat)
        chains = self._chain_state()
        chains.take(seat, answer)
        return chains.request()

    def deal(self, n: int, game: int | None = None, seat: int | None = None) -> Json:
        """Roll number `n` as JSON: the next, or an earlier one again. An opening takes no seat, and a tie has none."""
        self._require_kind(mines=False)
        check_number(n, "A roll's number")
        if (row := self._row(n)) is None:
            self._deal_next(n, game, seat)
            row = self._state.rows[n]
        elif game not in (None, row["game"]) or seat not in (None, row.get("seat")):
            raise Refusal("already-set", f"Roll {n} has been dealt, to another game or seat.")
        roll = {key: row[key] for key in ("n", "game", "seat") if key in row} | {"dice": list(row["dice"])}
        secret = self._state.secret
        return roll | {"seeds": secret.seeds_of(n)} if isinstance(secret, ChainState) else roll

    def opening(self, game: int) -> list[Roll]:
        """Open a game: any ties, then the deciding roll, whose `seat` starts. Asking again gives the same rolls."""
        self._require_live()
        self._require_kind(mines=False)
        self._server_seed()
        if not self._public.rules.has_openings:
            raise Refusal("wrong-scheme", f"{self._public.scheme} has no opening rule. Use roll(n, seat, game=…).")
        check_number(game, "A game's number")
        progress = self._state.progress
        if game > progress.game or game < 1 or (game == progress.game and progress.tied):
            room = range(self.next_n, self._public.first_roll + MAX_ROLLS)
            if all(is_double(self._dice(n)) for n in room):  # refused before any tie is dealt
                raise Refusal("too-many-rolls", f"A record holds at most {MAX_ROLLS} rolls.")
            while "seat" not in self.deal(self.next_n, game):
                pass
        rows = [row for row in self._state.rows.values() if row["game"] == game]
        return [roll for roll in self._laid_out(rows) if roll.kind != "turn"]

    def roll(self, n: int, seat: int | None = None, *, game: int | None = None) -> Dice:
        """The dice of turn `n`: the next, played by `seat`, or an earlier one again. Without openings, give `game`."""
        self._require_live()
        self._require_kind(mines=False)
        if n != self.next_n:
            return _dice_in(self.deal(n))
        progress = self._state.progress
        if self._public.rules.has_openings and progress.opens((progress.game or 1) if game is None else game):
            raise Refusal("out-of-order", "A game begins with its opening.")
        return _dice_in(self.deal(n, game, seat))

    def move(self, n: int, move: str) -> None:
        """Note how roll `n` was played, such as "24/18 13/11", or "" if it could not be. Nothing checks the rules."""
        check_number(n, "A roll's number")
        if (row := self._row(n)) is None:
            raise Refusal("out-of-order", "Only a roll that has been dealt can have a move.")
        if row.get("tie"):
            raise Refusal("out-of-order", "Nobody plays a tied opening.")
        if not isinstance(move, str) or len(move) > MAX_MOVE or not (move.isascii() and move.isprintable()):
            raise Refusal("bad-argument", f'A move is text such as "24/18 13/11", of at most {MAX_MOVE} characters.')
        if row.get("move") == move:
            return
        self._require_live()
        if "move" in row and n != self._state.progress.last:
            raise Refusal("already-set", "A move can be taken back only until the next roll is dealt.")
        self._state.rows[n] = row | {"move": move}

    def mines(self) -> list[int]:
        """The round's mine positions, in the order drawn. They are as secret as the seed until the reveal."""
        self._require_live()
        self._require_kind(mines=True)
        self._state.dealt = True
        return self._public.rules.mines(self._public, self._server_seed().encode())

    def reveal(self, *, abandoned: bool = False, winner: int | None = None) -> str:
        """End the match and give its server seed, or with chains the house's seed for the last roll, if any."""
        if winner is not None:
            check_seat(winner)
            self._require_kind(mines=False)
        if not self._public.ended:
            self._state.public = replace(self._public, status="abandoned" if abandoned else "finished", winner=winner)
        elif winner not in (None, self._public.winner):
            raise Refusal("already-set", "The match has ended with another result.")
        secret = self._state.secret
        return secret.house.seed or "" if isinstance(secret, ChainState) else secret

    def erase_name(self, seat: int) -> None:
        """Forget a player's name, at any time. The seat's seeds stay, so no verdict changes."""
        check_seat(seat)
        players = enumerate(self._public.players, 1)
        erased = tuple(player._replace(name=None) if at == seat else player for at, player in players)
        self._state.public = replace(self._public, players=erased)

    def record(self) -> Json:
        """The canonical record, safe to publish at any time."""
        rows, secret = list(self._state.rows.values()), self._state.secret
        record = replace(self._public, rolls=self._laid_out(rows), moves=tuple(row.get("move") for row in rows))
        if isinstance(secret, ChainState):
            record = replace(record, seeds=secret.chains)
        elif record.ended:
            mines = tuple(record.rules.mines(record, secret.encode()) if self._state.dealt else ())
            record = replace(record, server_seed=secret, client_seed=record.client_seed or "", mine_positions=mines)
        return record.to_json()

    def dump_secret(self, *, rolls: bool = True) -> str:
        """The state as JSON text, for `restore`. It holds the house's secret: store it like a password."""
        return storage.dump(self._state, rolls)

    @classmethod
    def restore(cls, stored: str | bytes, rolls: Rows | None = None) -> "Dealer":
        """The dealer that was stored. If that was without its `rolls`, they are read and written in this mapping."""
        dealer = cls.__new__(cls)
        dealer._state = storage.load(stored, rolls)
        return dealer

    def _deal_next(self, n: int, game: int | None, seat: int | None) -> None:
        self._require_live()
        if n != self.next_n:
            raise Refusal("out-of-order", f"The next roll is number {self.next_n}.")
        progress, secret, has_openings = self._state.progress, self._state.secret, self._public.rules.has_openings
        game = (progress.game or 1) if game is None else game
        progress.check(game, seat, has_openings)
        dice = self._dice(n, secret.deal() if isinstance(secret, ChainState) else ())
        self._state.add(progress.next_roll(n, game, seat, dice, has_openings))

    def _dice(self, n: int, seeds: Sequence[str] = ()) -> Dice:
        """The dice of roll `n`, from its own `seeds` or else from the server seed."""
        if seeds:
            return self._public.rules.dice_of(self._public.match_id, seeds, n)
        dice = self._public.rules.roller(self._public, self._server_seed().encode())(n)
        assert dice  # the key was given
        return dice

    def _row(self, n: int) -> Json | None:
        return self._state.rows.get(n) if 0 <= n < self.next_n else None

    def _laid_out(self, rows: list[Json]) -> tuple[Roll, ...]:
        listed = ((row["n"], row["game"], row.get("seat"), _dice_in(row)) for row in rows)
        return lay_out_rolls(self._public.rules, listed)

    def _server_seed(self) -> str:
        if isinstance(self._state.secret, ChainState):
            raise Refusal("wrong-scheme", f"{self._public.scheme} has new seeds for each roll. Use request().")
        return self._state.secret

    def _chain_state(self) -> ChainState:
        if not isinstance(self._state.secret, ChainState):
            raise Refusal("wrong-scheme", f"{self._public.scheme} takes one seed from each player, before the match.")
        self._require_live()
        return self._state.secret

    def _require_live(self) -> None:
        if self._public.ended:
            revealed = "The seed has been revealed" if self._public.rules.reveals else "The match has ended"
            raise Refusal("ended", f"{revealed}, so nothing more is dealt.")

    def _require_kind(self, mines: bool) -> None:
        if mines != self._public.is_mines:
            raise Refusal("wrong-scheme", f"{self._public.scheme} deals no {'mines' if mines else 'dice'}.")


def _seated(record: Record, seats: int) -> tuple[Player, ...]:
    """The record's players, with nameless ones added up to this many."""
    return (*record.players, *[Player()] * (seats - len(record.players)))


def _dice_in(roll: Json) -> Dice:
    return roll["dice"][0], roll["dice"][1]
