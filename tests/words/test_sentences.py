import re

import pytest
from babel.messages.catalog import Catalog

from fairpage import verify
from fairpage.web.assets import static_files
from fairpage.web.scriptdata import SENTENCE_KEY
from fairpage.web.speech import link_to
from fairpage.words.language import Language, english
from fairpage.words.mirror import core_sentences_module
from fairpage.words.tables import sentences, translated_sentences
from tests.rig.processes import ROOT
from tests.rig.records import altered, honest

ROLLS = ("{count} roll", "{count} rolls")


def test_the_verifier_has_the_core_s_sentences():
    assert static_files()["core/sentences.js"] == core_sentences_module(), "run `make words`"


def test_every_key_that_is_named_has_its_sentence():
    sources = [*(ROOT / "fairpage").rglob("*.py"), *(ROOT / "templates").rglob("*.*"), *(ROOT / "static").rglob("*.js")]
    named = re.findall(r'\b(?:message|say)\(\s*"([a-z-]+\.[\w.-]*\w)"', "".join(path.read_text() for path in sources))
    assert len(named) > 100 and set(named) <= sentences().keys()


def test_scripts_name_only_sentences_that_are_translated():
    named = {key for source in static_files().values() for key, _ in SENTENCE_KEY.findall(source)}
    assert named & sentences().keys() <= translated_sentences().keys()


def test_a_finding_has_the_values_of_its_sentence():
    record = honest()
    (finding,) = verify(altered(record)).to_json()["findings"]
    assert finding["params"] == {
        "n": 6,
        "recorded": altered(record)["rolls"][5]["dice"],
        "computed": record["rolls"][5]["dice"],
    }


@pytest.mark.parametrize(("count", "said"), [(0, "0 rolls"), (1, "1 roll"), (20_000, "20,000 rolls")])
def test_english_plurals(count, said):
    assert english().text(ROLLS, {"count": count}) == said


def test_a_catalogue_brings_its_own_plural_rule():
    catalogue = Catalog("ru")
    catalogue.add(ROLLS, ("{count} ход", "{count} хода", "{count} ходов"))
    russian = Language(catalogue)
    assert [russian.text(ROLLS, {"count": n}) for n in (21, 3, 11)] == ["21 ход", "3 хода", "11 ходов"]
    assert russian.for_scripts(ROLLS)["few"] == "{count} хода"


def test_neither_a_translation_nor_a_value_brings_markup():
    catalogue = Catalog("de")
    catalogue.add("See {a}{name}{/a}.", "<i>Siehe</i> {a}{name}{/a}.")
    said = Language(catalogue).html("See {a}{name}{/a}.", {"a": link_to('/"'), "name": "<{a}>"})
    assert said == '&lt;i&gt;Siehe&lt;/i&gt; <a href="/&#34;">&lt;{a}&gt;</a>.'
