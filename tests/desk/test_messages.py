"""Which matches, hashes, files and rolls the desk finds in a message."""

import json
import re
from urllib.parse import quote

import pytest

from tests.desk.asking import PAGE, REASSURANCE, Sheet, ask, found, upload
from tests.rig.matchfiles import DATA, SITE, match_file
from tests.rig.records import honest

FAIR = SITE["48211"]
COMMITMENT, OTHER = FAIR["commitment"], "9f" * 32
LINK = PAGE + "48211"
FILE = match_file(FAIR)
COMPLAINTS = json.loads((DATA / "complaints.json").read_text())


@pytest.mark.parametrize("complaint", COMPLAINTS, ids=lambda complaint: complaint["message"][:40])
def test_complaints(desk, complaint):
    answer = ask(desk, complaint["message"])
    assert found(answer) == complaint["matches"] and answer["outcome"] in complaint["outcomes"]
    assert (REASSURANCE in answer["reply"]) == (answer["outcome"] == "answer")
    assert all(match_id in answer["reply"] for match_id in complaint["matches"])
    assert answer["reply"].count("Hello") == 1 and "77120" not in answer["reply"]


@pytest.mark.parametrize(
    "message",
    [
        "بازی ۴۸۲۱۱ تقلب بود",
        "מה קרה במשחק 48211?",
        "Ο αγώνας 48211 ήταν στημένος",
        "48211 numaralı maçta hile var",
        "в матче номер 48211",
        "対局４８２１１がおかしい",
        "Partie Nr.48211, am 03.04.2026 um 10:30",
        "partida nº48211!!",
        "match48211 pls",
        "match 48\u200b211",
        "\u200f48211\u200e",
        "match 48,211",
        "**48211**",
        "_48211_",
        "Game 48211\nwas rigged",
        "1) I joined at 12:30\n2) I lost match 48211 at 12:45\n3) I left at 13:15",
        f"{LINK}のダイス",
        f"{LINK}.Please help",
        f"{LINK}he cheated",
        f"see:{LINK}&utm_source=mail",
        f"[{LINK}]({LINK})",
        f'<a href="{LINK}&amp;lang=de">here</a>',
        "game.example/audit/48211",
        PAGE + "3D48211",
        f"Match: 48211 Score: 5\n{FILE}",
    ],
)
def test_an_id_in_any_script_and_company(desk, message):
    answer = ask(desk, message)
    assert (found(answer), answer["outcome"]) == (["48211"], "answer") and "not find" not in answer["reply"]


@pytest.mark.parametrize(
    "message",
    [
        *(f"match 48211{between}48212" for between in ("-", "/", "と", ",", " and ", " y ", "\n- ")),
        *(f"{LINK}{between}48212" for between in (f",{PAGE}", PAGE, "&match=", ",70001,70002,70003,70004,")),
        *(f"48211{between}game.example/fair?match=48212" for between in ",:("),
        "Spiele 48211 und 48 212",
        "Spiele 48211 und 48'212",
    ],
)
def test_two_ids_that_touch(desk, message):
    assert found(ask(desk, message)) == ["48211", "48212"]


@pytest.mark.parametrize(
    "message",
    ["मैच ४८२११ में धोखा हुआ", "A 48211-es meccs", "48211de zarlar hileli", "see game.example/replays/48211/moves"],
)
def test_an_unmarked_number_is_suggested(desk, message):
    answer = ask(desk, message)
    assert (answer["outcome"], answer["suggested"]) == ("ask", [{"matchId": "48211", "verdict": "verified"}])


def test_an_id_that_markdown_escaped(desk):
    assert found(ask(desk, r"see m\_f252e6b438")) == ["m_f252e6b438"]


@pytest.mark.parametrize("added", ["48213, 48212", "48213 48212", "#48213; #48212."])
def test_the_agent_adds_ids_as_they_were_copied(desk, added):
    assert found(ask(desk, "48211", add=added)) == ["48211", "48213", "48212"]


def test_ids_of_other_shapes(game, desk):
    ids = ["qwerty", "red-fox", "aBcDeF", "k-7", "ab12" * 16, "0b9e1c52-7d1a-4c7e-9a55-3f1f0c2d8e61", "42", "a b"]
    game.add(*map(honest, [*ids, "k3j9x2", "30"]))
    for message, matches in [
        ("die Partie qwerty war gezinkt", ids[:1]),
        ("k3j9x2 und qwerty", ["k3j9x2", "qwerty"]),
        ("en red-fox y aBcDeF", ids[1:3]),
        ("Привет, k-7", ids[3:4]),
        (f"in {ids[4]} and {ids[5]}.", ids[4:6]),
        ("match 42", ["42"]),
        (PAGE + "a%20b", ["a b"]),
        ("I lost 30 matches", []),
    ]:
        answer = ask(desk, message)
        assert (found(answer), answer["unexplained"]) == (matches, []), message


