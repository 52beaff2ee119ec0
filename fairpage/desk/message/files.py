"""Finds match files that were pasted into a message."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fairpage.matchfiles import jellyfish, sgf

# A time of day is no roll: 12:30.
ROW_WITH_ROLL = re.compile(r"(?<![^\s>])[0-9]{1,3}\)[^\n)]{0,80}?(?<![0-9])[0-6]-?[0-6]:(?![0-9]{2}(?!/))")
ROW_WITHOUT_ROLL = re.compile(r"[0-9]{1,3}\)\s*(?:$|doubles|takes|drops|wins|loss?es)", re.IGNORECASE)
FRAME = re.compile(r";\s*\[|wins [0-9]+ point|[0-9]+ point match$", re.IGNORECASE)
NAMES = re.compile(r".*:\s*[0-9]+$")
SGF_GAME = re.compile(r"(?:\[(?:[^\]\\]|\\.)*+\]?|[A-Z;()\s>])*+", re.DOTALL)
# A record as JSON, or more dice in a row than anybody remembers. The desk does not compare them, and must say so.
OTHER_COPY = re.compile(r'"rolls"\s*+:\s*+\[|(?<!\w)(?:[1-6][-/:]?[1-6](?![0-9])[\s,;]{0,4}+){12,}+')
ROWS_OF_A_FILE = 3  # fewer, without a heading, are a quotation


class PastedFile(NamedTuple):
    text: str
    spans: list[tuple[int, int]]  # words between its lines are still the message


def find_pasted_files(message: str) -> list[PastedFile]:
    return [*_sgf(message), *_jellyfish(message)] or [
        PastedFile(found[0], [found.span()]) for found in OTHER_COPY.finditer(message)
    ]


def _sgf(message: str) -> Iterator[PastedFile]:
    spans, at = [], 0
    while (start := sgf.START.search(message, at)) and (games := SGF_GAME.match(message, start.start())):
        at = start.start() + (games[0].rfind(")") + 1 or len(games[0]))
        spans.append((start.start(), at))
    if spans:
        yield PastedFile("\n".join(message[start:end] for start, end in spans), spans)


def _jellyfish(message: str) -> Iterator[PastedFile]:
    for lines in _lines_by_file(message):
        text = "\n".join(line[0] for line in lines)
        rows = len(ROW_WITH_ROLL.findall(text))
        if rows >= ROWS_OF_A_FILE or (rows and any(_game_number(line[0]) is not None for line in lines)):
            yield PastedFile(text, [span for line in lines for span in _spans_in(line)])


def _lines_by_file(message: str) -> Iterator[list[re.Match[str]]]:
    lines: list[re.Match[str]] = []
    last_game, after_heading = -1, False
    for line in re.finditer(r".+", message):
        bare = jellyfish.unquoted(line[0])
        if (game := _game_number(bare)) is not None:
            if game <= last_game:
                yield lines
                lines = []
            last_game = game
        frames = game is not None or FRAME.match(bare) or (after_heading and NAMES.match(bare))
        goes_on = lines and (jellyfish.REST_OF_ROW.match(bare) or jellyfish.ODD_ROW.match(bare))
        if frames or goes_on or ROW_WITH_ROLL.search(line[0]) or ROW_WITHOUT_ROLL.match(bare):
            lines.append(line)
        after_heading = game is not None or (after_heading and not bare)
    yield lines


def _spans_in(line: re.Match[str]) -> list[tuple[int, int]]:
    """The parts of a line that belong to the file. A chat may run a whole file into one line with other words."""
    rows = [(line.start() + row.start(), line.start() + row.end()) for row in ROW_WITH_ROLL.finditer(line[0])]
    if rows and (len(rows) > 1 or not jellyfish.ROW.match(jellyfish.unquoted(line[0]))):
        return rows
    return [line.span()]


def _game_number(line: str) -> int | None:
    """The number in a game's heading. In "Game 48211", the number is rather a match's id."""
    heading = jellyfish.GAME.fullmatch(jellyfish.unquoted(line))
    return int(heading[1]) if heading and len(heading[1]) <= 3 else None
