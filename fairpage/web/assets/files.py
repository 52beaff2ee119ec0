"""Finds the templates and the static files, and names the static ones by their content."""

import hashlib
import re
from functools import cache
from pathlib import Path

import fairpage

PACKAGE = Path(fairpage.__file__).parent
# A wheel holds the two folders inside the package. In a checkout they are beside it.
HOME = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES = HOME / "templates"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ts": "text/typescript"}


@cache
def static_files() -> dict[str, str]:
    """The text that is served for each name under static/."""
    folder = HOME / "static"
    paths = sorted(path for path in folder.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(folder).as_posix(): _served_text(path) for path in paths}


@cache
def static_version() -> str:
    """A hash of all the files. It is part of their path, so that the modules they import are never stale either."""
    everything = "\0".join(f"{name}\0{text}" for name, text in static_files().items())
    return hashlib.sha256(everything.encode()).hexdigest()[:12]


def static_url(name: str) -> str:
    return f"/fair/static/{static_version()}/{name}"


def _served_text(path: Path) -> str:
    """A style sheet loses its comments and is put one rule to a line. Anything else is served as written."""
    text = path.read_text("utf-8")
    if path.suffix != ".css":
        return text
    text = re.sub(r"\s*\n\s*", "\n", re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))
    return re.sub(r"(?<=[{;,:(])\n", "", text).lstrip()
