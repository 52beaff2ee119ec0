"""Which matches are certainly the player's, where every number is somebody's."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.desk.asking import PAGE, Sheet, ask, found, upload
from tests.desk.counted import HISTORY, TICKETS, count_up, numbered
from tests.rig.manual import blocks
from tests.rig.matchfiles import match_file
from tests.rig.processes import serving
from tests.rig.records import honest
from tests.rig.signing import KEY, OTHER_KEY, receipt_for

THREE = ["48211", "48212", "48213"]
ANGRY = json.loads(Path(__file__).with_name("tickets.json").read_text(encoding="utf-8"))


@pytest.fixture
def counted(game, client_with):
    count_up(game)
    return client_with()


@pytest.mark.parametrize("ticket", TICKETS, ids=lambda ticket: ticket["message"][:40])
def test_tickets_as_json(counted, ticket):
    answer = counted.post("/fair/support", json={"message": ticket["message"], "roll": None}).json
    assert (found(answer), answer["outcome"], answer["unknown"]) == (
        ticket["matches"],
        ticket["outcome"],
        ticket["named"],
    )
    assert not any(number in answer["reply"] for number in ticket["notNamed"])


@pytest.mark.parametrize("ticket", ANGRY, ids=range(len(ANGRY)))
def test_tickets_in_four_languages(counted, ticket):
    answer = counted.post("/fair/support", json={"message": ticket["message"]}).json
    assert (found(answer), answer["outcome"]) == (ticket["matches"], ticket["outcome"])
    assert answer["language"] == ticket["language"] and set(answer["unknown"]) <= {"99999"}


@pytest.mark.parametrize(
    ("message", "matches"),
    [
        ("Ich habe in dem Spiel 500 Münzen verloren", []),
        ("I lost the match 7-5, the score was 4-4 in game 2", []),
        ("Ticket #500. Order: #501, ticket no. #502", []),
        ("I played 300 matches, and lost the last match 3 times", []),
        ("I LOST 500 COINS", []),
        ("500 €", []),
        ("Worst game 2025", []),
        ("I lost a match 2 days ago", []),
        ("I lost match 700", ["700"]),
        ("I lost matches 700 and 701, and 500 coins", ["700", "701"]),
        ("I lost match 48211 and 500 dollars", ["48211"]),
        ("Match 48211, 48213 too", ["48211", "48213"]),
        ("Ich spiele 300 Partien im Monat", []),
        ("J'ai perdu la partie 70000 et 500 jetons. Dossier n° 800", ["70000"]),
        ("Проиграл в матче 70000 целых 500 монет, заявка № 800", ["70000"]),
        ("700 nolu maçta 500 altın kaybettim", ["700"]),
        ("Ticket-Nr. #500: Partie 700, Spiel 2, Stand 4:4", ["700"]),
        ("A rematch 500 minutes later", []),
        ("この試合で500コイン負けた", []),
        ("#700 was rigged", ["700"]),
        ("Hola, la partida nº 700 está trucada, perdí 500", ["700"]),
        ("Le match n°700, 1650 était mon classement", ["700"]),
        ("Match 700 and 500 coins are gone", ["700"]),
        ("Match 48211\n80331 Munich", ["48211"]),
        ("Match 48211 - 2 sixes in a row", ["48211"]),
        ("Maç kimliği: 700", ["700"]),
        ("マッチID：７００", ["700"]),
        ("בדו-קרב 700 הפסדתי 500", ["700"]),
        ("در مسابقه‌های ۷۰۰ و ۷۰۱", ["700", "701"]),
        ("Matches 700, 9000 and 48211 were bad", ["700", "9000", "48211"]),
        ("My matches:\n- 700\n- 701\nThanks", ["700", "701"]),
        ("1. 700\n2. 701", ["700", "701"]),
        ("48211-48213", THREE),
        ("Partien 48211 bis 48213", THREE),
        ("матчи 48211–13", THREE),
        ("試合48211〜48213", THREE),
        ("Match 700\n> We checked match 1650.", ["700"]),
        (f"Match 48211\n\nOn 3 May 2026, Support wrote:\nSee {PAGE}48212 and {'9f' * 32}", ["48211"]),
        ("Partie 700\n-----Ursprüngliche Nachricht-----\nPartie 1650", ["700"]),
        ("Match 700\n\nDe: help@game.example\nEnvoyé: lundi\nObjet: match 1650", ["700"]),
        ("On 3 May 2026, Support wrote:\n> Which match 1650?\n\nMatch 700", ["700"]),
    ],
)
def test_what_is_marked_as_an_id(counted, message, matches):
    answer = ask(counted, message)
    assert (found(answer), answer["unknown"], answer["unchecked"]) == (matches, [], [])


def test_quoted_mail_is_suggested(counted):
    assert ask(counted, f"Thanks!\n> {PAGE}1650")["suggested"] == [{"matchId": "1650", "verdict": "failed"}]


def test_a_file_or_a_roll_in_quoted_mail_does_not_count(counted):
    file = "> " + match_file(numbered(701)).replace("\n", "\n> ")
    sheet = Sheet(counted).look_up(message=f"Match 700\n> {PAGE}700&roll=3\n{file}")
    assert sheet.outcome == "answer" and 'id="quoted-file"' in sheet.text and "roll=3" not in sheet.reply


def test_another_site_s_id_in_a_header_is_suggested(counted):
    text = '; [Site "Elsewhere"]\n; [Match ID "1650"]\n' + match_file(numbered(700), ("Ann", "Bot"))
    for message, outcome, matches in ("", "ask", []), ("Match 700", "answer", ["700"]):
        answer = ask(counted, message, file=upload(text))
        assert (answer["outcome"], found(answer), answer["suggested"][0]["matchId"]) == (outcome, matches, "1650")
    assert found(ask(counted, "", file=upload(text.replace('"1650"', '"700"')))) == ["700"]


def test_a_header_that_fits_only_by_the_names_still_fits_at_the_next_look_up(counted):
    record = numbered(700)
    record = record | {"rolls": [roll | {"dice": [6, 6]} for roll in record["rolls"]]}
    text = '; [Match ID "700"]\n' + match_file(record, [player["name"] for player in record["players"]])
    sheet = Sheet(counted).look_up(message="It was rigged", file=upload(text))
    assert sheet.outcome == "escalate" and sheet.look_up().outcome == "escalate"


def test_the_latest_matches_are_said_to_be_assumed(counted):
    sheet = Sheet(counted).look_up(message="I lost my last three games", history="secret")
    assert 'id="assumed"' in sheet.text and "5 of your latest matches. If you meant others" in sheet.reply


def test_a_range_past_the_limit_is_refused(counted):
    assert counted.post("/fair/support", json={"message": "Matches 48211-48999"}).status_code == 413


@pytest.mark.parametrize("names", ["mask", "hide"])
def test_without_names_a_number_holds_the_reply(game, client_with, names):
    count_up(game)
    client = client_with(NAMES=names)
    answer = ask(client, "Match 48211 was rigged, and so was 48212")
    assert (found(answer), answer["outcome"], answer["unchecked"]) == (["48211"], "hold", ["owner"])
    assert "48212" not in answer["reply"] and ask(client, "I lost 500 coins")["outcome"] == "ask"


def test_a_history(counted):
    assert found(ask(counted, "I lost 500 coins in 7001", history="secret")) == ["7001"]
    assert found(ask(counted, "", history="secret", last="2")) == HISTORY[:2]
    assert found(ask(counted, "Look: https://game.example/fair/luck?history=secret.")) == HISTORY[:5]
    assert ask(counted, "I always lose", history="mistyped")["unchecked"] == ["history"]


@pytest.mark.parametrize("body", ["{", "[]", '{"ticket": {"text": "match 700"}}', '{"message": ["match 700"]}'])
def test_a_body_that_is_no_ticket_is_refused(counted, body):
    answer = counted.post("/fair/support", data=body, content_type="application/json")
    assert answer.status_code == 400 and "message" in answer.json["error"]["message"]


@pytest.mark.slow
def test_the_recipe_for_a_helpdesk(game):
    ticket = json.dumps({"description": "Match 700 cost me 500 coins"})
    with serving(count_up(game)) as site:
        command = [sys.executable, "-c", blocks("docs/support.md", "python")[0], site.url]
        note = json.loads(subprocess.check_output(command, input=ticket, text=True))
    assert note["public"] is False
    assert note["body"].startswith("Fair dice: answer\nMatch 700: verified\nPerhaps somebody else's: 500, verified\n")


def test_a_receipt_for_a_match_that_has_gone(client_with):
    client, record = client_with(SIGNING_KEY=KEY.dump_secret()), honest()
    copy = f"#commitment={record['commitment']}&receipt="
    answer = ask(client, f"{PAGE}m1{copy}{quote(receipt_for(record, key=KEY))}")
    assert (answer["outcome"], found(answer), answer["unchecked"]) == ("escalate", ["m1"], [])
    assert "audit" not in answer["reply"]
    for match_id, key in ("m1", OTHER_KEY), ("m2", KEY):
        assert ask(client, f"{PAGE}{match_id}{copy}{quote(receipt_for(record, key=key))}")["outcome"] == "hold"


def test_a_pasted_file_s_header_names_its_match(counted):
    assert found(ask(counted, 'Look:\n; [Match ID "700"]\n' + match_file(numbered(700)))) == ["700"]
