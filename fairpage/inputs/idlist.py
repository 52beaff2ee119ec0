"""Reads a file of match ids or links: one to a line, or a spreadsheet's CSV with a match column."""

import csv
import io
import re
from collections.abc import Iterator

from fairpage.core.errors import BadInput, TooLarge
from fairpage.inputs.text import decode_text
from fairpage.words.tables import message

MAX_LIST_BYTES = 64 * 1024 * 1024
SEPARATORS = ",;\t|"
HEADER_WITHIN_ROWS = 30
# Best first: a sheet with both "ticket id" and "match" means the latter.
HEADINGS = ["match", "matchid", "matchlink", "matchurl", "matchids", "matches", "matchnumber", "link", "url"]
HEADINGS += ["matchuuid", "matchcode", "matchkey", "matchref", "matchreference", "matchno", "id"]
ROUNDED_BY_SPREADSHEET = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+")


class InvalidIdList(BadInput):
    pass


def read_id_list(data: bytes) -> list[str]:
    """The entries in order, each once."""
    if len(data) > MAX_LIST_BYTES:
        raise TooLarge(message("id-list.too-large"))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InvalidIdList(message("id-list.spreadsheet"))
    text = decode_text(data)
    try:
        entries = list(dict.fromkeys(_checked(line, cell) for line, cell in _cells(text) if cell))
    except csv.Error as error:
        raise InvalidIdList(message("id-list.not-csv", error=str(error))) from None
    if not entries:
        raise InvalidIdList(message("id-list.empty"))
    return entries


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells) and not re.fullmatch("sep=.?|#( .*)?", cells[0]):
            yield reader.line_num, cells


def _cells(text: str) -> Iterator[tuple[int, str]]:
    if header := _find_header(text):
        separator, header_line, column, heading = header
        for line, row in _rows(text, separator):
            if line > header_line and column < len(row) and row[column] != heading:
                yield line, row[column]
        return
    for line, row in _rows(text, "\t"):
        entry = "\t".join(filter(None, row)).strip(SEPARATORS + " ")
        if re.search("[,;\t]", entry) and not re.fullmatch(r"https?://\S+", entry):
            raise InvalidIdList(message("id-list.no-heading", line=line))
        yield line, entry


def _find_header(text: str) -> tuple[str, int, int, str] | None:
    """The separator, line, column and spelling of the best heading. A title above it has fewer columns."""
    candidates = []
    for separator in SEPARATORS:
        for _, (line, row) in zip(range(HEADER_WITHIN_ROWS), _rows(text[:65536], separator), strict=False):
            for column, cell in enumerate(row):
                if (name := re.sub(r"[\s_.#-]", "", cell).lower()) in HEADINGS:
                    rank = (sum(map(bool, row)) == 1, HEADINGS.index(name), line, -len(row))
                    candidates.append((rank, (separator, line, column, cell), row))
    if not candidates:
        return None
    _, header, row = min(candidates)
    heading = header[-1]
    rival = next((cell for cell in row if "match" in cell.lower()), None)
    if rival and "id" in heading.lower() and "match" not in heading.lower():
        raise InvalidIdList(message("id-list.two-headings", one=heading, other=rival[:50]))
    return header


def _checked(line: int, cell: str) -> str:
    if "\ufffd" in cell:
        raise InvalidIdList(message("id-list.not-utf-8", line=line))
    if ROUNDED_BY_SPREADSHEET.fullmatch(cell):
        raise InvalidIdList(message("id-list.rounded", line=line, cell=cell))
    return cell.removeprefix("'")  # how spreadsheets, and --csv, mark a cell as text
