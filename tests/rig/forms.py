"""What people give to /fair/check, with the answer that both the server and the browser must give."""

import json
from typing import NamedTuple

from fairpage.demo.matches import MATCHES
from tests.rig.matchfiles import match_file
from tests.rig.processes import ROOT
from tests.rig.records import altered, dealt, honest, hostile, in_use, live, mines, without
from tests.rig.slips import SLIPS


class Expected(NamedTuple):
    verdict: str | None  # None where nothing may be judged
    says: str = ""
    at: str = ""  # the field at which that is said


def asked(at, says):
    return Expected(None, says, at)


def seeds_of(record):
    names = ("scheme", "serverSeed", "commitment", "clientSeed", "matchId")
    return {name: record[name] for name in names if name != "matchId" or record["scheme"] == "dice-bytes"}


def written(rolls, form="{}{}", between=" "):
    return between.join(form.format(*roll["dice"], move) for move, roll in enumerate(rolls, 1))


def in_groups(digits):
    return " ".join(digits[start : start + 8] for start in range(0, 64, 8))


VERIFIED = Expected("verified")
MATCH, BOARD = MATCHES["abc123"](), MATCHES["mines"]()  # 44 63 32 53 13, and mines on 24 14 21 13 23
SEEDS, ROUND = seeds_of(MATCH) | {"dice": "63 32 53 13"}, seeds_of(BOARD) | {"nonce": "7", "mineCount": "5"}
SEED, HASH = MATCH["serverSeed"], MATCH["commitment"]
LINK = "https://game.example/fair?match=abc123#commitment=" + HASH


def _dice():
    played = [roll for roll in MATCH["rolls"] if "seat" in roll]
    games = [f"Game {game}\n" + written(r for r in played if r["game"] == game) for game in (1, 2, 3, 4)]
    styles = [("{}{}", " "), ("{}-{}", ", "), ("{1} {0}", "\r\n\r\n"), ("({},{})", ";"), ("{2}. {0}/{1}", "\n")]
    fitting = [
        *(written(played[:12], *style) for style in styles),
        "\n".join(games),
        "game 44 63 32",
        "Game 1: 6-3, 3-2",
        "game 6-3 3-2",
        "GAME #1:6:3 3:2",
        "Game 1 - 63 32\nGame 1 - 53",
        "game 1 6 3, 3 2",
        "1. game: 63 32",
        "\u200f٦٣، ٣٢ ५३ \uff11\uff0d\uff13",
    ]
    for dice in fitting:
        yield SEEDS | {"dice": dice}, VERIFIED
    for dice, expected in [
        ("54 63 32 53", Expected("failed", "Roll 1 was recorded as 5-4, but the seeds give 4-4.")),
        ("63 63 32 53", Expected("failed", "Roll 1 was recorded as 6-3")),
        ("33 32 53 13", Expected("failed", "Roll 2 was recorded as 3-3")),
        ("64 32 53 13", Expected("failed", "Roll 2 was recorded as 6-4")),
        ("63 11 11", Expected("failed", "The usual slips", "dice")),
        ("63\n3-7", asked("dice", "Line 2 of the dice: “3-7”")),
        ("6-3, 6, 5-2, 4", asked("dice", "Line 1 of the dice")),
        (games[2], asked("dice", "it has game 3 where game 1 is due")),
        ("11 " * 20_001, asked("dice", "too many rolls")),
        ("63 e" + "\u0301" * 30_000 + "\u0316" * 30_000, asked("dice", "is not a roll")),
        ("", Expected("incomplete", "Type the dice", "dice")),
    ]:
        yield SEEDS | {"dice": dice}, expected
    tied = honest(games=[3] * 12)
    untied = [roll for roll in tied["rolls"] if "seat" in roll]
    by_game = "\n".join(f"game {written(r for r in untied if r['game'] == game)}" for game in range(1, 13))
    yield seeds_of(tied) | {"dice": by_game}, VERIFIED
    yield seeds_of(tied) | {"dice": written(untied)}, Expected("incomplete", "put the word “game”", "dice")
    words = honest(scheme="dice-uint32")
    yield seeds_of(words) | {"dice": written(words["rolls"])}, VERIFIED


