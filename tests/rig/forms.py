"""What people type into /fair/check, with the verdict or refusal that both the server and the browser must give."""

from fairpage.demo.matches import MATCHES
from tests.rig.records import honest, mines


def seeds_of(record):
    names = ("scheme", "serverSeed", "commitment", "clientSeed", "matchId")
    return {name: record[name] for name in names if name != "matchId" or record["scheme"] == "dice-bytes"}


def _forms():
    record, words, board = MATCHES["abc123"](), honest(scheme="dice-uint32"), mines()
    seeds, played = seeds_of(record), [roll for roll in record["rolls"] if "seat" in roll]

    def dice(form, between, rolls=played[:12]):
        return between.join(form.format(*roll["dice"], move) for move, roll in enumerate(rolls, 1))

    games = [f"Game {game}\n" + dice("{}{}", " ", [r for r in played if r["game"] == game]) for game in (1, 2, 3, 4)]
    tiles = {"nonce": "3", "minePositions": ", ".join(map(str, board["minePositions"]))}
    written = [("{}{}", " "), ("{}-{}", ", "), ("{1} {0}", "\r\n\r\n"), ("({},{})", ";"), ("{2}. {0}/{1}", "\n")]
    return [
        *((seeds | {"dice": dice(form, between)}, "verified") for form, between in written),
        (seeds | {"dice": "\n".join(games)}, "verified"),
        (seeds | {"dice": dice("{}{}", " ", record["rolls"][:9])}, "verified"),
        (seeds | {name: f" {seeds[name]}\t" for name in ("serverSeed", "clientSeed")} | {"dice": "63"}, "verified"),
        (seeds_of(words) | {"dice": dice("{}{}", " ", words["rolls"])}, "verified"),
        (seeds_of(board) | tiles, "verified"),
        (seeds_of(board) | {"nonce": "3", "mineCount": "5"}, "incomplete"),
        (seeds | {"turnCount": "30"}, "incomplete"),
        (seeds | {"commitment": "", "dice": "63"}, "incomplete"),
        (seeds | {"dice": "63 11 11"}, "failed"),
        (seeds | {"dice": "63\n3-7"}, "Line 2 of the dice"),
        (seeds | {"dice": "6-3, 6, 5-2, 4"}, "Line 1 of the dice"),
        (seeds | {"dice": games[2]}, "skips a game"),
        (seeds | {"matchId": "https://game.example/fair?match=abc123", "dice": "63"}, "not the whole link"),
        (seeds | {"commitment": "abc"}, "commitment"),
        (seeds | {"matchId": ""}, "matchId"),
        (seeds | {"serverSeed": " "}, "Type the server seed"),
        (seeds | {"turnCount": "20001"}, "turnCount"),
        (seeds_of(board) | {"nonce": "3"}, "number of mines"),
    ]


FORMS = _forms()
VERDICTS = ("verified", "incomplete", "failed")
