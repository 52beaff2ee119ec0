"""The shipped catalogues are whole. After changing a sentence, run `make words` and translate it."""

import pytest

from fairpage.words.catalogues import SHIPPED, forms_of, mismatched_placeholders, read_file
from fairpage.words.tables import FOLDER
from tests.rig.catalogues import all_sentences

CODES = ["de", "el", "es", "fa", "fr", "he", "ja", "ru", "tr"]


def test_these_are_shipped_and_in_the_glossary():
    assert list(SHIPPED) == CODES
    assert f"| English | {' | '.join(CODES)} |" in (FOLDER / "locale/GLOSSARY.md").read_text()


@pytest.mark.parametrize("code", CODES)
def test_nothing_is_missing_fuzzy_or_left_over_and_the_placeholders_are_kept(code):
    catalogue = read_file(code, SHIPPED[code])
    entries = [entry for entry in catalogue if entry.id]
    assert {forms_of(entry.id) for entry in entries} == set(map(forms_of, all_sentences()))
    assert [entry.id for entry in entries if entry.fuzzy or not all(forms_of(entry.string))] == []
    assert {len(entry.string) for entry in entries if entry.pluralizable} == {catalogue.num_plurals}
    assert list(mismatched_placeholders(catalogue)) == []
    assert "Model-translated, and not yet reviewed by native speakers" in catalogue.header_comment
