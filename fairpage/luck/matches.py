"""A record or a match file, as what luck needs of it. This is the only way in, and a live match stops here."""

import json
from collections.abc import Sequence
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from fairpage.core.messages import Json
from fairpage.core.record import MAX_NAME, Dice, Record, is_double
from fairpage.core.rolls import starter_of
from fairpage.luck import engine
from fairpage.luck.board import Position
from fairpage.luck.replay import Game, Turn, replay
from fairpage.matchfiles.games import FileMatch

IDENTIFYING_ROLLS = 12  # two matches begin with the same ones about once in 10^15
BATCH_ROLLS = 200  # under a second of the engine's time, after which it turns to the next visitor
LONGEST_TEXT = 100  # of a file's move or variant. No real one comes near

Obstacle = Literal["live", "mines", "no-moves", "no-engine", "no-avx2", "engine-failed"]


class Tally(NamedTuple):
    turns: int = 0
    doubles: int = 0


class Situation(NamedTuple):
    seat: int
    position: Position
    move: str | None


class Match(NamedTuple):
    match_id: str | None
    source: str | None  # the file's name
    verdict: str | None  # a match file has none
    names: tuple[str, str]
    tallies: tuple[Tally, Tally]
    roll_count: int
    beginning: tuple[Dice, ...]
    obstacle: Obstacle | None
    batches: tuple[str, ...]  # whole games as JSON, about BATCH_ROLLS rolls in each. Empty where there is an obstacle
    has_working: bool = False  # whether the seed is known
    audit: Json | None = None  # as in a report, for a match of the site's own
    winner: int | None = None  # the seat that the file or the record states
    in_progress: bool = False  # a file that stops before the end of its match
    header_id: str | None = None  # the match's id by a file's word, which may be another site's
    bots: frozenset[int] = frozenset()  # their seats, which only a record gives
    game_beginnings: tuple[tuple[Dice, ...], ...] = ()  # of a live record, to know its file by

    @property
    def label(self) -> str:
        return self.match_id or self.source or ""

    @property
    def games(self) -> list[Game]:
        return [game for batch in self.batches for game in games_in(batch)]


def games_in(batch: str) -> list[Game]:
    return [
        Game(number, tuple(Turn(n, seat, tuple(dice), *rest) for n, seat, dice, *rest in turns), *more)
        for number, turns, *more in json.loads(batch)
    ]


def obstacle_to(record: Record) -> Obstacle | None:
    if record.is_mines:
        return "mines"
    if not record.ended:
        return "live"
    return engine.obstacle() if any(record.moves) else "no-moves"


def games_of(record: Record) -> tuple[Game, ...]:
    """What there is to measure: nothing of a live match, or of one without moves."""
    return () if obstacle_to(record) else record_games(record)


def situation_at(record: Record, n: int) -> Situation | None:
    """The position before roll `n`, where the moves lead to it. It does not load the engine."""
    for game in games_of(record):
        for index, turn in enumerate(game.turns):
            if turn.n == n:
                boards, _ = replay(game._replace(turns=game.turns[: index + 1]))
                known = index < len(boards)
                return Situation(turn.seat, Position.of(boards[index]), turn.move) if turn.seat and known else None
    return None


def match_of_record(record: Record, verdict: str, source: str | None = None) -> Match:
    names = record.name_of(1), record.name_of(2)
    games = record_games(record)
    match = _match(record.match_id, source, verdict, names, games, obstacle_to(record))
    winner = record.winner if record.ended else None
    beginnings = () if record.ended else tuple(_beginning(game.turns) for game in games)
    return match._replace(has_working=record.has_seeds, winner=winner, bots=record.bots, game_beginnings=beginnings)


def _beginning(turns: Sequence[Turn]) -> tuple[Dice, ...]:
    return tuple((max(turn.dice), min(turn.dice)) for turn in turns[:IDENTIFYING_ROLLS])


def match_of_file(found: FileMatch, file_name: str) -> Match:
    left, right = found.names or ("", "")
    games = []
    for game in found.games:
        turns = [Turn(n, found.seat_of(game, column), dice, _shortened(play)) for n, column, dice, play in game.rolls]
        if not is_double(turns[0].dice):
            turns[0] = turns[0]._replace(opening=True)
        unfinished = found.in_progress and game is found.games[-1] and not game.has_result
        games.append(Game(game.number, tuple(turns), _shortened(game.variant), unfinished, from_file=True))
    obstacle = engine.obstacle() if any(turn.move for game in games for turn in game.turns) else "no-moves"
    names = left[:MAX_NAME] or "Seat 1", right[:MAX_NAME] or "Seat 2"
    match = _match(None, found.label(file_name), None, names, games, obstacle)
    return match._replace(winner=found.winner, in_progress=found.in_progress, header_id=found.match_id)


def _shortened(text: str | None) -> str | None:
    return text and " ".join(text.split())[:LONGEST_TEXT]


def record_games(record: Record) -> tuple[Game, ...]:
    games = []
    played = [(roll.game, index) for index, roll in enumerate(record.rolls) if roll.kind != "tie"]
    for number, places in groupby(played, itemgetter(0)):
        turns: list[Turn] = []
        for _, index in places:
            roll = record.rolls[index]
            seat = roll.seat
            if roll.kind == "opening":
                seat = _starter(record, index)
            elif seat is None and turns and (last := turns[-1].seat):
                seat = 3 - last
            move = record.moves[index] if record.moves else None
            turns.append(Turn(roll.n, seat, roll.dice, move, roll.kind == "opening"))
        games.append(Game(number, tuple(turns)))
    return tuple(games)


def _starter(record: Record, index: int) -> int | None:
    if seat := starter_of(record.rolls, index):
        return seat
    fair = record.rules.roller(record)(record.rolls[index].n)  # the recorded pair may have been sorted
    return None if fair is None else 1 if fair[0] > fair[1] else 2


def _match(
    match_id: str | None,
    source: str | None,
    verdict: str | None,
    names: tuple[str, str],
    games: Sequence[Game],
    obstacle: Obstacle | None,
) -> Match:
    turns = [turn for game in games for turn in game.turns]

    def tally(seat: int) -> Tally:
        dice = [turn.dice for turn in turns if turn.seat == seat and not turn.opening and obstacle != "live"]
        return Tally(len(dice), sum(map(is_double, dice)))

    tallies = tally(1), tally(2)
    starts = accumulate((len(game.turns) + 1 for game in games), initial=0)
    groups = groupby(() if obstacle else games, lambda _: next(starts) // BATCH_ROLLS)
    batches = tuple(json.dumps(list(group), separators=(",", ":")) for _, group in groups)
    return Match(match_id, source, verdict, names, tallies, len(turns), _beginning(turns), obstacle, batches)
