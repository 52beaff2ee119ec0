"""The files in a zip."""

import zipfile
import zlib
from contextlib import suppress
from io import BytesIO

from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.record import MAX_BYTES
from fairpage.matchfiles.budget import Budget
from fairpage.words.tables import message

MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
ENTRY = b"PK\x01\x02"
MOST_FILES = 1000
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others without a limit
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def open_zip(data: bytes, budget: Budget) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    """The zip, and those of its members that could be match files."""
    budget.spend(steps=data.count(ENTRY))  # first, since zipfile reads the whole directory at once
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except DAMAGE:
        raise BadInput(message("match-file.bad-zip")) from None
    members = [member for member in archive.infolist() if _is_document(member.filename)]
    if len(members) > MOST_FILES:
        raise TooLarge(message("match-file.too-many-files", limit=MOST_FILES))
    return archive, members


def _is_document(name: str) -> bool:
    """Not a folder, nor what macOS and Windows keep in one."""
    base = name.replace("\\", "/").rpartition("/")[2].lower()
    return bool(base) and not base.startswith(".") and base not in ("thumbs.db", "desktop.ini")


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, budget: Budget) -> bytes:
    if member.file_size > MAX_BYTES:
        raise TooLarge(message("match-file.too-large"))
    budget.spend(unpacked=member.file_size)
    with suppress(*DAMAGE):
        if member.compress_type in METHODS:
            with archive.open(member) as file:
                return file.read(member.file_size + 1)  # without a size, it would unpack more than the zip declares
    raise BadInput(message("match-file.bad-zip"))
