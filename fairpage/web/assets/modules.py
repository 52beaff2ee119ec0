"""Follows the imports of the browser's modules, and rewrites the modules so that many can stand in one script.

It knows these forms of `import` and `export`, the first two at the start of a line, and refuses any other:

    import { a, b as c } from "./path.js";
    export const|class|function|async function name
    await import("./path.js")
"""

import posixpath
import re
from collections.abc import Callable
from functools import cache

from fairpage.web.assets.files import static_files

IMPORT = re.compile(r'^import \{([\w$,\s]*)\} from "([^"]+)";$', re.MULTILINE)
LATE_IMPORT = re.compile(r'await import\("([^"]+)"\)')
EXPORT = re.compile(r"^export ((?:async function|function|const|class) ([\w$]+))", re.MULTILINE)
COMMENT_LINE = re.compile(r"^ *//.*\n?", re.MULTILINE)
LITERAL_OR_COMMENT = re.compile(
    r"""`(?P<template>(\\.|[^`\n\\])*)`|"(\\.|[^"\n\\])*"|'(\\.|[^'\n\\])*'|//.*|/\*(.*?|\*(?s:.*?))\*/"""
    r"|(?<=[=(,:!]) ?/(?![/*])(\\.|\[(\\.|[^]\n\\])*]|[^/\n\\[])+/"  # a regular expression
)
# What joining would break. These are looked for in the code that is left without known forms, literals and comments.
UNJOINABLE = {
    "this import or export": r"(?<![\w$.])(import|export)\b(?!:)",
    "await outside a function": r"^(?=\S)((?!\basync\b).|\n(?=[ \n})\]]))*?\bawait\b",
    "a template literal of several lines": "`.*",
    "a block comment of several lines": r"/\*.*",
    "a variable named modules": r"\bmodules\b(?= *[=,)}])",
}


class CannotJoin(Exception):
    """A module is written in a way that would not work as part of one script."""


@cache
def needed_by(*entries: str, late: bool = False) -> tuple[str, ...]:
    """The entries and all that they import, each after what it needs. `late` follows `await import()` too."""
    names: dict[str, None] = {}

    def visit(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise CannotJoin(f"{name} imports itself through {importers[-1]}")
        if name not in names:
            source = _checked_source(name)
            for path in [path for _, path in IMPORT.findall(source)] + (LATE_IMPORT.findall(source) if late else []):
                visit(_resolve(name, path), (*importers, name))
            names[name] = None

    for entry in entries:
        visit(entry, ())
    return tuple(names)


def exports_of(name: str) -> list[str]:
    return [exported for _, exported in EXPORT.findall(static_files()[name])]


@cache
def inline_script(entry: str) -> str:
    """The entry and all that it imports as one script, since browsers load no module from file://."""
    return "\nconst modules = {};\n" + "".join(wrapped(name, _module) for name in needed_by(entry, late=True))


def wrapped(name: str, late_import: Callable[[str], str]) -> str:
    """The module as an entry of `modules`, which runs once. `late_import` gives the code for an `await import()`."""

    def as_constants(found: re.Match[str]) -> str:
        names = re.sub(r"\s+as\s+", ": ", found[1])
        return f"const {{{names}}} = {_module(_resolve(name, found[2]))};"

    source = IMPORT.sub(as_constants, _checked_source(name))
    source = LATE_IMPORT.sub(lambda found: late_import(_resolve(name, found[1])), source)
    source = EXPORT.sub(r"\1", source).rstrip()
    return f"\n{_module(name)} ??= (() => {{\n{source}\nreturn {{ {', '.join(exports_of(name))} }};\n}})();\n"


@cache
def _checked_source(name: str) -> str:
    code = static_files()[name]
    if found := re.search("</script|<!--", code, re.IGNORECASE):
        raise CannotJoin(f"{name} has {found[0]}, which a script element cannot hold")
    rest = EXPORT.sub(r"\1", LATE_IMPORT.sub("await late", IMPORT.sub("", code)))
    rest = LITERAL_OR_COMMENT.sub(lambda found: " ".join(re.findall(r"\$\{[^}]*", found["template"] or "")), rest)
    for what, pattern in UNJOINABLE.items():
        if found := re.search(pattern, rest, re.MULTILINE):
            raise CannotJoin(f"{name} has {what}: {rest[found.start() :].splitlines()[0]}")
    for names, path in IMPORT.findall(code):
        wanted = {one.split()[0] for one in names.split(",") if one.strip()}
        if missing := wanted - set(exports_of(_resolve(name, path))):
            raise CannotJoin(f"{name} imports {min(missing)}, which {path} does not export in a known form")
    return code


def _module(name: str) -> str:
    return f'modules["{name}"]'


def _resolve(importer: str, path: str) -> str:
    name = posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
    if name not in static_files():
        raise CannotJoin(f"{importer} imports {path}, which is not there")
    return name
