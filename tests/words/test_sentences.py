import re

import pytest

from fairpage import verify
from fairpage.web.assets.files import static_files
from fairpage.web.assets.scriptdata import SENTENCE_KEY
from fairpage.words.export_js import core_sentences_module
from fairpage.words.language import english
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
