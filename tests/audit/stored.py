"""The matches that the stored ledgers were made from, and how to load one. Never make those files again."""

import sqlite3
from contextlib import closing

from fairpage.audit.ledger.database import open_engine, parse_url, sqlite_file
from tests.rig.processes import ROOT
from tests.rig.records import altered, honest, live, mines, without


def live_round(match_id, **terms):
    return without(mines(match_id, **terms), "serverSeed", "minePositions") | {"status": "playing"}


def stored_matches():
    return [
        honest("fair"),
        altered(honest("bad")),
        without(honest("withheld"), "serverSeed"),
        live("open"),
        *(honest(name, seed_label="twice") for name in ("twin-1", "twin-2")),
        honest("held", seed_label="in use"),
        live("holder", seed_label="in use"),
        mines("old-round", nonce=1),
        live_round("live-round", nonce=2),
    ]


def restore(name, database_url):
    """`name` is followed by the kind of database in the file's name."""
    url = parse_url(database_url)
    script = (ROOT / f"tests/data/stored/{name}.{url.get_backend_name()}.sql").read_text()
    if path := sqlite_file(url):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
    else:
        with open_engine(url, write=True).begin() as connection:
            connection.exec_driver_sql(script)
