"""The costliest messages that the desk takes, in seconds of CPU once their first record is fetched."""

import io
import re
import tempfile
import time

from fairpage import create_app
from tests.benchmarks.figures import Figure
from tests.rig.backend import GameBackend
from tests.rig.records import honest

PAGE = "https://game.example/fair?match="


def worst_cases(game):
    """Each name with its form. It gives `game` the matches that they need."""
    long = honest("long1", (19_990,))
    game.add(long | {"matchId": "failed1"}, long, *(honest(f"short{number}") for number in range(50)))
    game.add(long | {"matchId": "bare1", "rolls": [roll["dice"] for roll in long["rolls"]]})
    links = " ".join(f"{PAGE}failed1#commitment={number:064x}" for number in range(50))
    fifty = " ".join(f"short{number}" for number in range(50))
    one_roll_games = "".join(f"Game {number}\n1) 31: 8/4\n" for number in range(1, 20_001)).encode()
    sgf = b"(;FF[4]GM[6]" + b";W[31hefe];B[42abcd]" * 10_000 + b")"
    return {
        "50 links to one long failed match": {"message": links},
        "the same, with 20,000 one-roll games": {"message": links, "file": one_roll_games},
        "that file, and a record without games": {"message": "bare1", "file": one_roll_games},
        "that file, and 50 matches": {"message": fifty, "file": one_roll_games},
        "an SGF file of 20,000 rolls": {"message": "long1", "file": sgf},
        "eight remembered rolls in a long match": {"message": "long1 6-6 5-5 4-4 3-3 2-2 1-1 2-1 3-1"},
        "14,000 possible ids": {"message": "see " + " ".join(map(str, range(100_000, 114_000)))},
        "20,000 groups of hex digits": {"message": "abcd " * 19_999},
        "50,000 small numbers": {"message": "1 " * 49_999},
        "one link with 10,000 ids": {"message": PAGE + "short1" + "&match=a1" * 10_000},
    }


def cost():
    with GameBackend() as game, tempfile.TemporaryDirectory() as folder:
        forms = worst_cases(game)
        app = create_app(game.environ | {"FAIRPAGE_DATABASE_URL": f"sqlite:///{folder}/ledger.sqlite"})
        client = app.test_client()
        client.post("/fair/support", data={"message": "short0"})  # compiles the templates
        for name, form in forms.items():
            upload = {"file": (io.BytesIO(form["file"]), "match")} if "file" in form else {}
            client.get("/fair/record", query_string={"match": re.search(r"[a-z]+1\b|$", form["message"])[0]})
            started = time.process_time()
            assert client.post("/fair/support", data=form | upload).status_code == 200
            yield Figure(name, time.process_time() - started, "s", "of CPU", at_most=1)
        app.extensions["fairpage"].close()
