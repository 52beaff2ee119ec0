"""Loads the operator's own templates. One that does not compile or render gives way to the built-in one."""

import logging
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    Template,
    TemplateNotFound,
    TemplateSyntaxError,
)

from fairpage.web.assets.files import TEMPLATES

STABLE = ("base.html", "reply.txt")  # what these are given holds from version to version
log = logging.getLogger("fairpage")


class Overrides(FileSystemLoader):
    """The templates in a folder that compile, or `only` some of them."""

    def __init__(self, folder: Path, only: Collection[str] | None = None) -> None:
        super().__init__(folder, encoding="utf-8-sig")
        self._only = only

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        if self._only is None or template in self._only:
            try:
                found = super().get_source(environment, template)
                environment.compile(found[0], template)
                return found
            except TemplateSyntaxError as error:
                log.warning("template-broken %s, line %s: %s", template, error.lineno, error.message)
            except (UnicodeDecodeError, PermissionError) as error:
                log.warning("template-broken %s: %s", template, error)
        raise TemplateNotFound(template)


def with_overrides(folder: Path | None, make_environment: Callable[[BaseLoader], Environment]) -> Environment:
    """A page is tried with all the folder's templates, then with only the stable ones, then with none."""
    built_in = FileSystemLoader(TEMPLATES)
    templates = make_environment(built_in)
    for overrides in (Overrides(folder, STABLE), Overrides(folder)) if folder else ():
        fallback, templates = templates, make_environment(ChoiceLoader([overrides, built_in]))
        templates.template_class = _falling_back_to(fallback)
    return templates


def _falling_back_to(fallback: Environment) -> type[Template]:
    class FallingBack(Template):
        def render(self, *args: Any, **kwargs: Any) -> str:
            try:
                return super().render(*args, **kwargs)
            except Exception as error:
                log.warning("template-outdated %s: %s", self.name, type(error).__name__)
                return fallback.get_template(self.name or "").render(*args, **kwargs)

    return FallingBack
