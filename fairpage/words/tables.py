"""Every sentence that Python or a script says, by its key. It loads no translation, and so no Babel.

A file in `english/` is a table for players, and is translated. One in `operator/` stays in English.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from fairpage.core.errors import REFUSALS
from fairpage.core.findings import FINDINGS
from fairpage.core.messages import Message, Sentence

FOLDER = Path(__file__).parent
CORE_TABLES = {"findings": FINDINGS, "refusals": REFUSALS}


def message(key: str, /, **params: object) -> Message:
    """A sentence with its values. `key` is the table's name and the sentence's, as in "hints.seed-case"."""
    return Message(key, sentences()[key], params)


@cache
def sentences() -> dict[str, Sentence]:
    return translated_sentences() | _read("operator")


@cache
def translated_sentences() -> dict[str, Sentence]:
    return dict(_flat(CORE_TABLES)) | _read("english")


def _read(folder: str) -> dict[str, Sentence]:
    paths = sorted((FOLDER / folder).glob("*.toml"))
    return dict(_flat({path.stem: tomllib.loads(path.read_text("utf-8")) for path in paths}))


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Sentence]]:
    for name, entry in table.items():
        if isinstance(entry, Mapping):
            yield from _flat(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry if isinstance(entry, str) else (entry[0], entry[1])
