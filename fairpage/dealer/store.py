"""Keeps each match's `Dealer` in the database, with the list of matches and the players' histories."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from fairpage.core.messages import Json
from fairpage.dealer.database import Database, Transaction
from fairpage.dealer.match import Dealer
from fairpage.dealer.refusals import Refusal

LIST_PAGE = 1000
LONGEST_HISTORY = 5000
SELECT_MATCH = "SELECT place, state, touched FROM dealer_matches WHERE match_id = ?"


class Unknown(LookupError):
    """There is no such match or history."""


class RollRows(MutableMapping[int, Json]):
    """One match's rolls, each read when the dealer asks for it. Those `written` are saved with the match."""

    def __init__(self, transaction: Transaction, place: int) -> None:
        self._run, self._place = transaction.run, place
        self.written: dict[int, Json] = {}

    def __getitem__(self, n: int) -> Json:
        if n in self.written:
            return self.written[n]
        for (text,) in self._run("SELECT roll FROM dealer_rolls WHERE place = ? AND n = ?", self._place, n):
            return dict(json.loads(text))
        raise KeyError(n)

    def __setitem__(self, n: int, roll: Json) -> None:
        self.written[n] = roll

    def __delitem__(self, n: int) -> None:
        raise TypeError("A roll that has been dealt stays.")

    def values(self) -> Any:
        rows = self._run("SELECT n, roll FROM dealer_rolls WHERE place = ? ORDER BY n", self._place)
        return ({n: json.loads(text) for n, text in rows} | self.written).values()

    def __iter__(self) -> Iterator[int]:
        return (roll["n"] for roll in self.values())

    def __len__(self) -> int:
        return len(self.values())


@dataclass
class Match:
    """A match within a transaction."""

    transaction: Transaction
    place: int
    dealer: Dealer
    rolls: RollRows
    touched: float

    @classmethod
    def load(cls, transaction: Transaction, rows: list[Any]) -> "Match":
        if not rows:
            raise Unknown("There is no match with this id.")
        place, state, touched = rows[0]
        rolls = RollRows(transaction, place)
        try:
            return cls(transaction, place, Dealer.restore(state, rolls), rolls, touched)
        except ValueError:
            raise Refusal("damaged", "The stored match is damaged, or comes from a later version.") from None

    def save(self) -> None:
        update = "UPDATE dealer_matches SET state = ?, touched = ? WHERE place = ?"
        upsert = "INSERT INTO dealer_rolls VALUES (?, ?, ?) ON CONFLICT (place, n) DO UPDATE SET roll = excluded.roll"
        self.transaction.run_together(
            *((upsert, self.place, n, json.dumps(roll)) for n, roll in self.rolls.written.items()),
            (update, self.dealer.dump_secret(rolls=False), self.touched, self.place),
        )


