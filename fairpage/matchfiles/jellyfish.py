"""The Jellyfish text format (.mat, .txt): numbered rows, with a column for each player."""

import re
from collections.abc import Iterator
from itertools import islice

from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.record import MAX_ROLLS
from fairpage.matchfiles.budget import Budget
from fairpage.matchfiles.games import LEFT, RIGHT, SET_UP, FileGame, FileRoll
from fairpage.words.tables import message

LONGEST_LINE = 1000
MAX_LINES = 5 * MAX_ROLLS
# The left column starts right after "12)". Exporters put the right one 25 or more characters on.
RIGHT_COLUMN_FROM = 10
ROW_NUMBER_WIDTH = 5
NOT_ROLLED = (0, 0)  # a resignation before the roll

GAME = re.compile(r"game\s+#?([0-9]{1,9})\s*(?::|\([^)]*\))?", re.IGNORECASE)
ROW = re.compile(r"([0-9]{1,9})\)(.*)")
ROLL = re.compile(r"([0-9])-?([0-9]):")  # a long move runs into it, as in 8/7*43:
# What mail wraps off a long row: its right column, perhaps after the end of the left one.
REST_OF_ROW = re.compile(r"(?:\S*/\S*\s+)*[1-6]{2}:(?:$|\s++(?![0-9]++(?:\s|$)))")
ODD_ROW = re.compile(r"[0-9]{1,3}\W\s+[1-6]{2}:(?:\s|$)")
VARIATION = re.compile(r';\s*\[Variation\s+"([^"]{1,40})"', re.IGNORECASE)
POSITION = re.compile(r"illegal play\s*+\([^)]*\)?", re.IGNORECASE)
NOT_A_MOVE = re.compile(r"(?:doubles|takes|drops|passes|beavers|rac+oons|accepts|rejects|resigns|wins|loss?es)\b")
RESULT = re.compile(r"\b(?:wins|loss?es|resigns|drops|passes)\b", re.IGNORECASE)
NO_MOVE = re.compile(r"\(?(?:(?:cannot|can.t|no) move)?\)?")
MOVE = re.compile(r"(?:[0-9 /*(),-]++|bar|off|[bo])++")
LAST_SCORE = re.compile(r":\s*([0-9]{1,9})$")
FIRST_SCORE = re.compile(r"(\s?):\s*(0|[1-9][0-9]{0,8}+)(\s*+)(?=.)")  # after a long name, no space follows
MATCH_ID = re.compile(r';\s*\[Match ID\s+"([^"]{0,200})"', re.IGNORECASE)
LENGTH = re.compile(r"([0-9]{1,5})[\s-]+points?\s+match", re.IGNORECASE)
WINS = re.compile(r"\b(wins|loss?es)\s+([0-9]{1,9})\s+points?(\s+and\s+the\s+match)?", re.IGNORECASE)


def read_games(text: str, budget: Budget) -> list[FileGame]:
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise TooLarge(message("match-file.too-many-lines", limit=MAX_LINES))
    budget.spend(steps=len(lines))
    games: list[FileGame] = []
    variant, match_id, length = None, None, 0
    roll_count, passed_over = 0, False
    for number, line in _unwrapped(lines):
        if heading := GAME.fullmatch(line):
            games.append(FileGame(int(heading[1]), variant=variant, length=length, match_id=match_id))
            match_id = None
        elif named := MATCH_ID.match(line):
            match_id = named[1].strip() or None
        elif named := LENGTH.fullmatch(line):
            length = int(named[1])
        elif named := VARIATION.match(line):
            variant = None if named[1].strip().lower() in ("backgammon", "standard") else named[1]
        elif line.startswith(";"):
            continue
        elif games and (row := ROW.match(line)):
            passed_over |= bool(games[-1].rolls) and int(row[1]) < games[-1].rolls[-1].move  # for a heading not read
            roll_count += _add_row(games[-1], row, number)
            if roll_count > MAX_ROLLS:
                raise TooLarge(message("match-file.too-many-rolls", limit=MAX_ROLLS))
        elif ODD_ROW.match(line):
            passed_over = True
        elif games and not games[-1].rolls and not games[-1].names and _add_players(games[-1], line):
            continue
        if games and not line.startswith(";") and RESULT.search(line):
            _add_result(games[-1], line, lines[number - 1])
    if games and passed_over:  # the rest might agree with the record, or differ, only for that reason
        raise BadInput(message("match-file.unread"))
    return [_with_starter_placed(game) for game in games]


