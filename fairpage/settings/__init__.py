"""The `FAIRPAGE_…` environment variables, checked at start-up. A complaint never repeats a value: it may be secret."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fairpage.core.fields import BrokenRule
from fairpage.core.record import SiteRules
from fairpage.core.schemes import DEFAULT_SCHEME, SCHEMES
from fairpage.receipts.keys import SigningKey, VerifierKey
from fairpage.receipts.signing import DEMO_KEY, Signer
from fairpage.settings.values import READERS as READERS
from fairpage.settings.values import Adapter as Adapter
from fairpage.words.languages import Languages, known_languages
from fairpage.words.tables import message


class SettingsError(ValueError):
    """All that is wrong with the settings, a line for each."""


@dataclass(frozen=True)
class Settings:
    backend_url: str | None = field(default=None, repr=False)
    backend_token: str | None = field(default=None, repr=False)
    backend_adapter: Adapter | None = None
    backend_timeout: float = 5.0
    backend_list_url: str | None = field(default=None, repr=False)
    backend_list_adapter: Adapter | None = None
    schemes: tuple[str, ...] = (DEFAULT_SCHEME,)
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
    languages: tuple[str, ...] = ()
    translations: Mapping[str, Path] = field(default_factory=dict, hash=False)  # the operator's own, by code
    backend_history_url: str | None = field(default=None, repr=False)
    dealer_url: str | None = field(default=None, repr=False)
    dealer_token: str | None = field(default=None, repr=False)
    dealer_database_url: str = field(default="sqlite:///fairpage-dealer.sqlite", repr=False)
    dealer_abandon_after: float = 7 * 86400

    @property
    def demo(self) -> bool:
        return self.backend_url is None

    @property
    def signer(self) -> Signer:
        """Signs with the site's key, or the demo's for its made-up matches, whose ids real ones may have."""
        return Signer(DEMO_KEY) if self.demo else Signer(self.signing_key, self.retired_keys)

    def offered_languages(self) -> Languages:
        known = known_languages(self.translations)
        return Languages(known[code] for code in self.languages or known)

    @property
    def rules(self) -> SiteRules:
        return SiteRules(tuple(SCHEMES), 1) if self.demo else SiteRules(self.schemes, self.first_roll)


def read_settings(environ: Mapping[str, str] | None = None) -> Settings:
    environ = os.environ if environ is None else environ
    values: dict[str, Any] = {}
    problems = []
    for name, read in READERS.items():
        if given := environ.get(f"FAIRPAGE_{name}", "").strip():
            try:
                values[name.lower()] = read(given)
            except BrokenRule as wrong:
                problems.append(message(f"settings.{wrong.reason}", name=f"FAIRPAGE_{name}", **wrong.params))
    if "dealer_url" in values:
        if "backend_url" in values:
            problems.append(message("settings.two-backends"))
        values = _dealer_as_backend(values["dealer_url"]) | values
    for name in ("BACKEND_LIST_URL", "BACKEND_HISTORY_URL"):
        if not problems and name.lower() in values and "backend_url" not in values:
            problems.append(message("settings.without-backend", name=f"FAIRPAGE_{name}"))
    known = known_languages(values.get("translations", {})) if "languages" in values else {}
    if not problems and not set(values.get("languages", ())) <= known.keys():
        problems.append(message("settings.languages", name="FAIRPAGE_LANGUAGES", choices=list(known)))
    if problems:
        raise SettingsError("\n".join(map(str, problems)))
    settings = Settings(**values)
    if settings.dealer_database_url == settings.database_url:
        raise SettingsError(str(message("settings.one-database")))
    return settings


def _dealer_as_backend(address: str) -> dict[str, Any]:
    """The settings that the dealer's address stands for, with as many schemes as one site may publish."""
    others = (name for name, scheme in SCHEMES.items() if scheme.deals_mines or not scheme.reveals)
    return {
        "backend_url": address + "/matches/{match}",
        "backend_list_url": address + "/matches?cursor={cursor}",
        "backend_history_url": address + "/history/{player}",
        "schemes": (DEFAULT_SCHEME, *others),
    }


def unknown_settings(environ: Mapping[str, str]) -> list[str]:
    return sorted(name for name in environ if name.startswith("FAIRPAGE_") and name[9:] not in READERS)
