"""Reads a backgammon match file: Jellyfish text (.mat, .txt), SGF, .xg, .bgf, or a zip of them."""

import re
import struct
import zlib

from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.record import MAX_BYTES, MAX_NAME, MAX_ROLLS
from fairpage.matchfiles import archive, bgf, jellyfish, sgf, xg
from fairpage.matchfiles.budget import Budget, OverBudget
from fairpage.matchfiles.games import FileGame, FileMatch
from fairpage.matchfiles.matches import matches_of
from fairpage.text import decode_text
from fairpage.words.tables import message

MOST_MATCHES = 1000
BYTES_A_STEP = 200
# Neither gammonview nor the readers on top of it check a file's structure before they use it.
DAMAGE = (
    zlib.error,
    struct.error,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    AssertionError,
    EOFError,
    ArithmeticError,
    RecursionError,
)
GNUBG_REPORT = re.compile(r"GNU Backgammon\s+Position ID")
RATING = re.compile(r"(?<=.),\s?[0-9]{3,4}(?:\.[0-9]+)?$")


def read_match_file(data: bytes, budget: Budget | None = None, largest_zip: int = MAX_BYTES) -> list[FileMatch]:
    """The file's matches, of which at least one has games. Files that came together share a `budget`."""
    budget = budget or Budget()
    is_zip = data.startswith(archive.MAGIC)
    if is_zip and len(data) > largest_zip:
        raise TooLarge(message("match-file.too-large"))
    matches = _read_zip(data, budget) if is_zip else _read(data, budget)
    if len(matches) > MOST_MATCHES:
        raise TooLarge(message("match-file.too-much"))
    return matches


def is_binary(data: bytes) -> bool:
    """Whether this begins as a zip, an .xg or a .bgf does. The last would otherwise pass for JSON."""
    return data.startswith((*archive.MAGIC, xg.MAGIC)) or bool(bgf.HEADER.match(data))


def _read_zip(data: bytes, budget: Budget) -> list[FileMatch]:
    matches: list[FileMatch] = []
    zip_file, members = archive.open_zip(data, budget)
    for member in members:
        try:
            found = _read(archive.unpack(zip_file, member, budget), budget)
        except OverBudget:
            raise
        except BadInput as error:
            found = [FileMatch(error=error)]
        for match in found:
            match.part = f"{member.filename[-MAX_NAME:]} {match.part}".strip()
        matches += found
    if not any(match.games for match in matches):
        raise (matches[0].error if matches else None) or BadInput(message("match-file.no-games"))
    return matches


def _read(data: bytes, budget: Budget) -> list[FileMatch]:
    games = _games_in(data, budget)
    if sum(len(game.rolls) for game in games) > MAX_ROLLS:
        raise TooLarge(message("match-file.too-many-rolls", limit=MAX_ROLLS))
    for game in games:
        if game.names:
            game.names = RATING.sub("", game.names[0]), RATING.sub("", game.names[1])
    matches = matches_of(games)
    if not matches:
        raise BadInput(message("match-file.no-rolls"))
    for number, match in enumerate(matches, 1):
        match.part = f"#{number}" if len(matches) > 1 else ""
        _mark_unplayed(match.games)
    return matches


def _games_in(data: bytes, budget: Budget) -> list[FileGame]:
    if len(data) > MAX_BYTES:
        raise TooLarge(message("match-file.too-large"))
    if data.startswith(archive.MAGIC):  # inside another
        raise BadInput(message("match-file.bad-zip"))
    budget.begin_file()
    if is_binary(data):
        try:
            return (xg.read_games if data.startswith(xg.MAGIC) else bgf.read_games)(data, budget)
        except BadInput:
            raise
        except DAMAGE:
            raise BadInput(message("match-file.unread")) from None
    budget.spend(steps=len(data) // BYTES_A_STEP)
    text = decode_text(data, errors="backslashreplace")  # so that different bytes stay different names
    if sgf.START.search(text):
        games = sgf.read_games(sgf.as_declared(data) or text, budget)
    else:
        games = jellyfish.read_games(text, budget)
    if not games:
        raise BadInput(message("match-file.report" if GNUBG_REPORT.search(text) else "match-file.no-games"))
    return games


def _mark_unplayed(games: list[FileGame]) -> None:
    has_moves = any(roll.play for game in games for roll in game.rolls)
    for game in games:
        last = game.rolls[-1].play
        game.stops_unplayed = last is None or (has_moves and not last)
        if not has_moves:  # in a file of dice alone, a bare roll does not mean that no move was possible
            game.rolls = [roll._replace(play=None) for roll in game.rolls]