def _unwrapped(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number, and with what mail wrapped off it put back."""
    number, pending = 0, ""
    for at, line in enumerate(map(unquoted, lines), 1):
        if REST_OF_ROW.match(line) and ROW.match(pending):
            pending = f"{pending}{' ' * RIGHT_COLUMN_FROM}{line}"[:LONGEST_LINE]
        else:
            yield number, pending
            number, pending = at, line
    yield number, pending


def unquoted(line: str) -> str:
    """The line without the marks that a mail program puts before a quoted line."""
    return line[:LONGEST_LINE].strip().lstrip("> \t")


def _add_row(game: FileGame, row: re.Match[str], line_number: int) -> int:
    """Adds a row's rolls to the game, and gives the number of its cells with dice."""
    cells = POSITION.sub("illegal play", row[2].expandtabs())
    before, *parts = ROLL.split(cells, 3)
    found = [((int(parts[at]), int(parts[at + 1])), parts[at + 2]) for at in range(0, len(parts), 3)]
    if len(found) > 2 or not all(dice == NOT_ROLLED or 1 <= min(dice) <= max(dice) <= 6 for dice, _ in found):
        raise BadInput(message("match-file.bad-row", line=line_number))
    alone_right = len(found) == 1 and (before.strip() or len(before) >= RIGHT_COLUMN_FROM)
    if not game.rolls and "illegal play" in cells.lower():
        game.variant = game.variant or SET_UP
    for column, (dice, words) in enumerate(found, RIGHT if alone_right else LEFT):
        sets_up = not game.rolls and "illegal play" in words.lower()  # its dice were never rolled
        if dice != NOT_ROLLED and not sets_up:
            game.rolls.append(FileRoll(int(row[1]), column, dice, _play_in(words)))
    return len(found)


def _add_result(game: FileGame, line: str, as_written: str) -> None:
    """Notes the game's result. The column in which `Wins` or `Losses` stands is all that says who did."""
    game.has_result = True
    row = ROW.match(line)
    cells = (row[2] if row else as_written[:LONGEST_LINE].lstrip(">")).expandtabs()
    for result in WINS.finditer(cells):
        before = cells[: result.start()]
        if row:
            right = bool(before.strip()) or len(before) >= RIGHT_COLUMN_FROM
        elif before:
            right = len(before) >= ROW_NUMBER_WIDTH + RIGHT_COLUMN_FROM
        else:  # the indentation was lost
            continue
        game.winner = RIGHT if right == (result[1].lower() == "wins") else LEFT
        game.points = int(result[2])
        game.ends_match |= bool(result[3])


def _play_in(words: str) -> str | None:
    """The play at the start of a cell. The other column may follow, with a cube action or the result."""
    after = NOT_A_MOVE.search(words.lower())
    play = " ".join(words[: after.start() if after else None].split())
    if NO_MOVE.fullmatch(play.lower()):
        return ""
    return play if MOVE.fullmatch(play.lower()) else None


def _with_starter_placed(game: FileGame) -> FileGame:
    """Moves an opening roll that stands on the left, and was the right-hand player's."""
    # Mail and chat squeeze out a blank left column, but no one player has both of the first rolls.
    squeezed = len(game.rolls) > 1 and game.rolls[0].column == game.rolls[1].column == LEFT
    resigned_on = not game.tells_who_rolled and game.winner == LEFT
    if squeezed or resigned_on:
        game.rolls[0] = game.rolls[0]._replace(column=RIGHT)
    return game


def _add_players(game: FileGame, line: str) -> bool:
    """Reads `name : score   name : score`. A name may hold colons and digits, so the widest gap divides them."""
    if not (end := LAST_SCORE.search(line)):
        return False
    both = line[: end.start()].rstrip()
    scores = islice(FIRST_SCORE.finditer(both), 10)
    if middle := max(scores, key=lambda score: (len(score[3]), len(score[1])), default=None):
        game.names = both[: middle.start()].strip(), both[middle.end() :].strip()
        game.score = int(middle[2]), int(end[1])
    return bool(middle)
