"""Follows the imports of the browser's modules: to preload them, or to join them into one inline script.

This relies on how static/ is written: each import on one line, and `export` at the start of a line.
"""

import posixpath
import re
from functools import cache

from fairpage.web.assets import static_files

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


@cache
def preloads(entry: str, *also: str) -> tuple[str, ...]:
    return tuple(name for name in needed_by(entry, *also) if name != entry)


@cache
def inline_script(entry: str) -> str:
    """Browsers load no external module from file://, so a file that stands alone needs them all inside it."""
    return "\nconst modules = {};\n" + "".join(map(_scoped, needed_by(entry, late=True)))


def _scoped(name: str) -> str:
    source = static_files()[name]
    exported = ", ".join(exported for _, exported in EXPORT.findall(source))

    def module(path: str) -> str:
        return f'modules["{_resolve(name, path)}"]'

    source = IMPORT.sub(lambda found: f"const {found[1].replace(' as ', ': ')} = {module(found[2])};", source)
    source = LATE_IMPORT.sub(lambda found: module(found[1]), source)
    source = EXPORT.sub(r"\1", source)
    return f'\nmodules["{name}"] = (() => {{\n{source}return {{ {exported} }};\n}})();\n'


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
