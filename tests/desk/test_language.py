"""Which language the desk's reply is in, and why."""

import pytest

from tests.desk.asking import PAGE, Sheet, ask

LINK = PAGE + "48211"
GERMAN = "Die Würfel sind manipuliert"


def chosen(client, message, lang=""):
    answer = ask(client, message, lang=lang)
    return answer["language"], answer["languageSource"]


def test_short_complaints_in_each_language(desk):
    complaints = {
        "en": "WHY ALWAYS DOUBLES FOR HIM",
        "de": "Gegner hat immer Pasch",
        "es": "siempre saca dobles",
        "fr": "les des sont truqués",
        "tr": "rakip hep cift atiyor",
        "ru": "кубики подкручены",
        "el": "τα ζάρια είναι στημένα",
        "he": "הקוביות מזויפות",
        "fa": "تاس ها دستکاری شده",
        "ja": "サイコロがおかしい",
    }
    for code, complaint in complaints.items():
        assert chosen(desk, f"{LINK}\n{complaint}") == (code, "message")


@pytest.mark.parametrize(
    ("message", "lang", "expected"),
    [
        (f"{GERMAN} {LINK}&lang=fr", "tr", ("tr", "agent")),
        (f"{GERMAN} {LINK}&lang=fr-CA#roll-3", "", ("fr", "link")),
        (f"{GERMAN} {LINK}&lang=xx", "", ("de", "message")),
        (f"> We checked your match, and all the rolls are as they should be.\n{GERMAN}", "", ("de", "message")),
        (f"{LINK}のサイコロがおかしい", "", ("ja", "message")),
        (LINK, "", ("en", "default")),
        ("Os dados estão viciados, quero meu dinheiro", "", ("en", "default")),
    ],
)
def test_the_agent_outranks_the_link_and_the_link_the_message(desk, message, lang, expected):
    assert chosen(desk, message, lang) == expected


def test_only_the_sites_languages_are_chosen(client_with):
    assert chosen(client_with(LANGUAGES="tr,en"), f"{GERMAN} {LINK}&lang=fr") == ("tr", "default")


def test_the_page_says_which_and_a_guess_is_not_kept_as_a_choice(desk):
    sheet = Sheet(desk).look_up(message=f"{GERMAN} {LINK}", lang="")
    assert sheet.reply.startswith("Guten Tag") and "lang=" not in sheet.reply
    assert "Deutsch</bdi>, which the message seems" in sheet.text and 'lang="de" selected' not in sheet.text
    assert 'lang="fr" selected' in sheet.look_up(lang="fr").text and "as you chose" in sheet.text
