"""The operator's own templates. One that no longer fits this version must not take its page down."""

import logging
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, DictLoader, Environment, FileSystemLoader, Template

from fairpage.web.assets.files import TEMPLATES

LASTING = ("base.html", "reply.txt")  # what these are given holds from version to version
log = logging.getLogger("fairpage")


def loader_for(folder: Path | None) -> BaseLoader:
    return FileSystemLoader([folder, TEMPLATES] if folder else [TEMPLATES], encoding="utf-8-sig")


def lasting_loader_for(folder: Path) -> BaseLoader:
    own = {name: (folder / name).read_text("utf-8-sig") for name in LASTING if (folder / name).is_file()}
    return ChoiceLoader([DictLoader(own), loader_for(None)])


def fall_back(templates: Environment, lasting: Environment) -> None:
    class FallingBack(Template):
        def render(self, *args: Any, **kwargs: Any) -> str:
            try:
                return super().render(*args, **kwargs)
            except Exception as error:
                log.warning("template-outdated %s: %s", self.name, type(error).__name__)
                return lasting.get_template(self.name or "").render(*args, **kwargs)

    templates.template_class = FallingBack
