"""Reads a backgammon match file: Jellyfish text (.mat, .txt) or SGF."""

from fairpage.core.errors import TooLarge
from fairpage.core.record import MAX_BYTES, MAX_ROLLS
from fairpage.matchfiles import jellyfish, sgf
from fairpage.matchfiles.games import FileGame, InvalidMatchFile
from fairpage.text import decode_text
from fairpage.words.tables import message

XG_MAGIC = b"RGMH"


def read_match_file(data: bytes) -> list[FileGame]:
    """The games that have a roll."""
    if len(data) > MAX_BYTES:
        raise TooLarge(message("match-file.too-large"))
    if data.startswith(XG_MAGIC):
        raise InvalidMatchFile(message("match-file.binary"))
    text = decode_text(data)
    games = sgf.read_games(text) if sgf.START.search(text) else jellyfish.read_games(text)
    if not games:
        raise InvalidMatchFile(message("match-file.no-games"))
    if sum(len(game.rolls) for game in games) > MAX_ROLLS:
        raise TooLarge(message("match-file.too-many-rolls", limit=MAX_ROLLS))
    played = [game for game in games if game.rolls]
    if not played:
        raise InvalidMatchFile(message("match-file.no-rolls"))
    has_moves = any(roll.play for game in played for roll in game.rolls)
    for game in played:
        last = game.rolls[-1].play
        game.stops_unplayed = last is None or (has_moves and not last)
        if not has_moves:  # in a file of dice alone, a bare roll does not mean that no move was possible
            game.rolls = [roll._replace(play=None) for roll in game.rolls]
    return played
