import html
import io
import json
import re
from dataclasses import replace

import pytest

from fairpage.checkform.dice import read_dice
from fairpage.checkform.pasted import find_record
from tests.rig.forms import FORMS, LINK, MATCH, PASTED, SEEDS, written
from tests.rig.records import honest, live, mines
from tests.rig.slips import SLIPS


def text_in(page, start, end):
    return re.sub("[ \n]+", " ", html.unescape(re.sub("<[^>]*>", "", page.text.split(start)[1].split(end)[0])))


def upload(demo, saved):
    return demo.post("/fair/check", data={"record": "", "file": (io.BytesIO(saved), "saved")})


@pytest.mark.parametrize(("form", "expected"), FORMS + PASTED, ids=lambda value: getattr(value, "says", ""))
def test_the_answer(demo, form, expected):
    page = demo.post("/fair/check", data=form)
    verdicts = re.findall(r'id="server-verdict" data-verdict="(\w+)"', page.text)
    assert (page.status_code, verdicts) == ((200, [expected.verdict]) if expected.verdict else (400, []))
    assert expected.says in text_in(page, 'id="verdict"', "</section>")
    assert not expected.at or expected.says in text_in(page, f'id="{expected.at}-message"', "</div>")
    assert "LIVE-SEED" not in page.text
    if "record" not in form:
        assert not re.search("The field|ninth word", text_in(page, 'id="verdict"', "</section>"))


def test_whichever_roll_is_mistyped_is_the_only_one_named(demo):
    for with_tie in (True, False):
        rolls = [roll for roll in MATCH["rolls"][:9] if with_tie or "seat" in roll]
        for index, roll in enumerate(rolls):
            for dice in ([1, 2], [5, 5], rolls[(index + 1) % len(rolls)]["dice"]):
                typed = written([*rolls[:index], {"dice": dice}, *rolls[index + 1 :]])
                page = demo.post("/fair/check", data=SEEDS | {"dice": typed})
                assert re.findall(r"Roll (\d+) was recorded", page.text) == [str(roll["n"])], typed


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("Spiel", "SPIEL 1: 63\n2. Spiel 32"),
        ("Spiel", "game 63 Spiel 32"),
        ("партия", "Партия 1: 6-3 партия 2: 3-2"),
        ("لعبة", "لعبة ١: ٦-٣\nلعبة ٢: ٣-٢"),
        ("局", "第1局\uff1a63\n第2局\uff1a32"),
    ],
)
def test_the_word_for_game_follows_the_language(word, text):
    dice = read_dice(text, word)
    assert (dice.complaint, dice.games) == (None, [[(6, 3)], [(3, 2)]])


def test_a_game_s_number_that_looks_like_a_roll():
    numbered = read_dice(" ".join(f"game {game} 63" for game in range(1, 14)), "game")
    assert numbered.games == [[(6, 3)]] * 13
    assert read_dice("game 63 " * 11 + "game 12 63", "game").games[-1] == [(1, 2), (6, 3)]


def test_json_in_and_a_report_out(demo):
    code, record = SLIPS[0]
    report = demo.post("/fair/check", json=record).json
    assert (report["verdict"], [hint["code"] for hint in report["hints"]]) == ("failed", [code])
    assert demo.post("/fair/check", json=report).json == report
    refused = demo.post("/fair/check", json=honest() | {"rolls": [[1, 9]]})
    assert (refused.status_code, refused.json["error"]["code"]) == (400, "invalid-record")
    assert "dice" in refused.json["error"]["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(demo, encoding):
    for text in (json.dumps(honest(), indent=1), demo.get("/fair/evidence?match=abc123").text):
        assert (
            'id="server-verdict" data-verdict="verified"'
            in upload(demo, text.replace("\n", "\r\n").encode(encoding)).text
        )


def test_what_the_site_serves_holds_the_same_record(demo):
    for path in ("/fair/evidence", "/fair/report", "/fair"):
        record = find_record(demo.get(path + "?match=abc123").data).record
        assert replace(record, moves=()) == replace(find_record(json.dumps(MATCH)).record, moves=())
    assert "a web page" in text_in(upload(demo, demo.get("/fair/offline").data), 'id="file-message"', "</div>")


@pytest.mark.parametrize("extra", [{}, {"rolls": 5}])
def test_a_pasted_live_seed_is_not_sent_back(demo, extra):
    page = demo.post("/fair/check", data={"record": json.dumps(live() | {"serverSeed": "LIVE-SEED"} | extra)})
    assert page.status_code == (400 if extra else 200)
    assert "LIVE-SEED" not in page.text


def test_only_a_web_address_becomes_a_link(demo):
    def offered(text):
        return re.findall('id="match-link" href="([^"]*)"', demo.post("/fair/check", data={"record": text}).text)

    assert offered(LINK) == [LINK]
    assert all(link.startswith("https://") for link in offered("javascript:1/alert(1)//?match=a"))
    assert offered('https://a.example/?match=a"><b>') == ["https://a.example/?match=a"]


def test_a_range_of_nonces_lists_each_round(demo):
    typed = {"scheme": "mines-shake256", "serverSeed": "mines seed", "clientSeed": "mine", "mineCount": "5"}
    listed = demo.post("/fair/check", data=typed | {"nonce": "2-4"}).text.partition('id="rounds"')[2]
    dealt = [(str(nonce), str(sorted(mines(nonce=nonce)["minePositions"]))[1:-1]) for nonce in (2, 3, 4)]
    assert re.findall(r"<th>(\d+)</th>\s*<td>(.*?)</td>", listed) == dealt
