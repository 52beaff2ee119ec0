"""`fairpage catalogue`."""

from pathlib import Path

import click
from babel.messages.pofile import PoFileError, write_po
from jinja2 import TemplateSyntaxError

from fairpage.cli.terminal import CannotRun
from fairpage.settings import read_settings
from fairpage.web.assets.files import TEMPLATES
from fairpage.words.catalogues import english_sentences, update_catalogue
from fairpage.words.language import Language
from fairpage.words.languages import canonical_code, known_languages
from fairpage.words.tables import message


@click.command()
@click.argument("code")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), default="-")
def catalogue(code: str, file: str) -> None:
    """Write the gettext catalogue of a language to FILE, to correct it or to begin a new one.

    It has every sentence that players read, with the translations that there are, those in FILE included.
    """
    settings = read_settings()
    try:
        code = canonical_code(code)
    except ValueError:
        raise CannotRun(message("settings.language-code", name="CODE", code=code)) from None
    known = known_languages(settings.translations).get(code)
    paths = [*(known.catalogues if known else ()), *([Path(file)] if file != "-" and Path(file).is_file() else ())]
    try:
        merged = Language(code, paths).catalogue
    except (PoFileError, OSError, ValueError) as error:
        raise CannotRun(message("settings.catalogue", name="FILE", file=file, error=str(error))) from None
    try:
        update_catalogue(merged, english_sentences([TEMPLATES, *filter(None, [settings.templates])]))
    except TemplateSyntaxError as error:
        raise CannotRun(message("settings.template", line=error.lineno, error=error.message)) from None
    with click.open_file(file, "wb", lazy=True, atomic=True) as output:
        write_po(output, merged, width=0, include_lineno=False, ignore_obsolete=True)
