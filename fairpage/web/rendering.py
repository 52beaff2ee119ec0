"""The Jinja environment, and what templates may use."""

import json
from collections.abc import Callable, MutableMapping
from itertools import product
from typing import Any

from jinja2 import Environment, FileSystemLoader, select_autoescape
from markupsafe import Markup

from fairpage.analysis.hints import MESSAGES
from fairpage.core.record import Record, written
from fairpage.links import in_url
from fairpage.settings import Settings
from fairpage.web import charts, shell
from fairpage.web.assets import TEMPLATES, static_url
from fairpage.web.modules import preloads

# HTML drops or rewrites control characters, and a seed counts exactly as written.
CONTROL_PICTURES = {code: 0x2400 + code for code in range(32)} | {127: 0x2421}
DRAWN_DICE = {
    (a, b): Markup(f'<i class="d{a}">{a}</i> <i class="d{b}">{b}</i>') for a, b in product(range(1, 7), repeat=2)
}


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy. Jinja's own ChainMap is walked at every include and import, which is slow."""
        return {**self.globals, **(d or {})}


class Memo(dict[tuple[object, ...], str]):
    """A macro's output by its arguments. In a template, a lookup costs far less than a call."""

    def __init__(self, macro: Callable[..., str]) -> None:
        self._macro = macro

    def __missing__(self, arguments: tuple[object, ...]) -> str:
        return self.setdefault(arguments, self._macro(*arguments))


def make_templates(settings: Settings | None) -> Environment:
    folders = [settings.templates, TEMPLATES] if settings and settings.templates else [TEMPLATES]
    templates = Templates(
        loader=FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=select_autoescape(),
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(visible=visible, in_url=in_url, written=written, number="{:,.0f}".format, data=as_data)
    templates.globals.update(
        static=static_url,
        preloads=preloads,
        memo=Memo,
        drawn=DRAWN_DICE,
        charts=charts,
        shell=shell,
        hint_messages=MESSAGES,
    )
    if settings:  # picked one by one, so that no template can reach the token
        templates.globals.update(
            demo=settings.demo,
            rules=settings.rules,
            site_name=settings.site_name,
            support_url=settings.support_url,
            public_url=settings.public_url,
        )
    return templates


def visible(text: str) -> str:
    return text if text.isprintable() else text.translate(CONTROL_PICTURES)


def as_data(value: object) -> Markup:
    """JSON for a script element. Without a "<", nothing in it can end the element."""
    text = value.to_json_text() if isinstance(value, Record) else json.dumps(value, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))
