"""Lists as backends page them."""

import pytest

from fairpage.audit.run import listing
from tests.rig.records import honest

pytestmark = pytest.mark.parametrize("books", ["sqlite"], indirect=True)


def page(ids, following):
    return {"matches": list(ids), "next": following}


@pytest.fixture(autouse=True)
def _matches(game):
    game.add(*(honest(name, (3,)) for name in "abcdefg"))


def test_a_list_that_only_grows_is_resumed_and_read_whole_daily(books, game, monkeypatch):
    game.pages = {"": page("ab", "1"), "1": page("", "2"), "2": page("bca", "3"), "3": page("d", None)}
    assert (books.audit(), books.counts) == (0, {"verified": 4})
    game.pages |= {"3": page("de", "4"), "4": {"matches": ["f"]}}
    assert (books.audit(), books.counts, game.calls["?1"], game.calls["a"]) == (0, {"verified": 6}, 1, 1)
    game.pages["1"] = page("g", "2")
    monkeypatch.setattr(listing, "WALK_WHOLE_EVERY", 0)
    assert (books.audit(), books.counts) == (0, {"verified": 7})
    monkeypatch.undo()
    books.audit()
    assert game.calls["?1"] == 3, "a list that has once grown in the middle is never resumed again"


@pytest.mark.parametrize(
    "later",
    [
        {"": page("cd", "1"), "1": page("ef", "2"), "2": page("g", None)},  # by number, with the oldest deleted
        {"": page("ab", "1"), "1": page("ef", "2"), "2": page("g", None)},
        {"": page("gf", "x"), "x": page("ab", "1"), "1": page("cd", "2"), "2": page("e", None)},  # the newest first
        {"": page("ab", "x"), "x": page("cdefg", None)},  # the cursor has expired
    ],
)
def test_a_list_that_has_moved_is_walked_again(books, game, later):
    game.pages = {"": page("ab", "1"), "1": page("cd", "2"), "2": page("e", None)}
    books.audit()
    game.pages = later
    assert (books.audit(), books.counts) == (0, {"verified": 7})


@pytest.mark.parametrize(
    ("pages", "said"),
    [
        ({"": page("a", "1"), "1": page("b", "2"), "2": page("c", "1")}, "circles"),
        ({"": page("ab", "1"), "1": page("ab", "1")}, "circles"),  # the cursor is ignored
        ({"": {"matches": ["a"], "nextCursor": "1"}}, '"nextCursor"'),
        ({"": {"matches": ["a"], "paging": {"has_more": True}}}, '"paging.has_more"'),
        ({"": {"matches": ["a"], "total": 7}}, '"total"'),
    ],
)
def test_a_list_without_a_clear_end_stops_the_run(books, game, client, pages, said):
    game.pages = {"": page("a", None)}
    books.audit()
    game.pages = pages
    for _ in range(2):
        run = books.run("audit")
        assert run.exit_code == 2 and said in run.output
    assert 'id="cut-short"' in (text := client.get("/fair/transparency").text) and 'data-tone="verified"' not in text
    game.pages = {"": page("abc", None)}
    assert books.audit() == 0 and 'data-tone="verified"' in client.get("/fair/transparency").text


@pytest.mark.parametrize(
    "pages",
    [
        {"": {"matches": ["a", "b"]}},
        {"": {"matches": ["a", "b"], "total": 2, "status": "ok", "page": 1, "hasMore": False}},
        {"": {"matches": ["a", "b"], "accountId": 77}},
        {"": page("ab", None) | {"cursor": "b", "total": 9}, "b": page("", None)},
        {"": page("ab" * 10, None), "b": page("", None), "1": page("ab", None), "2": 400},
        {"": page("ab", "b"), "b": page("", "b")},
        {"": page("ab", "b"), "b": page("b", "b")},
    ],
)
def test_ways_to_end_a_list(books, game, pages):
    game.pages = pages
    assert (books.audit(), books.counts) == (0, {"verified": 2})
    assert {name for name in game.calls if name.startswith("?")} <= {"?", "?b"}
    assert books.run("doctor").exit_code == 0


@pytest.mark.parametrize(
    ("pages", "cursor"),
    [
        ({"": {"matches": ["a"], "weiter": "x"}, "x": {"matches": ["b"]}}, "x"),
        ({"": {"matches": ["a"], "next": None, "nextToken": "x"}, "x": {"matches": ["b"]}}, "x"),
        ({"": {"matches": ["a"] * 7}, "a": {"matches": ["b"]}}, "a"),
        ({"": page("a" * 50, None), "2": page("b", None)}, "2"),
    ],
)
def test_only_the_doctor_tries_cursors(books, game, pages, cursor):
    game.pages = pages
    assert books.audit() == 0 and game.calls[f"?{cursor}"] == 0
    run = books.run("doctor")
    assert run.exit_code == 2 and f'the cursor "{cursor}"' in run.output


@pytest.mark.parametrize(
    ("text", "status", "said", "read"),
    [
        ("Disputes in May\nmatch,note\na,x\nb,y", 0, "Line 1", 2),
        ("# from the desk\na\nb", 0, "Line 1", 2),
        ("no,match\n# 1,a\n#,b", 0, "", 2),
        ("c\nmatch\na\nb", 2, "Line 1", 2),
        ("a\n# c\nb", 2, "Line 2", 2),
        ("note,match\nx,a\nc\ny,b", 2, "Line 3", 2),
        ('match,note\na,"late\nb,y\nc,z', 2, "line 2", 0),
        ('match,note\na,"late\nb,"y"\nc,z', 2, "line 2", 0),
        ('match,note\na,"late\nm2,y\nm3,a board of 15"\nb,z', 2, "Line 4", 2),
        ('match,note\na,"late,\nand again, I think"\nb,"two\nlines"', 0, "", 2),
        ("player,match\nAnn,a\nSmith, Jo,c\nBo,b,,", 2, "Line 3", 2),
        ("match,player\na,Ann\nb,Smith, Jo", 0, "", 2),
        ('a\n"b\nc"\nd', 2, "line 2", 0),
    ],
)
def test_a_row_that_was_not_used_is_reported(books, tmp_path, text, status, said, read):
    (tmp_path / "ids.csv").write_text(text)
    run = books.run("audit", "--ids", tmp_path / "ids.csv")
    assert (run.exit_code, books.counts.get("verified", 0)) == (status, read) and said in run.stderr
