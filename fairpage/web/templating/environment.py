"""The Jinja environment, and what templates may use."""

from collections.abc import Callable
from functools import partial
from itertools import product

from jinja2 import BaseLoader, Environment, select_autoescape
from markupsafe import Markup

from fairpage.core.messages import in_english
from fairpage.core.schemes import SCHEMES
from fairpage.links import in_url
from fairpage.settings import Settings
from fairpage.web.assets.branding import brand_file
from fairpage.web.assets.bundle import joined_path
from fairpage.web.assets.files import static_url
from fairpage.web.assets.scriptdata import as_data, words_for
from fairpage.web.presenters import charts, shell
from fairpage.web.presenters.examples import walk_scheme
from fairpage.web.presenters.headline import verdict_box
from fairpage.web.presenters.working import working_of_mines
from fairpage.web.templating.compiling import PURE, LoadedOnce, Templates
from fairpage.web.templating.editions import Edition
from fairpage.web.templating.i18n import install
from fairpage.web.templating.overrides import with_overrides

DRAWN_DICE = {
    (a, b): Markup(f'<i class="d{a}">{a}</i> <i class="d{b}">{b}</i>') for a, b in product(range(1, 7), repeat=2)
}


class Memo(dict[tuple[object, ...], str]):
    """A macro's output by its arguments. In a template, a lookup costs far less than a call."""

    def __init__(self, macro: Callable[..., str]) -> None:
        self._macro = macro

    def __missing__(self, arguments: tuple[object, ...]) -> str:
        return self.setdefault(arguments, self._macro(*arguments))


def make_templates(settings: Settings | None, edition: Edition) -> Environment:
    """The templates of one edition. Without settings they are those of the offline verifier."""
    return with_overrides(settings.templates if settings else None, partial(_environment, settings, edition))


def _environment(settings: Settings | None, edition: Edition, loader: BaseLoader) -> Environment:
    templates = Templates(
        loader=LoadedOnce(loader),
        autoescape=select_autoescape(),
        auto_reload=False,
        cache_size=-1,  # all are kept, so an include takes no lock
        trim_blocks=True,
        lstrip_blocks=True,
    )
    install(templates, edition.language)
    templates.filters.update(in_url=in_url, written=partial(in_english, "dice"), data=as_data)
    templates.globals.update(
        edition=edition,
        href=edition.href,
        static=lambda name: edition.root + static_url(name),
        joined=lambda *names: edition.root + joined_path(edition.language, *names),
        verdict_box=verdict_box,
        words_for=partial(words_for, edition),
        memo=Memo,
        drawn=DRAWN_DICE,
        charts=charts,
        shell=shell,
        all_schemes=list(SCHEMES.values()),
        walk_scheme=walk_scheme,
        working_of_mines=working_of_mines,
    )
    templates.filters.update({name: templates.globals[name] for name in PURE})
    if settings:  # picked one by one, so that no template can reach the token
        templates.globals.update(
            offered=list(settings.offered_languages().values()),
            demo=settings.demo,
            rules=settings.rules,
            site_name=settings.site_name,
            support_url=settings.support_url,
            logo_url=settings.logo and edition.root + brand_file(settings.logo).url,
            stylesheet_url=settings.stylesheet and edition.root + brand_file(settings.stylesheet).url,
            signs=settings.signer.key is not None,
            public_url=settings.public_url,
        )
    return templates
