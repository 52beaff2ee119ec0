"""The offline verifier and the evidence file: one HTML file each, made from the site's own static sources."""

import base64
import hashlib
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from fairpage.web.assets.files import static_files
from fairpage.web.assets.modules import inline_script
from fairpage.web.templating.editions import Edition
from fairpage.web.templating.environment import make_templates
from fairpage.words.languages import shipped

OWN_SHEETS = {"evidence.html": ["css/board.css"], "offline.html": ["css/check.css", "css/board.css"]}


class Standalone(NamedTuple):
    body: bytes
    policy: str

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.body).hexdigest()


def standalone_file(templates: Environment, template: str, entry: str, **context: Any) -> Standalone:
    script = inline_script(entry)
    style = "".join(static_files().get(sheet, "") for sheet in ("site.css", *OWN_SHEETS.get(template, ())))
    policy = (
        f"default-src 'none'; script-src {_hash_source(script)}; style-src {_hash_source(style)}; "
        "form-action 'none'; base-uri 'none'"
    )
    html = templates.get_template(template).render(
        context,
        entry=entry,
        script=Markup(script),
        style=Markup(style),
        policy=Markup(policy),
        version=version("fairpage"),
    )
    return Standalone(html.encode(), policy)


@cache
def offline_file(code: str = "en") -> Standalone:
    """No setting, template or catalogue of the operator's has a part in it: a version has the same bytes everywhere."""
    return standalone_file(make_templates(None, Edition(shipped(code))), "offline.html", "page/check.js")


@cache
def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
