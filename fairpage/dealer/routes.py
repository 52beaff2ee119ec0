"""The service's routes. A function's docstring is its summary in the OpenAPI document."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from fairpage.core.messages import Json
from fairpage.core.schemes import DEFAULT_SCHEME, SCHEMES
from fairpage.dealer import schemas
from fairpage.dealer.match import Dealer
from fairpage.dealer.refusals import Refusal
from fairpage.dealer.store import Store

Caller = Literal["anyone", "site", "game"]  # each may do all that those before it may
Handler = Callable[["Call"], Json | tuple[Json, int]]


@dataclass
class Call:
    """A request that has been read, with the store that it is for."""

    store: Store
    first_roll: int
    body: Json
    id: str = ""
    seat: int = 0
    n: int = 0
    key: str = ""
    cursor: str = ""


class Route(NamedTuple):
    method: str
    path: str
    body: Json | None
    answer: Json
    caller: Caller
    handle: Handler


ROUTES: list[Route] = []


def route(line: str, body: Json | None, answer: Json, caller: Caller = "game") -> Callable[[Handler], Handler]:
    def add(handle: Handler) -> Handler:
        method, path = line.split()
        ROUTES.append(Route(method, path, body, answer, caller, handle))
        return handle

    return add


@route("PUT /matches/{id}", schemas.NEW_MATCH, schemas.RECORD)
def create_match(call: Call) -> tuple[Json, int]:
    """Create a match or a mines round, and commit to its seed."""
    scheme, players = call.body.get("scheme", DEFAULT_SCHEME), call.body.get("players", [])
    terms = {name.replace("Count", "_count"): call.body[name] for name in schemas.MINES_TERMS if name in call.body}
    if "mine_count" not in terms if SCHEMES[scheme].deals_mines else terms:
        raise Refusal("bad-argument", "A mines round needs mineCount. Only it takes that, tiles and nonce.")
    names = [player.get("name") for player in players]
    bots = [seat for seat, player in enumerate(players, 1) if player.get("bot")]
    dealer = Dealer(call.id, scheme=scheme, names=names, bots=bots, first_roll=call.first_roll, **terms)
    keys = [player.get("history") for player in players]
    record, is_new = call.store.create(dealer, keys + [None] * (2 - len(keys)))
    return record, 201 if is_new else 200


@route("PUT /matches/{id}/seats/{seat}/seed", schemas.SEED, schemas.RECORD)
def set_seed(call: Call) -> Json:
    """Give a player's seed, before anything is dealt. A seat keeps its first. Not for dice-chain."""
    with call.store.play(call.id) as dealer:
        seated = dealer.record().get("players", [])[call.seat - 1 : call.seat]
        if any(player.get("clientSeed") not in (None, call.body["seed"]) for player in seated):
            raise Refusal("already-set", "The seat already has another seed.")
        dealer.set_client_seed(call.seat, call.body["seed"])
        return dealer.record()


@route("POST /matches/{id}/request", schemas.NOTHING, schemas.REQUEST)
def request_seeds(call: Call) -> Json:
    """Get the request for the next dice-chain roll, which has then gone out."""
    with call.store.play(call.id) as dealer:
        return dealer.request()


@route("POST /matches/{id}/seats/{seat}/share", schemas.SHARE, schemas.REQUEST)
def share(call: Call) -> Json:
    """Pass on a device's answer, and get the request as it now stands."""
    with call.store.play(call.id) as dealer:
        return dealer.share(call.seat, call.body)


@route("PUT /matches/{id}/rolls/{n}", schemas.TURN, schemas.ROLL)
def deal_roll(call: Call) -> Json:
    """Deal the next roll, or get an earlier one again. An opening takes no seat, and a tie has none."""
    with call.store.play(call.id) as dealer:
        return dealer.deal(call.n, **call.body)


@route("PUT /matches/{id}/rolls/{n}/move", schemas.MOVE, schemas.ROLL)
def note_move(call: Call) -> Json:
    """Note how a roll was played."""
    with call.store.play(call.id) as dealer:
        dealer.move(call.n, call.body["move"])
        return dealer.deal(call.n) | call.body


@route("POST /matches/{id}/mines", schemas.NOTHING, schemas.MINES)
def deal_mines(call: Call) -> Json:
    """Get a round's mines, which the game must keep secret until the round ends."""
    with call.store.play(call.id) as dealer:
        dealt = dealer.status != "playing" and dealer.record().get("minePositions")
        return {"minePositions": dealt or dealer.mines()}


@route("PUT /matches/{id}/end", schemas.END, schemas.RECORD)
def end_match(call: Call) -> Json:
    """End the match, which reveals its seed."""
    status = call.body.get("status", "finished")
    with call.store.play(call.id) as dealer:
        if dealer.status not in ("playing", status):
            raise Refusal("ended", f"The match has already ended as {dealer.status}.")
        dealer.reveal(abandoned=status == "abandoned", winner=call.body.get("winner"))
        return dealer.record()


@route("DELETE /matches/{id}/seats/{seat}/name", None, schemas.RECORD)
def erase_name(call: Call) -> Json:
    """Erase a player's name from one match. No verdict changes."""
    return call.store.erase_name(call.id, call.seat)


@route("DELETE /history/{key}", None, schemas.NOTHING)
def erase_player(call: Call) -> Json:
    """Erase a player's history, and their name from each match in it. No verdict changes."""
    call.store.erase_player(call.key)
    return {}


@route("GET /matches/{id}", None, schemas.RECORD, "site")
def get_record(call: Call) -> Json:
    """Get the record, which is safe to publish at any time."""
    return call.store.record(call.id)


@route("GET /matches", None, schemas.LIST, "site")
def list_matches(call: Call) -> Json:
    """List the matches in the order of creation, after the one whose id is the cursor."""
    return call.store.page(call.cursor)


@route("GET /history/{key}", None, schemas.HISTORY, "site")
def get_history(call: Call) -> Json:
    """List a player's matches, newest first."""
    return call.store.history(call.key)


@route("GET /health", None, schemas.HEALTH, "anyone")
def health(call: Call) -> Json:
    """Ask whether the database can be read."""
    call.store.check()
    return {"status": "ok"}
