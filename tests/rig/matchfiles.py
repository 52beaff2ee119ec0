"""Writes a record as the match file that a player's program would export."""

import json
from itertools import groupby
from pathlib import Path

DATA = Path(__file__).parents[1] / "desk/data"
SITE = {record["matchId"]: record for record in json.loads((DATA / "site.json").read_text())}


def match_file(record, names=("White", "Black"), left_seat=1):
    lines = ['; [Site "Test"]', "", " 7 point match"]
    for game, rolls in groupby((roll for roll in record["rolls"] if "seat" in roll), lambda roll: roll["game"]):
        lines += ["", f" Game {game}", f" {names[0]} : 0".ljust(33) + f"{names[1]} : 0"]
        rows = []
        for roll in rolls:
            column = 0 if roll["seat"] == left_seat else 1
            if column == 0 or not rows or rows[-1][1]:
                rows.append(["", ""])
            rows[-1][column] = f"{max(roll['dice'])}{min(roll['dice'])}: 13/8 24/23"
        lines += [f"{move:3}) {left:28}{right}".rstrip() for move, (left, right) in enumerate(rows, 1)]
        lines.append("      Wins 1 point")
    return "\n".join(lines) + "\n"
