import sqlite3
from contextlib import closing

from fairpage.audit.publish.reader import LedgerReader
from tests.rig.processes import ROOT
from tests.rig.records import altered, honest, live


def seen(url, *ids):
    with closing(LedgerReader(url)) as reader:
        return [reader.note(match_id).seen for match_id in ids]


def test_the_report_says_whether_the_audit_saw_the_match_live(books, game, client_with):
    assert seen(books.url, "watched") == [None]
    game.add(live("watched"), honest("late"), altered(honest("bad")))
    books.audit()
    game.add(honest("watched"))
    books.audit()
    game.add(honest("unlisted"))
    client = client_with()
    answers = [client.get(f"/fair/report?match={name}").json for name in ("watched", "late", "bad", "unlisted", "nope")]
    assert [answer["audit"]["seen"] for answer in answers] == ["live", "ended", "ended", "no", "no"]


def test_a_ledger_of_version_1_says_it_too(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as connection:
        connection.executescript((ROOT / "tests/data/stored/ledger-1.sql").read_text())
    assert seen(f"sqlite:///{tmp_path}/old.sqlite", "open", "bad", "nope") == ["live", "ended", "no"]