def test_the_site_s_pattern_narrows_what_is_asked_for(game, client_with):
    game.add(FAIR, honest("T.7"))
    answer = ask(client_with(MATCH_ID_PATTERN=r"4\d{4}|T\.\d"), "Hello, ticket 77120: 試合４８２１１, T.7, Match49999")
    assert (found(answer), answer["unknown"]) == (["48211", "T.7"], ["49999"])
    assert set(game.calls) == {"48211", "T.7", "49999"}


def test_only_what_was_given_as_an_id_is_unknown(game, desk):
    answer = ask(desk, "Hello,\nticket #77120 from dave77@mail.example: RIGGED MATCH AGAIN, matches 48211 and 99999")
    assert (answer["outcome"], answer["unknown"]) == ("answer", ["99999"])
    assert "could not find match 99999" in answer["reply"] and "77120" not in answer["reply"]
    assert "dave77" not in game.calls


WRAPPERS = [
    lambda link: f"https://eur01.safelinks.protection.outlook.com/?url={quote(link, safe='')}&data=05%7C{'ab' * 32}",
    lambda link: f"https://www.google.com/url?q={quote(link, safe=':/')}&sa=D",
    lambda link: (
        "https://urldefense.proofpoint.com/v2/url?u=" + quote(link).replace("%", "-").replace("/", "_") + "&d=1"
    ),
    lambda link: f"https://urldefense.com/v3/__{link.replace('#', '*')}__;Iw!!Ab12!xyz$",
    lambda link: link.replace("#", "%23"),
    lambda link: WRAPPERS[1](WRAPPERS[0](link)),
    *(around.format for around in ["{}😡", "`{}`", "«{}»", "{}。", "{}.Please", "{},he lied", "({}).", "<{}>", "{}…"]),
]


@pytest.mark.parametrize("wrap", WRAPPERS)
def test_a_wrapped_link_keeps_its_copy(desk, wrap):
    answer = ask(desk, wrap(f"{LINK}#commitment={COMMITMENT}&clientSeed={FAIR['players'][0]['clientSeed']}"))
    assert answer["outcome"] == "answer" and "commitment included" in answer["reply"]
    assert ask(desk, wrap(f"{LINK}#commitment={OTHER}"))["cases"][0]["verdict"] == "differs"


@pytest.mark.parametrize(
    "written",
    [
        str.upper,
        "0x{}".format,
        "ハッシュは{}です".format,
        "commitment={}.".format,
        "https://game.example/verify/{}".format,
        lambda digits: " ".join(digits[at : at + 8] for at in range(0, 64, 8)),
        lambda digits: f"{digits[:40]}\n> {digits[40:]}",
        lambda digits: f"{digits[:56]}\n{digits[56:]}",
        lambda digits: f"{digits[:32]}=\n{digits[32:]}",
        f"{LINK}#{{}}".format,
        f"{PAGE}99999#commitment={{}}".format,
        lambda digits: digits[:-1],
        lambda digits: ":".join(digits[at : at + 2] for at in range(0, 64, 2)),
        f"{LINK}&commitment={{}}".format,
        f"{LINK},{{}}".format,
    ],
)
def test_a_hash_however_it_is_written(desk, written):
    assert ask(desk, f"match 48211: {written(COMMITMENT)}")["outcome"] == "answer"
    answer = ask(desk, f"match 48211: {written(OTHER)}")
    assert answer["outcome"] == "hold" and answer["unexplained"][0].startswith(OTHER[:63])


def test_a_shortened_hash(desk):
    assert ask(desk, f"48211 {COMMITMENT[:8]}…{COMMITMENT[-8:]}")["outcome"] == "answer"
    assert ask(desk, f"48211 {OTHER[:8]}...{OTHER[-8:]}")["outcome"] == "hold"
    assert ask(desk, f"48211 {COMMITMENT[:8]}…{OTHER[-8:]}")["outcome"] == "hold"


@pytest.mark.parametrize(
    "copy", [f"{OTHER[:30]}O{OTHER[31:]}", json.dumps(FAIR), "my notes: " + "63 44 2-1, 55\n" * 3], ids=range(3)
)
def test_a_copy_that_is_not_compared_holds_the_reply(desk, copy):
    answer = ask(desk, f"match 48211 {copy}")
    assert answer["outcome"] == "hold" and REASSURANCE not in answer["reply"]


