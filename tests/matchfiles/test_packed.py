"""Zips, .xg and .bgf, and the bounds on reading them."""

import gzip
import zipfile
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairpage.core.errors import BadInput, TooLarge
from fairpage.luck.matches import match_of_file
from fairpage.luck.replay import replay
from fairpage.luck.request import read_request
from fairpage.matchfiles.budget import Budget, OverBudget
from fairpage.matchfiles.reader import read_match_file
from tests.rig.packed import BGF_HEADER, bgf_file, xg_around, xg_file, zipped

TURNS = [
    (1, (6, 2), [(13, 7), (13, 11)]),
    (0, (6, 5), [(24, 18), (18, 13)]),  # it hits in passing
    (1, (6, 6), []),
    (0, (3, 1), [(8, 5), (6, 5)]),
]
MAT = """1 point match
 Game 1
 Ann : 0                   Bob : 0
 1)                        62: 13/7 13/11
 2) 65: 24/18*/13          66:
 3) 31: 8/5 6/5
    Wins 1 point
"""
FILES = {"a.mat": MAT.encode(), "b.xg": xg_file(TURNS), "c.bgf": bgf_file(TURNS)}


def summary(match):
    (game,) = match_of_file(match, "f").games
    return match.names, match.winner, [turn[:3] for turn in game.turns], replay(game)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
def test_every_format_gives_the_same_alone_and_in_a_zip(method):
    clutter = {"folder/": "", "__MACOSX/._a.mat": "x", ".DS_Store": "x"}
    in_zip = read_match_file(zipped(FILES | clutter, method))
    assert [match.part for match in in_zip] == list(FILES)
    alone = [match for data in FILES.values() for match in read_match_file(data)]
    assert [summary(match) for match in alone + in_zip] == [summary(alone[0])] * 6
    assert summary(alone[0])[3][1] == []


@pytest.mark.parametrize("write", [xg_file, bgf_file])
@pytest.mark.parametrize(("winner", "seat"), [(1, 2), (None, None)])
def test_names_and_results(write, winner, seat):
    (match,) = read_match_file(write(TURNS, ("Анна 🎲", "Bob"), winner))
    assert (match.names, match.winner, match.in_progress) == (("Анна 🎲", "Bob"), seat, not seat)


def test_a_zip_for_luck_may_be_as_large_as_its_files_sent_singly():
    data = zipped({"a.mat": MAT, ".padding": bytes(8_000_000)}, zipfile.ZIP_STORED)
    (match,) = read_request([], "", [("all.zip", data)]).files
    assert match.roll_count and match.source == "all.zip (a.mat)"
    with pytest.raises(TooLarge, match=r"no room for third\.zip"):
        read_request([], "", [("first.zip", data), ("second.zip", data), ("third.zip", data)])
    with pytest.raises(TooLarge, match="larger than 4 MiB"):
        read_match_file(data)


def test_what_cannot_be_read_in_a_zip_is_named():
    data = zipped({"a.mat": MAT, "notes.txt": "hello", "in.zip": zipped(FILES), "big.mat": " " * (2**22 + 1)})
    match, *missing = read_request([], "", [("all.zip", data)]).files
    assert match.source == "all.zip (a.mat)"
    assert [(one.source, one.error.message.key) for one in missing] == [
        ("all.zip (notes.txt)", "match-file.no-games"),
        ("all.zip (in.zip)", "match-file.bad-zip"),
        ("all.zip (big.mat)", "match-file.too-large"),
    ]


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: zipped({}), "not a match file"),
        (lambda: zipped(FILES)[:-30], "Unpack it"),
        (lambda: zipped(FILES, zipfile.ZIP_BZIP2), "Unpack it"),
        (lambda: FILES["b.xg"][:-30], "could not be read"),
        (lambda: FILES["c.bgf"][:-30], "could not be read"),
        (lambda: xg_around(bytes(2**24 + 1)), "too much"),
        (lambda: BGF_HEADER + gzip.compress(bytes(2**22 + 1), 1), "too much"),
        (lambda: BGF_HEADER + b":)\n\0\x24" + b"\x3f" * 2**20, "could not be read"),
        (lambda: BGF_HEADER + b":)\n\0" + b"\xf8" * 10_000, "could not be read"),
    ],
)
def test_damaged_and_swollen_files_are_refused(write, cause):
    with pytest.raises(BadInput, match=cause):
        read_match_file(write())


@pytest.mark.parametrize("budget", [Budget(steps=10, until=inf), Budget(unpacked=20_000, until=inf), Budget(until=0)])
def test_a_zip_s_files_share_one_budget(budget):
    with pytest.raises(OverBudget):
        read_match_file(zipped({f"{n}/{name}": FILES[name] for n in (1, 2) for name in FILES}), budget)


@pytest.mark.slow
@pytest.mark.parametrize("line_end", ["\f", "\v", "\x1c", "\u2028"])
def test_no_kind_of_line_end_gets_round_the_limit(line_end):
    with pytest.raises(TooLarge):
        read_request([], "", [("a.mat", (line_end * 99_000).encode())] * 4)


@given(st.sampled_from([zipped(FILES), BGF_HEADER + gzip.decompress(FILES["c.bgf"][len(BGF_HEADER) :])]), st.data())
def test_a_changed_byte_gives_matches_or_a_refusal(whole, data):
    at = data.draw(st.integers(0, len(whole) - 1))
    try:
        matches = read_match_file(whole[:at] + data.draw(st.binary(min_size=1, max_size=1)) + whole[at + 1 :])
    except BadInput as refusal:
        assert "match file" in str(refusal)
    else:
        assert any(match_of_file(match, "f").roll_count for match in matches if match.games)
