"""The fair-dice page of an online game. The names in `__all__` are the whole public Python interface."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from fairpage.core.reader import parse_record
from fairpage.dealer import Dealer
from fairpage.receipts.checking import verify

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["Dealer", "create_app", "parse_record", "verify"]


def create_app(environ: Mapping[str, str] | None = None) -> "Flask":
    """The site, set up from the `FAIRPAGE_…` variables in `environ` (by default the process's own)."""
    # Imported late, so that a game backend can use Dealer without loading Flask or httpx.
    from fairpage.settings import read_settings
    from fairpage.web.app import build_app

    return build_app(read_settings(environ))
