"""A database of each released version opens, and its live matches go on. Never make those files again."""

import json
from contextlib import closing

import pytest

from fairpage import verify
from fairpage.dealer.database import Database, Unavailable
from tests.audit.stored import restore
from tests.dealer.conftest import Service
from tests.rig.dealing import SCHEMES, Game
from tests.rig.processes import ROOT

KEY = "a-key-that-nobody-guesses"


def test_version_1(database_url):
    records = json.loads((ROOT / "tests/data/stored/dealer-store-1.json").read_text())
    restore("dealer-store-1", database_url)
    with closing(Service(database_url)) as service:
        assert [service("GET", f"/matches/{record['matchId']}") for record in records] == records
        for scheme in SCHEMES:
            game = Game(service, f"live-{scheme}", scheme, KEY)
            record = service("PUT", f"/matches/{game.id}", game.body)
            if rolls := record.get("rolls"):
                game.rolls, game.game, game.mover = list(rolls), rolls[-1]["game"], 3 - rolls[-1]["seat"]
            game.commitment = record["commitment"]
            assert game.is_in(ended := game.play().end()) and verify(ended).verdict == "verified"
        Game(service, "new", history=KEY).begin()
        ids = [*(record["matchId"] for record in records), "new"]
        assert service("GET", "/matches")["matches"] == ids
        assert [entry["matchId"] for entry in service("GET", f"/history/{KEY}")["matches"]] == ids[::-1]


def test_a_later_version_is_refused(service):
    service.sql("UPDATE dealer_version SET version = version + 1")
    with pytest.raises(Unavailable, match="later version"):
        Database(service.url)
