"""The `FAIRPAGE_…` environment variables, checked at start-up. A complaint never repeats a value: it may be secret."""

import os
import pkgutil
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fairpage.core.record import SiteRules
from fairpage.core.schemes import DICE_BYTES, DICE_SCHEMES, SCHEMES
from fairpage.receipts.keys import BadKey, SigningKey, VerifierKey, read_signing_key, read_verifier_keys
from fairpage.receipts.signing import DEMO_KEY, Signer
from fairpage.words.tables import message

Adapter = Callable[[Any], Any]
LARGEST_FILE = 1_000_000


class SettingsError(ValueError):
    """All that is wrong with the settings, a line for each."""


class WrongValue(Exception):
    def __init__(self, reason: str, **params: object) -> None:
        self.reason, self.params = reason, params


@dataclass(frozen=True)
class Settings:
    backend_url: str | None = field(default=None, repr=False)
    backend_token: str | None = field(default=None, repr=False)
    backend_adapter: Adapter | None = None
    backend_timeout: float = 5.0
    backend_list_url: str | None = field(default=None, repr=False)
    backend_list_adapter: Adapter | None = None
    schemes: tuple[str, ...] = (DICE_BYTES,)
    first_roll: int = 1
    site_name: str | None = None
    support_url: str | None = None
    public_url: str | None = None
    templates: Path | None = None
    database_url: str = field(default="sqlite:///fairpage-ledger.sqlite", repr=False)
    match_id_pattern: re.Pattern[str] | None = None
    public_list: bool = False
    names: str = "show"
    logo: Path | None = None
    stylesheet: Path | None = None
    embed_origins: tuple[str, ...] = ()
    signing_key: SigningKey | None = field(default=None, repr=False)
    retired_keys: tuple[VerifierKey, ...] = ()

    @property
    def demo(self) -> bool:
        return self.backend_url is None

    @property
    def signer(self) -> Signer:
        """The site's key must not vouch for made-up matches, whose ids real ones may have."""
        return Signer(DEMO_KEY) if self.demo else Signer(self.signing_key, self.retired_keys)

    @property
    def rules(self) -> SiteRules:
        return SiteRules(SCHEMES, 1) if self.demo else SiteRules(self.schemes, self.first_roll)


def read_settings(environ: Mapping[str, str] | None = None) -> Settings:
    environ = os.environ if environ is None else environ
    values: dict[str, Any] = {}
    problems = []
    for name, read in READERS.items():
        if given := environ.get(f"FAIRPAGE_{name}", "").strip():
            try:
                values[name.lower()] = read(given)
            except WrongValue as wrong:
                problems.append(message(f"settings.{wrong.reason}", name=f"FAIRPAGE_{name}", **wrong.params))
    if not problems and "backend_list_url" in values and "backend_url" not in values:
        problems.append(message("settings.list-without-backend"))
    if problems:
        raise SettingsError("\n".join(map(str, problems)))
    return Settings(**values)


def unknown_settings(environ: Mapping[str, str]) -> list[str]:
    return sorted(name for name in environ if name.startswith("FAIRPAGE_") and name[9:] not in READERS)


def _web_address(given: str) -> str:
    try:
        url = urlsplit(given)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0 and not re.search(r"\s", given)
    except ValueError:
        usable = False
    if not usable:
        raise WrongValue("web-address")
    return given


def _template(placeholder: str, example: str) -> Callable[[str], str]:
    def read(given: str) -> str:
        # In the host, a visitor's id would decide where the call and the token go.
        url = urlsplit(_web_address(given))
        if placeholder not in url.path + url.query or placeholder in url.netloc:
            raise WrongValue("placeholder", placeholder=placeholder, example=example)
        return given

    return read


def _token(given: str) -> str:
    if not re.fullmatch("[!-~]+", given):
        raise WrongValue("token")
    return given


def _adapter(given: str) -> Adapter:
    # gunicorn looks in the working folder, so the other commands must too.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        adapter: Adapter = pkgutil.resolve_name(given)
    except Exception as error:
        raise WrongValue("adapter-import", error=repr(error)) from None
    if not callable(adapter):
        raise WrongValue("adapter")
    return adapter


