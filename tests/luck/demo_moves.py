"""Writes fairpage/demo/moves.txt and bot-luck.txt: `python -m tests.luck.demo_moves`.

Run it after a change to the demo's dice. After a change to the measure, add `--keep-moves`.

The dice and the length of each game are fixed, and best play would often end sooner or later. So both sides now and
then take a play that is nearly the best, until the game ends on its last roll, or stands so that one side would resign.
"""

import random
import sys
from itertools import groupby

from fairpage import parse_record
from fairpage.demo.matches import BOT_LUCK_FILE, DICE_ALONE, MATCHES, MOVES_FILE
from fairpage.luck import engine
from fairpage.luck.board import START, is_over, turned
from fairpage.luck.matches import games_of
from fairpage.luck.measure import measure_games
from tests.luck.playing import ranked, written

TRIES = 300
HOPELESS = 0.9  # in equity


def attempt(rolls, chance, slack):
    """The positions before and after each roll, and how decided the game is then. None if it ended too soon."""
    board, steps = START, []
    for roll in rolls:
        if steps and is_over(steps[-1][1]):
            return None
        plays = ranked(board, roll["dice"])[:4]
        after = max(plays, key=lambda play: engine.equity(play, board) + chance.random() * slack)
        steps.append((board, after))
        board = turned(after)
    return (10 if is_over(after) else abs(engine.equity(after, steps[-1][0]))), steps


def moves_of(rolls, label):
    best = None
    for number in range(TRIES):
        found = attempt(rolls, random.Random(f"{label} {number}"), 0.03 + number / TRIES / 4)
        if found and (best is None or found[0] > best[0]):
            best = found
        if best and best[0] >= HOPELESS:
            break
    return [written(before, after, roll["dice"]) for roll, (before, after) in zip(rolls, best[1], strict=True)]


def lines():
    for match_id, make in DICE_ALONE.items():
        record = make()
        played = [roll for roll in record.get("rolls", ()) if "seat" in roll]
        games = groupby(played, lambda roll: roll["game"])
        if moves := [move for game, rolls in games for move in moves_of(list(rolls), f"{match_id} {game}")]:
            yield f"{match_id}:{','.join(moves)}\n"


def bot_luck():
    for record in (parse_record(make()) for make in MATCHES.values()):
        for seat in record.bots:
            measure = measure_games(games_of(record))
            figures = f"{measure.lead(seat):.4f} {measure.variance:.4f} {len(measure.rolls)}"
            yield f"{record.match_id} {figures} {measure.winner}\n"


if __name__ == "__main__":
    if "--keep-moves" not in sys.argv:
        MOVES_FILE.write_text("".join(list(lines())))
    BOT_LUCK_FILE.write_text("".join(list(bot_luck())))
