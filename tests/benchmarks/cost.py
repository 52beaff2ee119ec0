"""The costliest records and forms below the limits, in seconds of CPU for one request."""

import json
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

from fairpage import create_app
from fairpage.core.record import MAX_BYTES
from fairpage.web.server import tune_interpreter
from tests.benchmarks.figures import Figure
from tests.rig.backend import GameBackend
from tests.rig.records import honest, live, without


def packed(value):
    return json.dumps(value, separators=(",", ":")).encode()


def filled(record, item):
    """The record, with a list of this item that brings it to the size limit."""
    return packed(record | {"log": [item] * ((MAX_BYTES - len(packed(record)) - 20) // (len(packed(item)) + 1))})


def worst_answers(long):
    """The backend's, for a match that the site has not seen."""
    playing = without(live(), "matchId")
    bare = [roll["dice"] for roll in long["rolls"]]
    return {
        "a record with 34 spellings of rolls": packed(long | {"rolls" + "_" * more: bare for more in range(34)}),
        "a live answer of empty lists": filled(playing, []),
        "a live answer of empty objects": filled(playing, {}),
        "a live answer of small numbers": filled(playing, 1),
    }


def worst_forms(long):
    """Seeds with a space at the end are tried both ways, and wrong dice set off the search for hints."""
    seeds = {name: f"{long[name]} " for name in ("serverSeed", "clientSeed", "matchId")}
    seeds["commitment"] = long["commitment"]
    board = {"scheme": "mines-shake256", "nonce": 1, "tiles": 400, "mineCount": 399}
    return {
        "20,000 typed rolls, all wrong": seeds | {"dice": "31 " * 20_000},
        "20,000 typed one-roll games": seeds | {"dice": "game 31\n" * 20_000},
        "typed dice that are all separators": seeds | {"dice": "31" + ",\n" * 199_000},
        "typed dice that are all headings": seeds | {"dice": "game\n" * 79_000},
        "typed mines on the largest board": seeds | board | {"minePositions": " ".join(map(str, range(399)))},
    }


def timed(name, send, *arguments, **options):
    started = time.process_time()
    status = send(*arguments, **options).status_code
    assert status < 500, name
    return Figure(name, time.process_time() - started, "s", f"of CPU, status {status}", at_most=1)


def cost():
    """In a process of its own, since a worker's tuning would change the other benchmarks."""
    with ProcessPoolExecutor(1, initializer=tune_interpreter) as pool:
        return pool.submit(all_figures).result()


def all_figures():
    return list(figures())


def figures():
    long = honest("long1", (19_990,))
    with GameBackend() as game, tempfile.TemporaryDirectory() as folder:
        app = create_app(game.environ | {"FAIRPAGE_DATABASE_URL": f"sqlite:///{folder}/ledger.sqlite"})
        client = app.test_client()
        game.add(honest("first"))
        client.get("/fair?match=first")  # these two compile the templates
        client.post("/fair/check", data={"record": json.dumps(honest())})
        for number, (name, body) in enumerate(worst_answers(long).items()):
            match_id = f"long{number + 1}"
            game.matches[match_id] = lambda handler, body=body: handler.reply(body)
            yield timed(name, client.get, f"/fair?match={match_id}")
        for name, form in worst_forms(long).items():
            yield timed(name, client.post, "/fair/check", data=form, content_type="multipart/form-data")
        app.extensions["fairpage"].close()