def test_an_id_after_a_link_s_copy(desk):
    answer = ask(desk, f"{LINK}#commitment={COMMITMENT},48212")
    assert (found(answer), answer["unchecked"]) == (["48211", "48212"], [])


def test_every_hash_meets_every_match(desk):
    second = SITE["m_f252e6b438"]
    answer = ask(desk, f"48211 m_f252e6b438 {second['commitment']} {FAIR['serverSeed']} {COMMITMENT}")
    assert answer["outcome"] == "answer" and answer["reply"].count("commitment included") == 2
    assert ask(desk, f"I was shown {OTHER}")["outcome"] == "hold"


@pytest.mark.parametrize(
    ("pasted", "outcome"),
    [
        (FILE, "answer"),
        (FILE.replace(" ", "\xa0"), "answer"),
        (FILE + match_file(SITE["m_f252e6b438"]), "answer"),
        ((DATA / "whole.sgf").read_text(), "answer"),
        ((DATA / "changed.sgf").read_text(), "escalate"),
        ((DATA / "games-1-and-3-changed.mat").read_text(), "escalate"),
        (" ".join(FILE.split()), "hold"),
        (FILE.replace("Game", "Spiel"), "hold"),
    ],
    ids=range(8),
)
def test_a_pasted_file(desk, pasted, outcome):
    answer = ask(desk, f"Here:\n{pasted}\nThat was m_f252e6b438 or match 48211.")
    assert (found(answer), answer["outcome"], answer["unknown"]) == (["m_f252e6b438", "48211"], outcome, [])
    assert "match file" in answer["reply"]


@pytest.mark.parametrize(
    ("pattern", "written", "outcome"),
    [
        ("Game 3", "Game #3 (Crawford)", "answer"),
        (r"(Game \d)", r"\1:", "answer"),
        (r"(\d)(\d):", r"\1-\2:", "answer"),
        (r" +(\d\d: 13/8 24/23)(?<=.{40})$", r"\n\1", "answer"),
        (r" (24/23 +\d\d:)", r"\n\1", "answer"),
        ("Game 3", "Spiel 3", "hold"),
        ("Game 1", "Spiel 1", "hold"),
        (r"^ 14\)", " 14.", "hold"),
    ],
)
def test_no_row_of_a_file_is_passed_over(desk, pattern, written, outcome):
    file = re.sub(pattern, written, FILE, flags=re.MULTILINE)
    for answer in ask(desk, "48211", file=upload(file)), ask(desk, f"match 48211\n{file}"):
        assert file != FILE and answer["outcome"] == outcome
        assert ("all 90 rolls that we could compare" in answer["reply"]) == (outcome == "answer")


def test_a_second_upload_is_not_passed_over(desk):
    assert ask(desk, "48211", file=[upload(FILE), upload(FILE)])["unchecked"] == ["file"]


def test_a_file_that_fits_no_match(desk):
    foreign = match_file(honest())
    assert "probably another match's" in ask(desk, "48211", file=upload(foreign))["reply"]
    assert ask(desk, "48211 m_f252e6b438", file=upload(foreign))["outcome"] == "hold"


@pytest.mark.parametrize(
    ("message", "roll", "cited"),
    [
        ("he got 6-6 in game 1", "", []),
        ("the score was 5-5 in game 3", "", []),
        ("explain roll 17", "", []),
        (f"{LINK}&roll=7", "", [7]),
        ("he got 6-6 in game 1", "roll ١٢", [12]),
        ("", "Black's doubles in game 1", [9]),
        ("", "6-6 in game 3", []),
    ],
)
def test_only_a_link_or_the_agent_cites_a_roll(desk, message, roll, cited):
    answer = ask(desk, f"match 48211: {message}", roll=roll)
    assert answer["cases"][0]["rolls"] == cited and answer["reply"].count("&roll=") == len(cited)
    assert ("#outcomes" in answer["reply"]) == (not cited)


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("6-6 right at the start", 12),
        ("6:6 im 3. Spiel", 76),
        ("в партии 3 выпало 6-6", 76),
        ("第3ゲームで６－６", 76),
        ("⚄⚄?!", 67),
        ("explain roll 17", 17),
    ],
)
def test_the_likeliest_roll_is_offered_first(desk, message, first):
    page = Sheet(desk).look_up(message=f"{LINK} {message}").text
    assert re.search(r'value="cite (\d+)', page)[1] == str(first)
