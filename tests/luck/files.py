"""Writes a record with its moves as a match file."""

from itertools import groupby


def match_file(record, names=None, header=""):
    left, right = names or [player["name"] for player in record["players"]]
    lines = [header, " 7 point match"]
    for game, rolls in groupby((roll for roll in record["rolls"] if "seat" in roll), lambda roll: roll["game"]):
        rolls = list(rolls)
        cells = [""] * (rolls[0]["seat"] - 1) + ["{}{}: {}".format(*roll["dice"], roll["move"]) for roll in rolls]
        lines += ["", f" Game {game}", f" {left} : 0".ljust(45) + f"{right} : 0"]
        lines += [f"{at // 2 + 1:3}) {cells[at]:40}{''.join(cells[at + 1 : at + 2])}" for at in range(0, len(cells), 2)]
    return "\n".join(lines) + "\n"
