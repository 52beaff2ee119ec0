"""The Smart Game Format as GNU Backgammon writes it: https://www.red-bean.com/sgf/backgammon.html"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.record import MAX_ROLLS
from fairpage.matchfiles.budget import Budget
from fairpage.matchfiles.games import LEFT, RIGHT, FileGame, FileRoll
from fairpage.words.tables import message

MAX_TOKENS = 10 * MAX_ROLLS
COLUMNS = {"W": LEFT, "B": RIGHT}

START = re.compile(r"\(\s*+;\s*+(?:FF|GM|CA|AP)\[")
TOKEN = re.compile(r"[()]|(?<![A-Z])([A-Z]++)\s*+((?:\[(?:[^\]\\]++|\\.?)*+\]?\s*+)++)", re.DOTALL)
MOVE = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,4})")
MATCH_INFO = re.compile(r"\[(game|length|ws|bs):([0-9]{1,9})\]")
RESULT = re.compile(r"([WB])\+([0-9]{0,9})", re.IGNORECASE)
NO_RESULT = ("", "*", "?", "void")
CHARSET = re.compile(rb"(?<![A-Z])CA\[\s*([\w-]{1,40})\s*\]")
ASCII_PROBE = "(;C[\\u0041 +AEE-])"  # it survives in a character set, and not in Python's other codecs
ESCAPE = re.compile(r"\\(?!x[89a-f][0-9a-f])(.)")  # but for a byte that could not be decoded
VARIANT = re.compile(r"Nackgammon|Hypergammon[1-3]?", re.IGNORECASE)

Properties = list[tuple[str, str]]  # each name with its values, brackets included


def as_declared(data: bytes) -> str | None:
    """The text in the character set that `CA[]` names. A BOM means that an editor has saved it in another."""
    if (declared := CHARSET.search(data)) and not data.startswith(codecs.BOM_UTF8):
        with suppress(LookupError, ValueError):
            if ASCII_PROBE.encode().decode(name := declared[1].decode()) == ASCII_PROBE:
                return data.decode(name, errors="backslashreplace")
    return None


def read_games(text: str, budget: Budget) -> list[FileGame]:
    games: list[FileGame] = []
    for properties in _main_lines(text, budget):
        games.append(_game(properties, games[-1] if games else None))
    return games


def _main_lines(text: str, budget: Budget) -> Iterator[Properties]:
    """Each game's properties up to its first closing parenthesis, since the first variation is what was played."""
    properties: Properties = []
    depth, playing = 0, False
    start = START.search(text)
    for count, token in enumerate(TOKEN.finditer(text, start.start() if start else 0)):
        if count > MAX_TOKENS:
            raise TooLarge(message("match-file.too-many-rolls", limit=MAX_ROLLS))
        budget.spend(steps=1)
        if token[0] == "(":
            playing = playing or not depth
            depth += 1
        elif token[0] == ")":
            if properties:
                yield properties
            properties, depth, playing = [], max(depth - 1, 0), False
        elif playing:
            properties.append((token[1], token[2].rstrip()))
    if properties:
        yield properties


def _game(properties: Properties, last: FileGame | None) -> FileGame:
    given = dict(properties)
    if given.get("GM", "[6]") != "[6]":
        raise BadInput(message("match-file.no-games"))
    info = {name: int(value) for name, value in MATCH_INFO.findall(given.get("MI", "").lower())}
    names = (_text(given["PW"]), _text(given["PB"])) if "PW" in given and "PB" in given else None
    before = last.number if last and {*(last.names or ())} == {*(names or ())} else 0
    game = FileGame(info.get("game", before) + 1, names)  # GNU Backgammon counts from 0
    game.length, game.score = info.get("length", 0), (info.get("ws", 0), info.get("bs", 0))
    game.variant = variant[0] if (variant := VARIANT.search(given.get("RU", ""))) else None
    result = _text(given.get("RE", ""))
    game.has_result = result.lower() not in NO_RESULT
    if won := RESULT.match(result):
        game.winner, game.points = COLUMNS[won[1].upper()], int(won[2] or 1)
        game.ends_match = not won[2] and result[2:3].upper() in ("F", "T")  # by forfeit, or on time
    row, last_column = 0, RIGHT
    for name, value in _actions(properties):
        if name in COLUMNS:
            row += COLUMNS[name] <= last_column
            last_column = COLUMNS[name]
            if move := MOVE.fullmatch(value.removesuffix("?")):
                play = None if value.endswith("?") else _play(move[3], name)
                game.rolls.append(FileRoll(row, last_column, (int(move[1]), int(move[2])), play))
            elif value[:1].isdigit() and value != "00":
                raise BadInput(message("match-file.bad-move", game=game.number, move=row))
        else:
            game.edit_board()
    return game


def _actions(properties: Properties) -> Iterator[tuple[str, str]]:
    """Moves, cube actions and edits of the board. Dice that were rolled last and never played end in "?"."""
    on_roll, unplayed = None, None
    for name, values in properties:
        if name in (*COLUMNS, "AE", "AW", "AB"):
            yield name, _text(values)
            unplayed = None
        elif name == "PL":
            on_roll = _text(values)
        elif name == "DI":
            unplayed = _text(values)
    if on_roll and on_roll in COLUMNS and unplayed:
        yield on_roll, unplayed + "?"


def _play(letters: str, colour: str) -> str:
    """The play in the usual notation. `a` is White's point 1 and Black's 24, `y` the bar and `z` the tray."""

    def place(letter: str) -> str:
        point = ord(letter) - ord("a") + 1
        return {"y": "bar", "z": "off"}.get(letter) or str(point if colour == "W" else 25 - point)

    return " ".join(f"{place(start)}/{place(end)}" for start, end in zip(letters[::2], letters[1::2], strict=True))


def _text(values: str) -> str:
    return ESCAPE.sub(r"\1", values[1:300].removesuffix("]")).strip()
