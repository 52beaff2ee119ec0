"""Plays seeded matches through a Dealer, with the engine in both seats."""

from functools import cache, partial

import bgsage

from fairpage import Dealer
from fairpage.luck import engine
from fairpage.luck.board import START, is_over, turned
from tests.rig.chains import chain

LOOKED_AT = 6


def ranked(board, dice):
    return sorted(engine.legal_plays(board, dice), key=lambda play: -engine.equity(play, board))


def honest(board, dice, _peek):
    return ranked(board, dice)[0]


def looking_ahead(board, dice, peek):
    """Of its best plays, the one that makes the least of the opponent's next roll, which it has seen."""
    plays = ranked(board, dice)[:LOOKED_AT]
    if len(plays) == 1 or is_over(plays[0]):
        return plays[0]
    coming = peek()
    replies = [turned(play) for play in plays]
    return turned(min(replies, key=lambda reply: engine.best_equities(reply, [engine.legal_plays(reply, coming)])))


def written(before, after, dice):
    """The play in the usual notation, one die at a time."""

    def search(board, left):
        if board == after:
            return []
        for die in sorted(set(left), reverse=True):
            rest = list(left)
            rest.remove(die)
            for step in sorted(bgsage.possible_single_die_moves(board, die), key=lambda step: -step["from"]):
                start, end = step["from"], step["from"] - die
                if board[start] > max(after[start], 0) and (later := search(step["board"], rest)) is not None:
                    star = "*" if step["board"][0] > board[0] else ""
                    return [f"{'bar' if start == 25 else start}/{end if end > 0 else 'off'}{star}", *later]
        return None

    return " ".join(search(before, list(dice) * (2 if dice[0] == dice[1] else 1)))


class Devices:
    """The people's devices under dice-chain. At each roll number in `changes`, seat 1 takes up another."""

    def __init__(self, label, length, changes=()):
        self.label, self.length, self.changes, self.held = label, length, changes, {}

    def answer(self, dealer):
        while (request := dealer.request())["waiting"]:
            n, seat = request["n"], request["waiting"][0]
            start = next((one["from"] for one in request["chains"] if one["seat"] == seat), None)
            if seat not in self.held or n in self.changes:
                self.held[seat] = chain(f"{self.label} {seat} {n} {start}", self.length)
                dealer.share(seat, {"commitment": self.held[seat][0]})
            else:
                dealer.share(seat, {"n": n, "seed": self.held[seat][n - start + 1]})


def foreseen(dealer, game, seat):
    """The next roll by a copy of the Dealer, which is all that the house knows. A seed that it lacks is made up."""
    house = Dealer.restore(dealer.dump_secret())
    try:
        return tuple(house.deal(house.next_n, game, seat)["dice"])
    except ValueError as refusal:
        assert refusal.code == "shares-missing"
    # No request has gone out, so a chain of its own begins at this very roll, beside its true seed for it.
    commitment, seed = chain(f"guess {house.next_n}", 1)
    house.share(1, {"commitment": commitment})
    house.share(1, {"n": dealer.next_n, "seed": seed})
    return tuple(house.deal(dealer.next_n, game, seat)["dice"])


@cache
def _played(match_id, games, bot, names, most_turns, scheme, voids):
    dealer = Dealer(match_id, scheme=scheme, names=names, bots=[2] if bot else [], server_seed=f"seed of {match_id}")
    devices = Devices(match_id, games * (most_turns + 10), voids) if scheme == "dice-chain" else None
    for seat in () if devices else (1,) if bot else (1, 2):
        dealer.set_client_seed(seat, f"{match_id} seat {seat}")

    def deal(game, seat=None):
        if devices:
            devices.answer(dealer)
        roll = dealer.deal(dealer.next_n, game, seat)
        return (roll["n"], roll["seat"], tuple(roll["dice"])) if "seat" in roll else deal(game)

    for game in range(1, games + 1):
        (n, seat, dice), board = deal(game), START
        for turn in range(1, most_turns + 1):
            after = (bot if bot and seat == 2 else honest)(board, dice, partial(foreseen, dealer, game, 3 - seat))
            dealer.move(n, written(board, after, dice))
            if is_over(after) or turn == most_turns:
                break
            (n, seat, dice), board = deal(game, 3 - seat), turned(after)
    dealer.reveal(abandoned=not is_over(after))
    return dealer


def played(match_id, games=1, bot=None, names=("White", "Black"), most_turns=500, scheme="dice-bytes", voids=()):
    """The record of an ended match. `bot` is `honest` or `looking_ahead`, and sits in seat 2.

    It costs about 20 ms a game, and measuring it 150. A match that is cut short by `most_turns` is abandoned.
    """
    return _played(match_id, games, bot, names, most_turns, scheme, voids).record()
