"""Writes zips, and the little of .xg and .bgf that a reader of dice and moves needs."""

import gzip
import struct
import zipfile
import zlib
from io import BytesIO

from fairpage.luck.board import START, turned

BGF_HEADER = b'{"format":"BGF","version":"1.0","compress":true,"useSmile":true}\n'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(written := BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return written.getvalue()


def xg_around(records):
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(records, 1)


def xg_file(turns, names=("Ann", "Bob"), winner=0):
    """A match of one point, not analysed. Each turn is a column, the dice and the steps."""

    def record(kind, *fields):
        data = bytearray(2560)
        data[8] = kind
        for offset, layout, *values in fields:
            struct.pack_into("<" + layout, data, offset, *values)
        return data

    left, right = (name.encode("utf-16-le") for name in names)
    records = [record(0, (92, "i", 1), (880, "256s", left), (1138, "256s", right)), record(1, (48, "i", 1))]
    board = START  # from the left player's side
    for column, dice, steps in turns:
        after = turned(board) if column else board.copy()
        for start, end in steps:
            after[start] -= 1
            after[0] += after[end] == -1
            after[end] = max(after[end], 0) + 1
        positions = (9, "26b", -board[0], *board[1:]), (35, "26b", -after[0], *after[1:])
        records.append(record(3, *positions, (64, "i", 1 - 2 * column), (100, "2i", *dice)))
        board = turned(after) if column else after
    if winner is not None:
        records.append(record(4, (24, "2i", 1 - 2 * winner, 1)))
    return xg_around(b"".join(records))


def bgf_file(turns, names=("Ann", "Bob"), winner=0):
    moves = []
    for column, dice, steps in turns:
        starts, ends = zip(*(steps or [dice]), *[(-1, -1)] * 3, strict=True)
        red, green = dice if steps else (5, 7)
        moves.append({"player": 2 * column - 1, "red": red, "green": green, "from": starts[:4], "to": ends[:4]})
    moves.append({"player": 1, "red": 4, "green": 7})
    match = {"nameGreen": names[0], "nameRed": names[1], "matchlen": 1, "extMatchID": "m7"}
    match |= {"finalGreen": int(winner == 0), "finalRed": int(winner == 1)}
    match["games"] = [{"scoreGreen": 0, "scoreRed": 0, "moves": moves}]
    return BGF_HEADER + gzip.compress(b":)\n\0" + _smile(match))


def _smile(value):
    if isinstance(value, dict):
        pairs = (bytes([0x7F + len(key)]) + key.encode() + _smile(item) for key, item in value.items())
        return b"\xfa" + b"".join(pairs) + b"\xfb"
    if isinstance(value, str):
        return b"\xe4" + value.encode() + b"\xfc"
    if isinstance(value, int):
        return bytes([0x24, 0x80 | (value << 1) ^ (value >> 31)])
    return b"\xf8" + b"".join(map(_smile, value)) + b"\xf9"
