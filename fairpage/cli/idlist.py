"""Reads a file of match ids or links: one to a line, or a spreadsheet's CSV with a match column."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from fairpage.cli.terminal import say
from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.messages import Message
from fairpage.text import decode_text
from fairpage.words.tables import message

MAX_LIST_BYTES = 64 * 1024 * 1024
SEPARATORS = ",;\t|"
HEADER_WITHIN_ROWS = 30
# Best first: a sheet with both "ticket id" and "match" means the latter.
HEADINGS = ["match", "matchid", "matchlink", "matchurl", "matchids", "matches", "matchnumber", "link", "url"]
HEADINGS += ["matchuuid", "matchcode", "matchkey", "matchref", "matchreference", "matchno", "id"]
ROUNDED_BY_SPREADSHEET = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+")


class UnusedRow(NamedTuple):
    note: Message
    may_be_a_match: bool


def load_id_list(file: BinaryIO | None) -> tuple[list[str], bool]:
    """The entries, and whether a row that may hold an id was not used. Each unused row is printed."""
    unused: list[UnusedRow] = []
    try:
        entries = read_id_list(file.read(MAX_LIST_BYTES + 1), unused.append) if file else []
    finally:
        for row in unused:
            say(row.note, err=True)
    return entries, any(row.may_be_a_match for row in unused)


def read_id_list(data: bytes, unused: Callable[[UnusedRow], None] = lambda row: None) -> list[str]:
    """The entries in order, each once. `unused` is told of every other row but the heading."""
    if len(data) > MAX_LIST_BYTES:
        raise TooLarge(message("id-list.too-large"))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(message("id-list.spreadsheet"))
    text = decode_text(data)
    entries = list(dict.fromkeys(_checked(line, cell) for line, cell in _cells(text, unused) if cell))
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


def _cells(text: str, unused: Callable[[UnusedRow], None]) -> Iterator[tuple[int, str]]:
    if header := _find_header(text):
        separator, header_line, column, headings = header
        for line, row in _rows(text, separator):
            cell = row[column] if column < len(row) else ""
            if line < header_line:
                unused(_unused("above-heading", line, row))
            elif _is_comment(cell or row[0]):
                unused(_unused("comment", line, row))
            elif not cell:
                unused(_unused("no-id", line, row)._replace(may_be_a_match=True))
            elif column and any(row[len(headings) :]):  # an unquoted separator may have moved the id
                unused(_unused("too-long", line, row)._replace(may_be_a_match=True))
            elif cell != headings[column]:
                yield line, cell
            for number, inner in _rows_within(line, row, separator):
                if len(inner) == len(headings) and re.fullmatch(r"(?=.*\d)\S+", inner[column]):
                    unused(_unused("within-quotes", number, inner)._replace(may_be_a_match=True))
        return
    for line, row in _rows(text, "\t"):
        entry = "\t".join(filter(None, row)).strip(SEPARATORS + " ")
        if _is_comment(entry):
            unused(_unused("comment", line, row))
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


def _unused(why: str, line: int, row: list[str]) -> UnusedRow:
    """Describes an unused row. It may hold an id unless each cell is several words, or one with a capital."""
    cells = [cell.lstrip("# ") for cell in row]
    may_be_a_match = any(cell and " " not in cell and not (cell.isalpha() and cell.istitle()) for cell in cells)
    return UnusedRow(message(f"id-rows.{why}", line=line, text=" ".join(row).strip()[:80]), may_be_a_match)


def _find_header(text: str) -> tuple[str, int, int, list[str]] | None:
    """The separator, line, column and row of the best heading. A title above it has fewer columns."""
    candidates = []
    for separator in SEPARATORS:
        for _, (line, row) in zip(range(HEADER_WITHIN_ROWS), _rows(text[:65536], separator, False), strict=False):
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
