"""`fairpage catalogue`."""

from typing import BinaryIO

import click

from fairpage.cli.terminal import CannotRun, load_settings
from fairpage.words.tables import message


@click.command()
@click.argument("code")
@click.argument("file", type=click.File("wb", atomic=True), default="-")
def catalogue(code: str, file: BinaryIO) -> None:
    """Write the gettext catalogue of a language to FILE, to correct it or to begin a new one.

    It has every sentence that players read, with the translations that there are.
    """
    from babel import UnknownLocaleError
    from babel.messages.pofile import write_po

    from fairpage.web.assets.files import TEMPLATES
    from fairpage.words.catalogues import brought_up_to_date, english_sentences
    from fairpage.words.language import Language
    from fairpage.words.languages import known_languages

    settings = load_settings()
    known = known_languages(settings.translations)
    try:
        language = Language(code, known[code].catalogues if code in known else ())
    except (UnknownLocaleError, ValueError):
        raise CannotRun(str(message("settings.language-code", name="CODE", code=code))) from None
    sentences = english_sentences([TEMPLATES, *filter(None, [settings.templates])])
    updated = brought_up_to_date(language.catalogue, sentences)
    write_po(file, updated, width=0, include_lineno=False, ignore_obsolete=True)
