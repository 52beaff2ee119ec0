"""Groups a file's games into matches, and finds the winner that the file states for each."""

import re
from collections import Counter

from fairpage.matchfiles.games import LEFT, RIGHT, FileGame, FileMatch

CHECKERS = 15
BORNE_OFF = re.compile(r"[/-](?:off|o|0)\b\*?\s?(?:\(([1-4])\))?", re.IGNORECASE)


def matches_of(games: list[FileGame]) -> list[FileMatch]:
    """The matches that have a roll."""
    groups: list[list[FileGame]] = []
    last = None
    for game in games:
        if not groups or (last and _begins_match(game, last)):
            groups.append([])
            last = None
        groups[-1].append(game)
        if game.rolls or game.has_result:
            last = game
    return [_match(group) for group in groups if any(game.rolls for game in group)]


def _begins_match(game: FileGame, last: FileGame) -> bool:
    if game.match_id and last.match_id and game.match_id != last.match_id:
        return True
    counts_again = game.number <= last.number
    other_players = bool(game.names and last.names and {*game.names} != {*last.names})
    if any(game.score):  # games that were exported one by one are each "Game 1"
        return counts_again and other_players
    return counts_again or last.ends_match


def _match(games: list[FileGame]) -> FileMatch:
    match = FileMatch([game for game in games if game.rolls])
    last = games[-1]  # a forfeit may be a game without a roll
    if not last.has_result:
        match.in_progress = not _played_out(last)
    elif last.winner is not None:
        final = _final_score(match, games)
        seat = match.seat_of(last, last.winner)
        if last.ends_match or 0 < last.length <= final[seat]:
            match.winner = seat
        elif last.length:
            match.in_progress = True
        elif final[1] != final[2]:  # money play
            match.winner = 1 if final[1] > final[2] else 2
    return match


def _played_out(game: FileGame) -> bool:
    """Whether its last move bears off the last checker."""
    plays = [roll.play or "" for roll in game.rolls if roll.column == game.rolls[-1].column]
    return sum(int(times or 1) for play in plays for times in BORNE_OFF.findall(play)) >= CHECKERS


def _final_score(match: FileMatch, games: list[FileGame]) -> Counter[int]:
    """Each seat's points. Some files give no running score, and some lack games."""
    score: Counter[int] = Counter()
    for game in games:
        if any(game.score):
            score = Counter({match.seat_of(game, column): game.score[column] for column in (LEFT, RIGHT)})
        if game.winner is not None:
            score[match.seat_of(game, game.winner)] += game.points
    return score
