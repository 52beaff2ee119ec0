"""Plays seeded matches through a Dealer, with the engine in both seats."""

from functools import cache

import bgsage

from fairpage import Dealer
from fairpage.luck import engine
from fairpage.luck.board import START, is_over, turned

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
    return turned(min(replies, key=lambda reply: engine.best_equity(reply, engine.legal_plays(reply, coming))))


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


@cache
def _played(match_id, games, bot, names, most_turns):
    dealer = Dealer(match_id, names=names, bots=[2] if bot else [], server_seed=f"seed of {match_id}")
    for seat in (1,) if bot else (1, 2):
        dealer.set_client_seed(seat, f"{match_id} seat {seat}")
    for game in range(1, games + 1):
        n, _, seat, dice, *_ = dealer.opening(game)[-1]
        board = START
        for turn in range(1, most_turns + 1):

            def peek(seat=seat):
                return Dealer.restore(dealer.dump_secret()).roll(dealer.next_n, 3 - seat)

            after = (bot if bot and seat == 2 else honest)(board, dice, peek)
            dealer.move(n, written(board, after, dice))
            if is_over(after) or turn == most_turns:
                break
            board, seat, n = turned(after), 3 - seat, dealer.next_n
            dice = dealer.roll(n, seat)
    dealer.reveal(abandoned=not is_over(after))
    return dealer


def played(match_id, games=1, bot=None, names=("White", "Black"), most_turns=500):
    """The record of an ended match. `bot` is `honest` or `looking_ahead`, and sits in seat 2.

    It costs about 20 ms a game, and measuring it 150. A match that is cut short by `most_turns` is abandoned.
    """
    return _played(match_id, games, bot, names, most_turns).record()
