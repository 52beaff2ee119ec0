"""A dice race against the house: `Dealer` on this side, and the client kit in game.js.

Run `python examples/race/game.py [PORT]` and open the address that it prints. For receipts, first
`export $(fairpage keygen race.example | head -n 1)`. It keeps its matches in memory, and has no accounts.
"""

import os
import secrets
import sys
import threading
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.serving import run_simple

from fairpage import Dealer, create_app

PLAYER, HOUSE = 1, 2
FINISH = 30

game = Flask(__name__, static_folder=".", static_url_path="")
dealers: dict[str, Dealer] = {}
one_at_a_time = threading.Lock()


def dealer_of(match_id: str) -> Dealer:
    return dealers.get(match_id) or abort(404)


def state(dealer: Dealer) -> dict[str, Any]:
    record = dealer.record()
    rolls = record["rolls"]
    pips = [sum(sum(roll["dice"]) for roll in rolls if roll.get("seat") == seat) for seat in (PLAYER, HOUSE)]
    return {"rolls": rolls, "pips": pips, "ended": record["status"] != "playing"}


@game.get("/")
def front() -> Response:
    return game.send_static_file("index.html")


@game.post("/matches")
def create() -> dict[str, str]:
    match_id = secrets.token_hex(6)
    dealers[match_id] = Dealer(match_id, names=["You", "House"], bots=[HOUSE])
    return {"matchId": match_id}


@game.post("/matches/<match_id>/seat")
def sit(match_id: str) -> dict[str, Any]:
    """A seat's first seed stands, whichever device sent it."""
    seed = request.get_json().get("seed")
    with one_at_a_time:
        dealer = dealer_of(match_id)
        record = dealer.record()
        if seed and not record["rolls"] and "clientSeed" not in record["players"][0]:
            dealer.set_client_seed(PLAYER, seed)
        return state(dealer) | {"seedTaken": dealer.record()["players"][0].get("clientSeed") == seed}


@game.post("/matches/<match_id>/roll")
def roll(match_id: str) -> dict[str, Any]:
    with one_at_a_time:
        dealer = dealer_of(match_id)
        if not state(dealer)["ended"]:
            if rolls := state(dealer)["rolls"]:
                dealer.roll(dealer.next_n, seat=3 - rolls[-1]["seat"])
            else:
                dealer.opening(1)
            if max(state(dealer)["pips"]) >= FINISH:
                dealer.reveal()
        return state(dealer)


@game.get("/matches/<match_id>/record")
def record(match_id: str) -> dict[str, Any]:
    """All that fairpage asks of a backend."""
    with one_at_a_time:
        return dealer_of(match_id).record()


def main(port: int) -> None:
    backend = {"FAIRPAGE_BACKEND_URL": f"http://127.0.0.1:{port}/matches/{{match}}/record"}
    fair = create_app({"FAIRPAGE_SITE_NAME": "Dice race", **os.environ, **backend})

    def both(environ: Any, start_response: Any) -> Any:
        is_fair = environ["PATH_INFO"].split("/")[1] == "fair"
        return (fair if is_fair else game)(environ, start_response)

    run_simple("127.0.0.1", port, both, threaded=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 8002)
