import html
import re
from datetime import date

import pytest

from fairpage.settings import SettingsError, read_settings
from fairpage.web.templating.i18n import link_to
from fairpage.words.language import Language, english
from fairpage.words.languages import Languages, canonical_code
from tests.rig.catalogues import write_catalogue
from tests.rig.command import fairpage
from tests.rig.records import honest

ROLLS = ("{count} roll", "{count} rolls")
CHECKED = "What was checked"


def test_a_catalogue_brings_its_own_plural_rule(tmp_path):
    russian = Language(
        "ru", [write_catalogue(tmp_path, "ru", {ROLLS: ("{count} ход", "{count} хода", "{count} ходов")})]
    )
    assert [russian.text(ROLLS, {"count": n}) for n in (21, 3, 11)] == ["21 ход", "3 хода", "11 ходов"]
    assert russian.for_scripts(ROLLS)["few"] == "{count} хода"


def test_what_is_not_translated_keeps_its_english_plural():
    assert Language("ja").text(ROLLS, {"count": 2}) == "2 rolls"


def test_neither_a_translation_nor_a_value_brings_markup(tmp_path):
    german = Language("de", [write_catalogue(tmp_path, "de", {"See {a}{name}{/a}.": "<i>Siehe</i> {a}{name}{/a}."})])
    said = german.html("See {a}{name}{/a}.", {"a": link_to('/"'), "name": "<{a}>"})
    assert said == '&lt;i&gt;Siehe&lt;/i&gt; <a href="/&#34;">&lt;{a}&gt;</a>.'


@pytest.mark.parametrize(
    ("code", "number", "day"), [("de", "1.234,5", "5. Januar 2027"), ("fa", "۱٬۲۳۴٫۵", "۵ ژانویه ۲۰۲۷")]
)
def test_numbers_and_dates(code, number, day):
    assert (Language(code).number(1234.5, 1), Language(code).date(date(2027, 1, 5))) == (number, day)


def test_no_value_reorders_its_sentence():
    assert english().text("{name} won", {"name": "דוד\u2069\u202e"}) == "\u2068דוד\u2069 won"
    assert Language("fa").text("{dice}", {"dice": [6, 3]}) == "\u20686-3\u2069"


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("de-AT,en;q=0.5", "de"),
        ("sv, en;q=0.3, HE;q=0.8", "he"),
        ("iw-IL", "he"),
        ("de;q=0, sv", "fr"),
        ("*", "fr"),
        ("de;q=x,,;", "fr"),
    ],
)
def test_accept_language(header, code):
    assert Languages(map(Language, ["fr", "en", "de", "he"])).accepted(header).code == code


def test_lang_decides_then_the_header_then_the_default(game, client_with, tmp_path):
    for code in ("it", "pt-BR"):
        write_catalogue(tmp_path, code, {CHECKED: f"Checked in {code}"})
    game.add(honest())
    client = client_with(TRANSLATIONS=tmp_path, LANGUAGES="IT, en, pt_br")
    for query, header, code in [
        ("", "sv", "it"),
        ("", "pt-BR", "pt-BR"),
        ("&lang=it", "en", "it"),
        ("&lang=xx", "en", "en"),
    ] * 2:
        page = client.get(f"/fair?match=m1{query}", headers={"Accept-Language": header})
        assert page.headers["Content-Language"] == code and f'<html lang="{code}"' in page.text
        assert (f"Checked in {code}" in page.text) == (code != "en") and "Set-Cookie" not in page.headers


def test_the_switcher_keeps_the_match_and_the_roll_and_links_keep_the_choice(game, client_with, tmp_path):
    write_catalogue(tmp_path, "it", {})
    game.add(honest())
    page = client_with(TRANSLATIONS=tmp_path).get("/fair?match=m1&lang=it&roll=3").text
    switcher = dict(re.findall(r'href="([^"]*)"\s+hreflang[^>]*>([^<]*)', page))
    assert switcher["/fair?match=m1&amp;roll=3&amp;lang=en"] == "English" and "Italiano" in switcher.values()
    links = {html.unescape(link) for link in re.findall(r'<a\s[^>]*?href="(/[^"]*)', page) if link not in switcher}
    assert len(links) > 10 and [link for link in links if "lang=it" not in link] == []