def _seconds(given: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", given) or not 0 < float(given) <= 600:
        raise WrongValue("seconds")
    return float(given)


def _schemes(given: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(given.replace(",", " ").split()))
    if not names or not set(names) <= set(SCHEMES):
        raise WrongValue("schemes", choices=SCHEMES)
    if sum(name in DICE_SCHEMES for name in names) > 1:
        raise WrongValue("one-dice-scheme")
    return names


def _support_url(given: str) -> str:
    if not given.startswith(("https://", "http://", "mailto:", "/")):
        raise WrongValue("support-url")
    return given


def _folder(given: str) -> Path:
    if not Path(given).is_dir():
        raise WrongValue("folder")
    return Path(given).resolve()


def _database_url(given: str) -> str:
    if not re.match(r"(sqlite|postgres|postgresql)(\+\w+)?://", given):
        raise WrongValue("database-url")
    return given


def _pattern(given: str) -> re.Pattern[str]:
    try:
        return re.compile(given)
    except re.error as error:
        raise WrongValue("pattern", error=error.msg) from None


def _choice(reason: str, values: Mapping[str, object]) -> Callable[[str], object]:
    def read(given: str) -> object:
        if given.lower() not in values:
            raise WrongValue(reason)
        return values[given.lower()]

    return read


def _file(*endings: str) -> Callable[[str], Path]:
    def read(given: str) -> Path:
        path = Path(given).absolute()
        readable = path.suffix.lower() in endings and os.path.isfile(path) and os.access(path, os.R_OK)
        if not readable or path.stat().st_size > LARGEST_FILE:
            raise WrongValue("file", limit=LARGEST_FILE // 1000, choices=endings)
        return path

    return read


def _origins(given: str) -> tuple[str, ...]:
    """As a browser writes them: in lower case, and without the scheme's own port."""
    origins = []
    for text in given.lower().replace(",", " ").split():
        found = re.fullmatch(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/?", text)
        if not found:
            raise WrongValue("origins")
        scheme, host, port = found.groups("")
        origins.append(f"{scheme}://{host}{'' if port == {'http': ':80', 'https': ':443'}[scheme] else port}")
    return tuple(dict.fromkeys(origins))


def _key(read_key: Callable[[str], object]) -> Callable[[str], object]:
    def read(given: str) -> object:
        if DEMO_KEY.verifier.name in given:
            raise WrongValue("key", cause=message("keys.demo"))
        try:
            return read_key(given)
        except BadKey as error:
            raise WrongValue("key", cause=error.said) from None

    return read


READERS: dict[str, Callable[[str], object]] = {
    "BACKEND_URL": _template("{match}", "https://game.example/api/matches/{match}/fairness"),
    "BACKEND_TOKEN": _token,
    "BACKEND_ADAPTER": _adapter,
    "BACKEND_TIMEOUT": _seconds,
    "BACKEND_LIST_URL": _template("{cursor}", "https://game.example/api/matches?after={cursor}"),
    "BACKEND_LIST_ADAPTER": _adapter,
    "SCHEMES": _schemes,
    "FIRST_ROLL": _choice("first-roll", {"0": 0, "1": 1}),
    "SITE_NAME": str,
    "SUPPORT_URL": _support_url,
    "PUBLIC_URL": lambda given: _web_address(given).rstrip("/").removesuffix("/fair"),
    "TEMPLATES": _folder,
    "DATABASE_URL": _database_url,
    "MATCH_ID_PATTERN": _pattern,
    "PUBLIC_LIST": _choice("switch", {"0": False, "1": True}),
    "NAMES": _choice("names", {name: name for name in ("show", "mask", "hide")}),
    "LOGO": _file(".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif"),
    "STYLESHEET": _file(".css"),
    "EMBED_ORIGINS": _origins,
    "SIGNING_KEY": _key(read_signing_key),
    "RETIRED_KEYS": _key(read_verifier_keys),
}
