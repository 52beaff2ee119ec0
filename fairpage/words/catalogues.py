"""The gettext catalogues: finding, reading and checking them, and bringing one up to date with the English."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from babel.messages import pofile
from babel.messages.catalog import Catalog

from fairpage.core.messages import Sentence
from fairpage.words.tables import FOLDER, translated_sentences

PLACEHOLDER = re.compile(r"\{(/?\w+)\}")
SHIPPED = {path.parts[-3]: path for path in sorted(FOLDER.glob("locale/*/LC_MESSAGES/fairpage.po"))}


def read_catalogue(code: str, paths: Sequence[Path]) -> Catalog:
    """The first file's catalogue, with the finished translations of the later ones laid over it."""
    catalogues = [read_file(code, path) for path in paths] or [Catalog(code, fuzzy=False)]
    for entry in (entry for later in catalogues[1:] for entry in later):
        if entry.id and not entry.fuzzy and all(forms_of(entry.string)):
            catalogues[0].delete(forms_of(entry.id)[0])
            catalogues[0][entry.id] = entry
    return catalogues[0]


def read_file(code: str, path: Path) -> Catalog:
    with path.open(encoding="utf-8-sig") as file:
        return pofile.read_po(file, locale=code, abort_invalid=True)


def forms_of(text: str | Sequence[str] | None) -> tuple[str, ...]:
    return (text or "",) if isinstance(text, str | None) else tuple(text)


def mismatched_placeholders(catalogue: Catalog) -> Iterator[str]:
    """The English of each entry whose translation adds, drops or misplaces one. A plural form may leave out {count}."""
    for entry in catalogue:
        english, optional = forms_of(entry.id), {"count"} if entry.pluralizable else set()
        wanted = set(PLACEHOLDER.findall(" ".join(english))) - optional
        for names in map(PLACEHOLDER.findall, filter(None, forms_of(entry.string))):
            if entry.id and (set(names) - optional != wanted or not _tags_pair_up(names)):
                yield english[0]
                break


def _tags_pair_up(names: list[str]) -> bool:
    opened = []
    for name in names:
        if f"/{name}" in names:
            opened.append(name)
        elif name.startswith("/") and (not opened or opened.pop() != name[1:]):
            return False
    return not opened


def english_sentences(template_folders: Iterable[Path]) -> Iterator[tuple[Sentence, str]]:
    """All that is translated, each with its key or its template."""
    from babel.messages.extract import extract_from_dir

    yield from ((sentence, key) for key, sentence in translated_sentences().items())
    options = {"**": {"silent": "false", "newstyle_gettext": "true", "encoding": "utf-8-sig"}}
    for folder in template_folders:
        for name, _, sentence, *_ in extract_from_dir(folder, [("**.html", "jinja2"), ("**.txt", "jinja2")], options):
            yield sentence if isinstance(sentence, str) else (sentence[0], sentence[1]), name


def update_catalogue(catalogue: Catalog, sentences: Iterable[tuple[Sentence, str]]) -> None:
    """Gives it exactly these sentences. A changed one keeps its translation as fuzzy, which is not shown."""
    template = Catalog()
    for sentence, place in sentences:
        template.add(sentence, locations=[(place, 0)])
    catalogue.update(template, update_creation_date=False)