def _seeds():
    for change, expected in [
        ({"serverSeed": f" {SEED}\t", "clientSeed": f" {MATCH['clientSeed']} "}, VERIFIED),
        ({"serverSeed": HASH, "commitment": SEED}, Expected("failed", "changed places")),
        ({"serverSeed": HASH}, asked("serverSeed", "the commitment again")),
        ({"serverSeed": HASH, "commitment": ""}, asked("commitment", "into the seed’s field")),
        ({"serverSeed": SEED[:-1]}, Expected("failed", "has 63 characters", "serverSeed")),
        ({"serverSeed": SEED.upper()}, Expected("failed", "capitals matter")),
        ({"matchId": "ABC123"}, Expected("failed", "the match id in another letter case")),
        ({"matchId": "abc١٢٣"}, Expected("verified", "ordinary digits", "matchId")),
        ({"clientSeed": MATCH["clientSeed"].replace(":", " : ")}, Expected("verified", "spaces", "clientSeed")),
        ({"commitment": ""}, Expected("incomplete", "Type the commitment", "commitment")),
        ({"commitment": HASH[1:]}, asked("commitment", "this one has 63")),
        ({"commitment": "o" + HASH[1:]}, asked("commitment", "This one has “o”")),
        ({"serverSeed": " \u200b"}, asked("serverSeed", "Type the server seed")),
        ({"serverSeed": "s" * 1025}, asked("serverSeed", "too long")),
        ({"clientSeed": ""}, asked("clientSeed", "Type the client seed")),
        ({"matchId": ""}, asked("matchId", "Type the match id")),
        ({"matchId": "a/b"}, asked("matchId", "has no “/”")),
        ({"matchId": LINK}, asked("matchId", "a link to a match")),
        ({"turnCount": "20001"}, asked("turnCount", "from 0 to 20000")),
        ({"turnCount": "٣٠"}, Expected("incomplete", "4 rolls out of 30")),
    ]:
        yield SEEDS | change, expected
    for name in ("serverSeed", "commitment"):
        yield SEEDS | {name: "0x" + SEEDS[name]}, Expected("verified", "“0x”", name)
        yield SEEDS | {name: in_groups(SEEDS[name])}, Expected("verified", "spaces", name)
    for name in ("serverSeed", "commitment", "clientSeed", "matchId"):
        yield SEEDS | {name: f"{SEEDS[name][:3]}\u200b{SEEDS[name][3:]}"}, Expected("verified", "invisible", name)
    # Seeds that really are like that.
    for odd in (dealt("m\u200d1", "0x" + SEED, ["a\u200db : c"]), dealt("m", "seed", [])):
        yield {"clientSeed": ""} | seeds_of(odd) | {"dice": written(odd["rolls"])}, VERIFIED


def _mines():
    for change, expected in [
        ({"minePositions": "[13, 14, 21, 23, 24]"}, VERIFIED),
        ({"minePositions": "١٣ ١٤ ٢١ ٢٣ ٢٤", "nonce": "७", "mineCount": ""}, VERIFIED),
        ({"minePositions": "24 14", "mineCount": ""}, Expected("verified", "assumed to be the 2", "mineCount")),
        ({"minePositions": "24 14 21 13 23", "nonce": "7 \u2013 9"}, Expected("verified", "first round", "nonce")),
        ({"nonce": "0-49"}, Expected("incomplete", "Type the tiles", "minePositions")),
        ({"nonce": "9-7"}, asked("nonce", "from the lower to the higher")),
        ({"nonce": "0-1000"}, asked("nonce", "too many rounds")),
        ({"minePositions": "21"}, Expected("incomplete", "1 of 5 mines", "minePositions")),
        ({"minePositions": "21", "mineCount": ""}, asked("mineCount", "Type the number of mines")),
        ({"minePositions": "21 2"}, Expected("failed", "no mine on tile 2", "minePositions")),
        ({"minePositions": "21 21"}, asked("minePositions", "Tile 21 is there twice")),
        ({"minePositions": "21 25"}, asked("minePositions", "counted from 0 to 24")),
        ({"minePositions": "1 2 3 4 5 6"}, asked("minePositions", "more tiles")),
        ({"minePositions": "21", "nonce": ""}, asked("nonce", "Type the nonce")),
        ({"mineCount": "25"}, asked("mineCount", "from 1 to 24")),
        ({"mineCount": ""}, asked("mineCount", "Type the number of mines")),
        ({}, Expected("incomplete", "Type the tiles", "minePositions")),
    ]:
        yield ROUND | change, expected
    swapped = {"serverSeed": BOARD["commitment"], "commitment": BOARD["serverSeed"], "minePositions": "21"}
    yield ROUND | swapped, Expected("failed", "changed places")


def _records():
    evidence = (ROOT / "tests/release/data/evidence.html").read_text()
    report = {"verdict": "verified", "findings": [], "record": altered(honest())}
    for given, expected in [
        (honest(), Expected("verified", "Match m1 White against Black")),
        (honest(scheme="dice-uint32"), VERIFIED),
        (mines(), Expected("verified", "Round r1")),
        (in_use(mines()), Expected("pending", "This round is over")),
        (hostile(), VERIFIED),
        (without(honest(), "commitment"), Expected("incomplete", "Without a commitment")),
        (live() | {"serverSeed": "LIVE-SEED"}, Expected("pending")),
        (SLIPS[0][1], Expected("failed", "white space")),
        (honest() | {"rolls": [[1, 7]]}, asked("record", "two numbers from 1 to 6")),
        ('{"serverSeed": "a", "serverSeed": "b", "matchId": 1, "clientSeed": ""}', asked("record", "given twice")),
        ("[1]", asked("record", "object")),
        (evidence, Expected("verified", "Only the record inside this file", "record")),
        (evidence + evidence, asked("record", "one record")),
        (report, Expected("failed", "own verdict was ignored", "record")),
        (LINK + ".", asked("record", "a link to a match")),
        ("game.example/audit/abc123", asked("record", "a link to a match")),
        ("<!doctype html><p>LIVE-SEED", asked("record", "a web page")),
        (match_file(honest()), asked("record", "a match file")),
        (" ", asked("record", "Paste a record")),
    ]:
        yield {"record": given if isinstance(given, str) else json.dumps(given)}, expected


FORMS = [*_dice(), *_seeds(), *_mines()]
PASTED = list(_records())
