"""How the text of each setting is read."""

import os
import pkgutil
import re
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from babel.messages.pofile import PoFileError

from fairpage.core.fields import BrokenRule
from fairpage.core.schemes import SCHEMES
from fairpage.receipts.keys import BadKey, read_signing_key, read_verifier_keys
from fairpage.receipts.signing import DEMO_KEY
from fairpage.words.catalogues import mismatched_placeholders
from fairpage.words.language import Language
from fairpage.words.languages import canonical_code
from fairpage.words.tables import message

Adapter = Callable[[Any], Any]
LARGEST_FILE = 1_000_000


def _web_address(given: str) -> str:
    try:
        url = urlsplit(given)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0 and not re.search(r"\s", given)
    except ValueError:
        usable = False
    if not usable:
        raise BrokenRule("web-address")
    return given


def _template(placeholder: str, example: str, given: str) -> str:
    # In the host, a visitor's id would decide where the call and the token go.
    url = urlsplit(_web_address(given))
    if placeholder not in url.path + url.query or placeholder in url.netloc:
        raise BrokenRule("placeholder", placeholder=placeholder, example=example)
    return given


def _service_address(given: str) -> str:
    if re.search("[?#{}]", _web_address(given)):
        raise BrokenRule("service-address")
    return given.rstrip("/")


def _matching(reason: str, pattern: str, given: str) -> str:
    if not re.match(pattern, given):
        raise BrokenRule(reason)
    return given


def _adapter(given: str) -> Adapter:
    # gunicorn looks in the working folder, so the other commands must too.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        adapter: Adapter = pkgutil.resolve_name(given)
    except Exception as error:
        raise BrokenRule("adapter-import", error=repr(error)) from None
    if not callable(adapter):
        raise BrokenRule("adapter")
    return adapter


def _seconds(given: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", given) or not 0 < float(given) <= 600:
        raise BrokenRule("seconds")
    return float(given)


def _duration(given: str) -> float:
    found = re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,9}) ?([smhd]?)", given.lower())
    if not found or not float(found[1]):
        raise BrokenRule("duration")
    return float(found[1]) * {"m": 60, "h": 3600, "d": 86400}.get(found[2], 1)


def _schemes(given: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(given.replace(",", " ").split()))
    if not names or not set(names) <= set(SCHEMES):
        raise BrokenRule("schemes", choices=tuple(SCHEMES))
    if sum(SCHEMES[name].reveals and not SCHEMES[name].deals_mines for name in names) > 1:
        raise BrokenRule("one-dice-scheme")
    return names


def _folder(given: str) -> Path:
    if not Path(given).is_dir():
        raise BrokenRule("folder")
    return Path(given).resolve()


def _pattern(given: str) -> re.Pattern[str]:
    try:
        return re.compile(given)
    except re.error as error:
        raise BrokenRule("pattern", error=error.msg) from None


def _choice(reason: str, values: Mapping[str, object], given: str) -> object:
    if given.lower() not in values:
        raise BrokenRule(reason)
    return values[given.lower()]


def _file(endings: tuple[str, ...], given: str) -> Path:
    path = Path(given).absolute()
    readable = path.suffix.lower() in endings and os.path.isfile(path) and os.access(path, os.R_OK)
    if not readable or path.stat().st_size > LARGEST_FILE:
        raise BrokenRule("file", limit=LARGEST_FILE // 1000, choices=endings)
    return path


def _origins(given: str) -> tuple[str, ...]:
    """The origins as a browser writes them: in lower case, and without the scheme's own port."""
    origins = []
    for text in given.lower().replace(",", " ").split():
        found = re.fullmatch(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/?", text)
        if not found:
            raise BrokenRule("origins")
        scheme, host, port = found.groups("")
        origins.append(f"{scheme}://{host}{'' if port == {'http': ':80', 'https': ':443'}[scheme] else port}")
    return tuple(dict.fromkeys(origins))


def _key(read_key: Callable[[str], object], given: str) -> object:
    if DEMO_KEY.verifier.name in given:
        raise BrokenRule("key", cause=message("keys.demo"))
    try:
        return read_key(given)
    except BadKey as error:
        raise BrokenRule("key", cause=error.message) from None


def _languages(given: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_language_code, given.replace(",", " ").split())))


def _language_code(given: str) -> str:
    try:
        return canonical_code(given)
    except ValueError:
        raise BrokenRule("language-code", code=given[:40]) from None


def _translations(given: str) -> dict[str, Path]:
    paths = {_language_code(path.stem): path for path in sorted(_folder(given).glob("*.po"))}
    for code, path in paths.items():
        try:
            changed = next(mismatched_placeholders(Language(code, [path]).catalogue), None)
        except (PoFileError, OSError, ValueError) as error:
            raise BrokenRule("catalogue", file=path.name, error=str(error)) from None
        if changed:
            raise BrokenRule("placeholders", file=path.name, sentence=changed)
    return paths


_token = partial(_matching, "token", "[!-~]+$")
_database_url = partial(_matching, "database-url", r"(sqlite|postgres|postgresql)(\+\w+)?://")

READERS: dict[str, Callable[[str], object]] = {
    "BACKEND_URL": partial(_template, "{match}", "https://game.example/api/matches/{match}/fairness"),
    "BACKEND_TOKEN": _token,
    "BACKEND_ADAPTER": _adapter,
    "BACKEND_TIMEOUT": _seconds,
    "BACKEND_LIST_URL": partial(_template, "{cursor}", "https://game.example/api/matches?after={cursor}"),
    "BACKEND_LIST_ADAPTER": _adapter,
    "BACKEND_HISTORY_URL": partial(_template, "{player}", "https://game.example/api/history/{player}"),
    "DEALER_URL": _service_address,
    "DEALER_TOKEN": _token,
    "DEALER_DATABASE_URL": _database_url,
    "DEALER_ABANDON_AFTER": _duration,
    "SCHEMES": _schemes,
    "FIRST_ROLL": partial(_choice, "first-roll", {"0": 0, "1": 1}),
    "SITE_NAME": str,
    "SUPPORT_URL": partial(_matching, "support-url", "https?://|mailto:|/"),
    "PUBLIC_URL": lambda given: _web_address(given).rstrip("/").removesuffix("/fair"),
    "TEMPLATES": _folder,
    "DATABASE_URL": _database_url,
    "MATCH_ID_PATTERN": _pattern,
    "PUBLIC_LIST": partial(_choice, "switch", {"0": False, "1": True}),
    "NAMES": partial(_choice, "names", {name: name for name in ("show", "mask", "hide")}),
    "LOGO": partial(_file, (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif")),
    "STYLESHEET": partial(_file, (".css",)),
    "EMBED_ORIGINS": _origins,
    "LANGUAGES": _languages,
    "TRANSLATIONS": _translations,
    "SIGNING_KEY": partial(_key, read_signing_key),
    "RETIRED_KEYS": partial(_key, read_verifier_keys),
}
