"""Reads a file of match ids or links: one to a line, or a spreadsheet's CSV with a match column."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import BinaryIO

from fairpage.cli.terminal import say
from fairpage.core.errors import BadInput, TooLarge
from fairpage.text import decode_text
from fairpage.words.tables import message

MAX_LIST_BYTES = 64 * 1024 * 1024
SEPARATORS = ",;\t|"
HEADER_WITHIN_ROWS = 30
# Best first: a sheet with both "ticket id" and "match" means the latter.
HEADINGS = ["match", "matchid", "matchlink", "matchurl", "matchids", "matches", "matchnumber", "link", "url"]
HEADINGS += ["matchuuid", "matchcode", "matchkey", "matchref", "matchreference", "matchno", "id"]
ROUNDED_BY_SPREADSHEET = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+")


def load_id_list(file: BinaryIO | None) -> tuple[list[str], bool]:
    """The entries, and whether a row that may hold an id was not used."""
    lost: list[int] = []
    entries = read_id_list(file.read(MAX_LIST_BYTES + 1), lost.append) if file else []
    return entries, bool(lost)


def read_id_list(data: bytes, on_lost: Callable[[int], None] = lambda line: None) -> list[str]:
    """The entries in order, each once. Each unused row is printed, and `on_lost` is told if it may hold an id."""
    if len(data) > MAX_LIST_BYTES:
        raise TooLarge(message("id-list.too-large"))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(message("id-list.spreadsheet"))
    text = decode_text(data)
    entries = list(dict.fromkeys(_checked(line, cell) for line, cell in _cells(text, on_lost) if cell))
    if not entries:
        raise BadInput(message("id-list.empty"))
    return entries


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it begins."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not re.fullmatch("sep=.?", cells[0]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise BadInput(message("id-list.not-csv", line=line, error=str(error))) from None


def _cells(text: str, on_lost: Callable[[int], None]) -> Iterator[tuple[int, str]]:
    def skip(why: str, line: int, row: list[str]) -> None:
        say(message(f"id-rows.{why}", line=line, text=" ".join(row).strip()[:80]), err=True)
        if why not in ("above-heading", "comment") or _may_hold_an_id(row):
            on_lost(line)

    if header := _find_header(text):
        separator, header_line, column, headings = header
        for line, row in _rows(text, separator):
            cell = row[column] if column < len(row) else ""
            if line < header_line:
                skip("above-heading", line, row)
            elif _is_comment(cell or row[0]):
                skip("comment", line, row)
            elif not cell:
                skip("no-id", line, row)
            elif column and any(row[len(headings) :]):  # an unquoted separator may have moved the id
                skip("too-long", line, row)
            elif cell != headings[column]:
                yield line, cell
            for number, inner in _rows_within(line, row, separator):
                if len(inner) == len(headings) and re.fullmatch(r"(?=.*\d)\S+", inner[column]):
                    skip("within-quotes", number, inner)
        return
    for line, row in _rows(text, "\t"):
        entry = "\t".join(filter(None, row)).strip(SEPARATORS + " ")
        if _is_comment(entry):
            skip("comment", line, row)
        elif re.search("[,;\t]", entry) and not re.fullmatch(r"https?://\S+", entry):
            raise BadInput(message("id-list.no-heading", line=line))
        else:
            yield line, entry


def _rows_within(line: int, row: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """The further lines of a row. A stray quote makes them of all rows up to the next one."""
    for number, text in enumerate(separator.join(row).splitlines()[1:], line + 1):
        yield number, [cell.strip() for cell in text.split(separator)]


def _is_comment(cell: str) -> bool:
    return cell == "#" or cell.startswith("# ")


def _may_hold_an_id(row: list[str]) -> bool:
    """Whether any cell is a single word, other than a plain one with a capital."""
    cells = [cell.lstrip("# ") for cell in row]
    return any(cell and " " not in cell and not (cell.isalpha() and cell.istitle()) for cell in cells)


def _find_header(text: str) -> tuple[str, int, int, list[str]] | None:
    """The separator, line, column and row of the best heading. A title above it has fewer columns."""
    candidates = []
    for separator in SEPARATORS:
        for line, row in islice(_rows(text[:65536], separator, strict=False), HEADER_WITHIN_ROWS):
            for column, cell in enumerate(row):
                if (name := re.sub(r"[\s_.#-]", "", cell).lower()) in HEADINGS and not _is_comment(cell):
                    rank = (sum(map(bool, row)) == 1, HEADINGS.index(name), line, -len(row))
                    candidates.append((rank, separator, line, column, row))
    if not candidates:
        return None
    _, separator, line, column, row = min(candidates)
    heading = row[column]
    rival = next((cell for cell in row if "match" in cell.lower()), None)
    if rival and "id" in heading.lower() and "match" not in heading.lower():
        raise BadInput(message("id-list.two-headings", one=heading, other=rival[:50]))
    return separator, line, column, row


def _checked(line: int, cell: str) -> str:
    if "\ufffd" in cell:
        raise BadInput(message("id-list.not-utf-8", line=line))
    if "\n" in cell or "\r" in cell:
        raise BadInput(message("id-list.not-csv", line=line, error="line break in an id"))
    if ROUNDED_BY_SPREADSHEET.fullmatch(cell):
        raise BadInput(message("id-list.rounded", line=line, cell=cell))
    return cell.removeprefix("'")  # how spreadsheets, and --csv, mark a cell as text
