"""An untidy backend that goes its own seeded way, and remembers what it did and what it showed."""

import copy
import json
import random
from dataclasses import dataclass, field

import httpx

from fairpage import Dealer
from tests.rig.records import without

PAGE = 4
PAGINGS = ["by-id", "by-number", "by-offset", "newest-first", "newest-first-by-number", "no-last-next", "endless-tail"]


def each_roll(record, change):
    return record | {"rolls": [change(roll) for roll in record["rolls"]]}


def erased_account(record):
    return without(record, "clientSeed") | {"players": [record["players"][0], {"name": "Deleted"}]}


# What an honest site may do to an ended record.
ARCHIVES = {
    "sorted": lambda record: each_roll(record, lambda roll: roll | {"dice": sorted(roll["dice"])}),
    "no ties": lambda record: record | {"rolls": [roll for roll in record["rolls"] if "seat" in roll]},
    "renamed": lambda record: record | {"players": [player | {"name": "x"} for player in record["players"]]},
    "erased account": erased_account,
    "no seats": lambda record: each_roll(record, lambda roll: without(roll, "seat")),
    "no games": lambda record: each_roll(record, lambda roll: without(roll, "game")),
    "bare dice": lambda record: each_roll(record, lambda roll: roll["dice"]),
    "no rolls": lambda record: without(record, "rolls"),
    "no players": lambda record: without(record, "players"),
    "no commitment": lambda record: without(record, "commitment"),
    "no seed": lambda record: without(record, "serverSeed"),
}


def deal(match_id, games, server_seed, seeds):
    dealer = Dealer(match_id, server_seed=server_seed)
    for seat, seed in enumerate(seeds, 1):
        dealer.set_client_seed(seat, seed)
    for game, turns in enumerate(games, 1):
        seat = dealer.opening(game)[-1].seat
        for _ in range(turns):
            seat = 3 - seat
            dealer.roll(dealer.next_n, seat)
    dealer.reveal()
    return dealer.record()


@dataclass
class Match:
    match_id: str
    games: list
    record: dict
    played: int = -1  # how many rolls; at -1 the second seed has not arrived
    ended: bool = False
    lags: bool = False
    archive: str | None = None
    deleted: bool = False
    listed: bool = False
    tampering: str | None = None
    caught: bool = False  # the audit has been shown enough to see the tampering
    shown: set = field(default_factory=set)  # what it was shown of the honest record

    def as_served(self):
        record, rolls = copy.deepcopy(self.record), self.record["rolls"]
        if self.ended:
            record["rolls"] = rolls[:-1] if self.lags else rolls
            return ARCHIVES[self.archive](record) if self.archive else record
        record = without(record, "serverSeed") | {"status": "playing", "rolls": rolls[: max(0, self.played)]}
        return erased_account(record) if self.played < 0 else record

    def serve(self):
        if self.tampering:
            needs = {"a roll": None, "server seed": "commitment", "player's seed": "rolls", "shortened": "end"}
            self.caught |= needs[self.tampering] in {None, *self.shown}
        else:
            self.shown |= (
                {"commitment"} | ({"rolls"} if self.played > 0 else set()) | ({"end"} if self.ended else set())
            )
        return self.as_served()

    def tamper(self, how):
        self.tampering, self.lags = how, False
        server_seed, seeds = self.record["serverSeed"], [player["clientSeed"] for player in self.record["players"]]
        if how == "a roll":
            self.record["rolls"][-1]["dice"][0] = self.record["rolls"][-1]["dice"][0] % 6 + 1
        elif how == "shortened":
            del self.record["rolls"][-4:]
        elif how == "server seed":
            self.record = deal(self.match_id, self.games, f"other {server_seed}", seeds)
        else:
            self.record = deal(self.match_id, self.games, server_seed, [seeds[0], "the house's choice"])


class World:
    def __init__(self, seed, paging):
        self.chance, self.paging = random.Random(seed), paging
        self.matches, self.down = {}, False
        self.transport = httpx.MockTransport(self._answer)

    def step(self):
        chance = self.chance
        kept = [match for match in self.matches.values() if not match.deleted]
        live = [match for match in kept if not match.ended]
        untouched = [match for match in kept if match.ended and not (match.tampering or match.archive)]
        act = chance.choices(
            ["create", "play", "end", "catch up", "archive", "delete", "tamper"], [6, 5, 5, 1, 2, 1, 2]
        )[0]
        if act == "create":
            match_id, games = f"{chance.getrandbits(40):x}", [chance.randint(5, 8) for _ in range(chance.randint(1, 4))]
            record = deal(match_id, games, f"server seed of {match_id}", [f"{match_id}-1", f"{match_id}-2"])
            self.matches[match_id] = Match(match_id, games, record)
        elif act == "play" and live:
            match = chance.choice(live)
            match.played = min(match.played + chance.randint(1, 12), len(match.record["rolls"]))
        elif act == "end" and live:
            match = chance.choice(live)
            match.ended, match.played, match.lags = True, len(match.record["rolls"]), chance.random() < 0.3
        elif act == "catch up":
            for match in kept:
                match.lags = False
        elif act == "archive" and (read := [match for match in untouched if "end" in match.shown]):
            match = chance.choice(read)
            match.archive, match.lags = chance.choice(list(ARCHIVES)), False
        elif act == "delete" and kept:
            chance.choice([kept[0], chance.choice(kept)]).deleted = True
        elif act == "tamper" and untouched:
            chance.choice(untouched).tamper(chance.choice(["a roll", "server seed", "player's seed", "shortened"]))

    def _answer(self, request):
        if self.down:
            return httpx.Response(200, stream=httpx.ByteStream(b"<h1>Back soon</h1>"))
        if request.url.path == "/list":
            body = self._page(request.url.params["cursor"])
        elif (match := self.matches[request.url.path.removeprefix("/m/")]).deleted:
            return httpx.Response(404)
        else:
            body = match.serve()
        return httpx.Response(200, stream=httpx.ByteStream(json.dumps(body).encode()))

    def _page(self, cursor):
        ever = list(self.matches)[:: -1 if "newest" in self.paging else 1]
        ids = [match_id for match_id in ever if not self.matches[match_id].deleted]
        if "number" in self.paging:
            rest, following = ids[int(cursor or 0) * PAGE :], int(cursor or 0) + 1
        elif "offset" in self.paging:
            rest, following = ids[int(cursor or 0) :], int(cursor or 0) + PAGE
        else:
            rest = [match_id for match_id in ids if not cursor or ever.index(match_id) > ever.index(cursor)]
            following = rest[:PAGE][-1] if rest else cursor
        for match_id in rest[:PAGE]:
            self.matches[match_id].listed = True
        if len(rest) > PAGE or self.paging == "endless-tail":
            return {"matches": rest[:PAGE], "next": following}
        return {"matches": rest} | ({} if self.paging == "no-last-next" else {"next": None})