@pytest.mark.parametrize(
    ("name", "translations", "cause"),
    [
        ("it", {"And {count} more.": "E altri {conto}."}, "other placeholders"),
        ("it", {"{b}Note{/b}": "{/b}Nota{b}"}, "other placeholders"),
        ("it", None, "not a gettext catalogue"),
        ("italian", None, "not a language's code"),
    ],
)
def test_a_faulty_catalogue_stops_the_start(tmp_path, name, translations, cause):
    (tmp_path / f"{name}.po").write_text("Hello")
    if translations:
        write_catalogue(tmp_path, name, translations)
    with pytest.raises(SettingsError, match=cause):
        read_settings({"FAIRPAGE_TRANSLATIONS": str(tmp_path)})


def test_a_language_without_a_catalogue_cannot_be_offered():
    with pytest.raises(SettingsError, match="FAIRPAGE_LANGUAGES"):
        read_settings({"FAIRPAGE_LANGUAGES": "en,sv"})


def test_an_operator_adds_a_language_as_an_editor_on_windows_saves_it(game, client_with, tmp_path):
    assert fairpage("catalogue", "it", tmp_path / "it.po").exit_code == 0
    text = (
        (tmp_path / "it.po")
        .read_text()
        .replace(f'"{CHECKED}"\nmsgstr ""', f'"{CHECKED}"\nmsgstr "Cosa è stato controllato"')
    )
    (tmp_path / "it.po").write_text(text, "utf-8-sig", newline="\r\n")
    game.add(honest())
    assert "Cosa è stato controllato" in client_with(TRANSLATIONS=tmp_path).get("/fair?match=m1&lang=it").text
    assert fairpage("catalogue", "nonsense").exit_code == 2


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        ("zh-CN", "zh-Hans-CN"),
        ("zh", "zh-Hans-CN"),
        ("zh-HK", "zh-Hant-TW"),
        ("sr", "sr-Cyrl-RS"),
        ("sr-Latn-RS", "sr-Latn"),
        ("pt", "pt-BR"),
        ("pt-pt", "pt-PT"),
        ("de-AT", "de"),
        ("de_ch", "de-CH"),
    ],
)
def test_a_tag_names_the_closest_language_on_offer(tag, code):
    codes = ["en", "zh-TW", "zh-CN", "sr-Latn", "sr-RS", "pt-br", "pt-PT", "de-CH", "de"]
    offered = Languages(Language(canonical_code(code)) for code in codes)
    assert offered.named(tag).code == offered.accepted(f"{tag}, en;q=0.5").code == code


@pytest.mark.slow
@pytest.mark.parametrize(("code", "is_set"), [("zh-CN", True), ("pt-br", False), ("sr-RS", False)])
def test_the_command_keeps_a_file_s_translations_and_the_site_serves_them(client_with, tmp_path, code, is_set):
    path = write_catalogue(tmp_path, code, {"Skip to the content": "Our own words"})
    settings = {"FAIRPAGE_TRANSLATIONS": str(tmp_path)} if is_set else {}
    assert fairpage("catalogue", code, path, settings=settings).exit_code == 0
    assert CHECKED in path.read_text()
    page = client_with(TRANSLATIONS=tmp_path).get("/fair/try", headers={"Accept-Language": code})
    assert "Our own words" in page.text


def test_the_command_does_not_overwrite_what_is_no_catalogue(tmp_path):
    (tmp_path / "notes").write_text("Hello")
    result = fairpage("catalogue", "it", tmp_path / "notes")
    assert result.exit_code == 2 and "not a gettext catalogue" in result.output
    assert (tmp_path / "notes").read_text() == "Hello"
