"""A file's matches as a short text for a hidden field, which compares with a record as they do."""

from fairpage.core.errors import BadInput
from fairpage.core.record import MAX_NAME
from fairpage.matchfiles.budget import Budget
from fairpage.matchfiles.games import FileGame, FileMatch
from fairpage.matchfiles.jellyfish import RIGHT_COLUMN_FROM
from fairpage.matchfiles.reader import MOST_MATCHES, read_match_file
from fairpage.words.tables import message

NEXT_MATCH = "\n;;"  # and then its part


def dump_matches(matches: list[FileMatch]) -> str:
    return "".join(
        f'{NEXT_MATCH}{_one_line(match.part)}\n; [Match ID "{match.match_id or ""}"]\n{_rows(match.games)}'
        for match in matches
    )


def load_matches(text: str) -> list[FileMatch]:
    matches, budget = [], Budget()
    for written in text.split(NEXT_MATCH, MOST_MATCHES)[1:]:
        part, _, rows = written.partition("\n")
        match = FileMatch(part=_one_line(part))
        try:
            match.games = [game for found in read_match_file(rows.encode(), budget) for game in found.games]
        except BadInput:
            match.error = BadInput(message("match-file.unread"))
        matches.append(match)
    return matches


def _rows(games: list[FileGame]) -> str:
    lines, names = [], None
    for game in games:
        lines.append(f"Game {game.number}")
        if game.names and game.names != names:
            names = game.names
            lines.append("{} : 0      {} : 0".format(*map(_one_line, names)).lstrip(";"))
        lines += [
            "{}){}{}{}:".format(move, " " * RIGHT_COLUMN_FROM * column, *dice) for move, column, dice, _ in game.rolls
        ]
        lines[-1] += " ????" * game.stops_unplayed
    return "\n".join(lines)


def _one_line(text: str) -> str:
    return " ".join(text[:MAX_NAME].splitlines())
