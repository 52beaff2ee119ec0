"""What release 0.2.0 wrote and answered. It made the files in `data/`, so never make them again with a later one.

The match "kit" was joined with the client kit, and has four records: `waiting`, `playing`, `honest`, and `forged`,
which adds up but has another server seed. The keys were made for these tests and guard nothing.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.release.released import STORED

DATA = Path(__file__).with_name("data")


def load(name, **options):
    return json.loads((DATA / name).read_text(), **options)


RECORDS, REPORTS, KIT, KEYS = map(load, ("records.json", "reports.json", "kit.json", "keys.json"))
VKEY, OTHER_VKEY = KEYS["site"]["verifier"], KEYS["next"]["verifier"]
RECEIPT = (DATA / "receipt.txt").read_text()
# The engine's last digits depend on the processor.
LUCK = load("luck.json", parse_float=lambda text: pytest.approx(float(text), abs=0.01))


def codes(answer):
    return {finding["code"] for finding in answer["findings"]}


def restore_ledger(game):
    game.matches = load("ledger-records.json")
    with closing(sqlite3.connect(game.environ["FAIRPAGE_DATABASE_URL"].removeprefix("sqlite:///"))) as connection:
        connection.executescript((STORED / "ledger-2-full.sqlite.sql").read_text())
