"""An operator's own catalogues, and a pseudo-language that shows which text went through one."""

from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from fairpage.web.assets.files import TEMPLATES
from fairpage.words.catalogues import english_sentences, forms_of
from fairpage.words.tables import sentences

PSEUDO = "eo"


@cache
def all_sentences():
    return list(dict.fromkeys(sentence for sentence, _ in english_sentences([TEMPLATES])))


def write_catalogue(folder, code, translations):
    catalogue = Catalog(code.replace("-", "_"))
    for sentence, translation in translations.items():
        catalogue.add(sentence, translation)
    with (folder / f"{code}.po").open("wb") as file:
        write_po(file, catalogue)
    return folder / f"{code}.po"


def write_pseudo_language(folder):
    """Every sentence in brackets, and with markup that must stay text."""
    marked = {sentence: tuple(f"⟦<u>{form}⟧" for form in forms_of(sentence)) for sentence in all_sentences()}
    write_catalogue(folder, PSEUDO, {key: forms[0] if len(forms) == 1 else forms for key, forms in marked.items()})


def names_in(table):
    return [key.removeprefix(f"{table}.") for key in sentences() if key.startswith(f"{table}.")]
