"""Plays a game's moves again, for the position before each roll."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from fairpage.core.record import Dice
from fairpage.luck.board import START, Board, is_over, legal_plays, turned
from fairpage.luck.notation import as_written, position_after, read_play

LONGEST_GAME = 1000  # rolls. It bounds one piece of work; real games stay below 300

Reason = Literal["variant", "no-seats", "no-move", "unreadable", "illegal", "game-over", "too-long", "live", "stood"]


class Turn(NamedTuple):
    n: int  # the roll's number in a record, or its move's in a file
    seat: int | None
    dice: Dice
    move: str | None
    opening: bool = False  # drawn again until it was no double


class Game(NamedTuple):
    number: int
    turns: tuple[Turn, ...]
    variant: str | None = None
    unfinished: bool = False  # a file ends in it without a result, so it may be on somebody's board right now
    from_file: bool = False  # so it may have been played on a real board, where an illegal play can stand


class Gap(NamedTuple):
    """The rest of a game, which could not be measured. For an illegal play that stood, it is a note with no rolls."""

    game: int
    reason: Reason
    rolls: int
    n: int  # the turn that the replay stopped at
    text: str = ""  # its move, or the variant's name


def replay(game: Game, plays_of: Callable[[Board, Dice], list[Board]] = legal_plays) -> tuple[list[Board], list[Gap]]:
    """The position before each turn, from its mover's side, as far as it is known.

    A turn whose move is wrong or missing still has one. Leaving it out would drop the bad rolls that people resign on.
    """
    boards: list[Board] = []
    stood: list[Gap] = []

    def stop(reason: Reason, at: Turn, text: str | None = None) -> tuple[list[Board], list[Gap]]:
        left = len(game.turns) - len(boards)
        return boards, [Gap(game.number, reason, left, at.n, (text or "")[:60]), *stood] if left else stood

    board, side = START, None
    for turn in game.turns:
        if game.variant:
            return stop("variant", turn, game.variant)
        if turn.seat is None:
            return stop("no-seats", turn)
        if len(boards) == LONGEST_GAME:
            return stop("too-long", turn)
        if turn.seat != side:  # the same seat plays twice where a site skips a player who is closed out
            board, side = turned(board), turn.seat
        legal = plays_of(board, turn.dice)
        if game.unfinished and turn is game.turns[-1] and not turn.move and legal != [board]:
            return stop("live", turn)  # its worth, and whether it can hit, would tell how to play it
        boards.append(board)
        if (play := read_play(turn.move or "", backwards=game.from_file)) is None:
            return stop("unreadable", turn, turn.move)
        after = position_after(board, play, legal)
        if after is None and game.from_file and (after := as_written(board, play, legal)):
            stood.append(Gap(game.number, "stood", 0, turn.n, (turn.move or "")[:60]))
        if after is None:
            return stop("illegal" if play.steps else "no-move", turn, turn.move)
        if is_over(after):
            return stop("game-over", turn)
        board = after
    return boards, stood