class Store:
    """Each method returns only after its changes are on disk."""

    def __init__(self, database: Database, abandon_after: float, clock: Callable[[], float] = time.time) -> None:
        self._database, self._abandon_after, self._clock = database, abandon_after, clock

    def create(self, dealer: Dealer, history_keys: Sequence[str | None]) -> tuple[Json, bool]:
        """Stores a new match, with a key or None for each seat. Gives the record, and whether the match is new."""
        record, hashes = dealer.record(), [key and _hashed(key) for key in history_keys]
        with self._database.transaction(write=True) as transaction:
            transaction.queue_to_create()
            insert = "INSERT INTO dealer_matches (match_id, state, touched) VALUES (?, ?, ?)"
            values = record["matchId"], dealer.dump_secret(rolls=False), self._clock()
            for (place,) in transaction.run(f"{insert} ON CONFLICT (match_id) DO NOTHING RETURNING place", *values):
                seats = "INSERT INTO dealer_seats VALUES (?, 1, ?, FALSE), (?, 2, ?, FALSE)"
                transaction.run(seats, place, hashes[0], place, hashes[1])
                return record, True
        with self._change(record["matchId"]) as match:
            return _record_if_same(match, record, hashes), False

    @contextmanager
    def play(self, match_id: str) -> Iterator[Dealer]:
        """Gives the match's dealer for one call of the game's, while no other call can have it."""
        with self._change(match_id) as match:
            match.touched = self._clock()
            yield match.dealer

    def record(self, match_id: str) -> Json:
        with self._database.transaction(write=False) as transaction:
            match = Match.load(transaction, transaction.run(SELECT_MATCH, match_id))
            if not self._overdue(match):
                return match.dealer.record()
        with self._change(match_id) as match:
            return match.dealer.record()

    def page(self, cursor: str) -> Json:
        """The ids that follow the one in `cursor`, in the order of creation."""
        with self._database.transaction(write=False) as transaction:
            found = transaction.run("SELECT place FROM dealer_matches WHERE match_id = ?", cursor)
            if cursor and not found:
                raise Unknown("The cursor is not the id of a match.")
            select = "SELECT match_id FROM dealer_matches WHERE place > ? ORDER BY place LIMIT ?"
            ids = [match_id for (match_id,) in transaction.run(select, found[0][0] if found else 0, LIST_PAGE + 1)]
        return {"matches": ids[:LIST_PAGE], "next": ids[LIST_PAGE - 1] if len(ids) > LIST_PAGE else None}

    def history(self, key: str) -> Json:
        if not (seats := self._seats_of(key, LONGEST_HISTORY + 1)):
            raise Unknown("There is no history with this key.")
        matches = [{"matchId": match_id, "seat": seat} for match_id, seat in seats[:LONGEST_HISTORY]]
        return {"matches": matches} | ({"more": True} if len(seats) > LONGEST_HISTORY else {})

    def erase_name(self, match_id: str, seat: int, *, from_history: bool = False) -> Json:
        with self._change(match_id) as match:
            match.dealer.erase_name(seat)
            erased = "erased = TRUE, history = NULL" if from_history else "erased = TRUE"
            match.transaction.run(f"UPDATE dealer_seats SET {erased} WHERE place = ? AND seat = ?", match.place, seat)
            return match.dealer.record()

    def erase_player(self, key: str) -> None:
        """Erases a history, and the name in each of its matches. That goes match by match, so play never waits long."""
        while seats := self._seats_of(key, LIST_PAGE):
            for match_id, seat in seats:
                self.erase_name(match_id, seat, from_history=True)

    def check(self) -> None:
        with self._database.transaction(write=False) as transaction:
            transaction.run("SELECT version FROM dealer_version")

    def _seats_of(self, key: str, most: int) -> list[Any]:
        with self._database.transaction(write=False) as transaction:
            select = "SELECT match_id, seat FROM dealer_seats JOIN dealer_matches USING (place) WHERE history = ?"
            return transaction.run(f"{select} ORDER BY place DESC, seat DESC LIMIT ?", _hashed(key), most)

    def _overdue(self, match: Match) -> bool:
        return match.dealer.status == "playing" and self._clock() - match.touched >= self._abandon_after

    @contextmanager
    def _change(self, match_id: str) -> Iterator[Match]:
        """Locks a match, and saves it after the block. An overdue one is ended first, so nothing sweeps for those."""
        while True:
            with self._database.transaction(write=True) as transaction:
                match = Match.load(transaction, transaction.hold(SELECT_MATCH, match_id))
                if not self._overdue(match):
                    yield match
                    match.save()
                    return
                match.dealer.reveal(abandoned=True)
                match.save()  # in a transaction of its own, which a refused change does not undo


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def _record_if_same(match: Match, asked: Json, hashes: Sequence[str | None]) -> Json:
    """The match's record, if it was created as it is now asked for. What has been erased is not compared."""
    record = match.dealer.record()
    same = all(record.get(term) == asked.get(term) for term in ("scheme", "nonce", "mineCount", "tiles"))
    select = "SELECT seat, history, erased FROM dealer_seats WHERE place = ?"
    for seat, history, erased in match.transaction.run(select, match.place):
        has, wants = ([*each.get("players", ()), {}, {}][seat - 1] for each in (record, asked))
        same &= has.get("bot") == wants.get("bot")
        same &= bool(erased) or (has.get("name"), history) == (wants.get("name"), hashes[seat - 1])
    if not same:
        raise Refusal("already-set", "There is a match with this id, and it has other terms or players.")
    return record
