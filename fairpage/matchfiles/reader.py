"""Reads a backgammon match file: Jellyfish text (.mat, .txt), SGF, .xg, .bgf, or a zip of them."""

import re
import struct
import zlib

from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.record import MAX_BYTES, MAX_NAME, MAX_ROLLS
from fairpage.matchfiles import archive, bgf, jellyfish, sgf, xg
from fairpage.matchfiles.allowance import Allowance, TooMuch
from fairpage.matchfiles.games import FileGame, FileMatch, InvalidMatchFile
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


def read_match_file(data: bytes, allowance: Allowance | None = None, largest_zip: int = MAX_BYTES) -> list[FileMatch]:
    """The file's matches, of which at least one has games. Files that came together share an `allowance`."""
    allowance = allowance or Allowance()
    is_zip = data.startswith(archive.MAGIC)
    if is_zip and len(data) > largest_zip:
        raise TooLarge(message("match-file.too-large"))
    matches = _read_zip(data, allowance) if is_zip else _read(data, allowance)
    if len(matches) > MOST_MATCHES:
        raise TooLarge(message("match-file.too-much"))
    return matches


def is_binary(data: bytes) -> bool:
    """Whether this begins as a zip, an .xg or a .bgf does. The last would otherwise pass for JSON."""
    return data.startswith((*archive.MAGIC, xg.MAGIC)) or bool(bgf.HEADER.match(data))


def _read_zip(data: bytes, allowance: Allowance) -> list[FileMatch]:
    matches: list[FileMatch] = []
    for name, content in archive.files_in(data, allowance):
        try:
            found = [FileMatch(trouble=content)] if isinstance(content, BadInput) else _read(content, allowance)
        except TooMuch:
            raise
        except BadInput as trouble:
            found = [FileMatch(trouble=trouble)]
        for match in found:
            match.part = f"{name[-MAX_NAME:]} {match.part}".strip()
        matches += found
    if not any(match.games for match in matches):
        raise (matches[0].trouble if matches else None) or InvalidMatchFile(message("match-file.no-games"))
    return matches


def _read(data: bytes, allowance: Allowance) -> list[FileMatch]:
    games = _games_in(data, allowance)
    if sum(len(game.rolls) for game in games) > MAX_ROLLS:
        raise TooLarge(message("match-file.too-many-rolls", limit=MAX_ROLLS))
    for game in games:
        if game.names:
            game.names = RATING.sub("", game.names[0]), RATING.sub("", game.names[1])
    matches = matches_of(games)
    if not matches:
        raise InvalidMatchFile(message("match-file.no-rolls"))
    for number, match in enumerate(matches, 1):
        match.part = f"#{number}" if len(matches) > 1 else ""
        _mark_unplayed(match.games)
    return matches


def _games_in(data: bytes, allowance: Allowance) -> list[FileGame]:
    if len(data) > MAX_BYTES:
        raise TooLarge(message("match-file.too-large"))
    if data.startswith(archive.MAGIC):  # inside another
        raise InvalidMatchFile(message("match-file.bad-zip"))
    allowance.begin_file()
    if data.startswith(xg.MAGIC) or bgf.HEADER.match(data):
        try:
            return (xg.read_games if data.startswith(xg.MAGIC) else bgf.read_games)(data, allowance)
        except BadInput:
            raise
        except DAMAGE:
            raise InvalidMatchFile(message("match-file.unread")) from None
    allowance.spend(steps=len(data) // BYTES_A_STEP)
    text = decode_text(data, errors="backslashreplace")  # so that different bytes stay different names
    if sgf.START.search(text):
        games = sgf.read_games(sgf.as_declared(data) or text, allowance)
    else:
        games = jellyfish.read_games(text, allowance)
    if not games:
        raise InvalidMatchFile(message("match-file.report" if GNUBG_REPORT.search(text) else "match-file.no-games"))
    return games


def _mark_unplayed(games: list[FileGame]) -> None:
    has_moves = any(roll.play for game in games for roll in game.rolls)
    for game in games:
        last = game.rolls[-1].play
        game.stops_unplayed = last is None or (has_moves and not last)
        if not has_moves:  # in a file of dice alone, a bare roll does not mean that no move was possible
            game.rolls = [roll._replace(play=None) for roll in game.rolls]
