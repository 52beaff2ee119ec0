"""Follows the imports of the browser's modules, and rewrites the modules so that many can stand in one script.

This relies on how static/ is written: each import on one line, and `export` at the start of a line.
"""

import posixpath
import re
from collections.abc import Callable
from functools import cache

from fairpage.web.assets.files import static_files

IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
LATE_IMPORT = re.compile(r'await import\("([^"]+)"\)')
EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)


@cache
def needed_by(*entries: str, late: bool = False) -> tuple[str, ...]:
    """The entries and all that they import, each after what it needs."""
    names: list[str] = []
    for entry in entries:
        source = static_files()[entry]
        imported = [path for _, path in IMPORT.findall(source)] + (LATE_IMPORT.findall(source) if late else [])
        names += [*needed_by(*(_resolve(entry, path) for path in imported), late=late), entry]
    return tuple(dict.fromkeys(names))


def exports_of(name: str) -> list[str]:
    return [exported for _, exported in EXPORT.findall(static_files()[name])]


@cache
def inline_script(entry: str) -> str:
    """Browsers load no external module from file://, so a file that stands alone needs them all inside it."""
    return "\nconst modules = {};\n" + "".join(scoped(name, _module) for name in needed_by(entry, late=True))


def scoped(name: str, when_needed: Callable[[str], str]) -> str:
    """The module as an entry of `modules`, which runs once. `when_needed` gives the code for a late import."""

    def taken(found: re.Match[str]) -> str:
        return f"const {found[1].replace(' as ', ': ')} = {_module(_resolve(name, found[2]))};"

    source = IMPORT.sub(taken, static_files()[name])
    source = LATE_IMPORT.sub(lambda found: when_needed(_resolve(name, found[1])), source)
    source = EXPORT.sub(r"\1", source)
    return f"\n{_module(name)} ??= (() => {{\n{source}return {{ {', '.join(exports_of(name))} }};\n}})();\n"


def _module(name: str) -> str:
    return f'modules["{name}"]'


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
