import html
import io
import re

import pytest

from fairpage.demo.matches import MATCHES
from tests.rig.matchfiles import match_file
from tests.rig.records import altered, honest

REASSURANCE = "no roll could depend on the board"
LINK = "https://game.example/fair?match=abc123"


def ask(client, message, headers=None, **fields):
    page = client.post("/fair/support", data={"message": message, **fields}, headers=headers)
    return page, [html.unescape(reply) for reply in re.findall(r'class="reply"[^>]*>([^<]*)', page.text)]


def test_a_complaint_becomes_a_reply(demo):
    page, (reply,) = ask(demo, f"RIGGED. He got 6-6 in game 2, see {LINK}!")
    assert "all 200 rolls" in reply and REASSURANCE in reply
    assert "Black had 18 doubles in 97 turns (about 1 player in 3 gets this many or more)" in reply
    assert "6-6 in game 2, for Black: http://localhost/fair?match=abc123&roll=101#roll-101" in reply
    assert "http://localhost/fair/evidence?match=abc123" in reply and "Escalate" not in page.text
    assert page.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("message", "said", "escalate"),
    [
        ("altered-roll", "Roll 17 was recorded as 6-6", True),
        ("withheld-seed", "has not been revealed", True),
        ("reused-seed-1", "audit has flagged", True),
        (f"{LINK}#commitment={'0' * 64}", "the two differ", True),
        ("live", "cannot be checked yet", False),
        ("nothing", "could not find", False),
        ("mines", "all 5 mines", False),
    ],
)
def test_only_a_verified_match_gets_reassurance(demo, message, said, escalate):
    page, (reply,) = ask(demo, message)
    assert said in reply and REASSURANCE not in reply and "On luck" not in reply
    assert ("Escalate this match" in page.text) == escalate


def test_the_own_copy_stays_in_the_links(demo):
    fragment = "#commitment=" + MATCHES["abc123"]()["commitment"]
    _, (reply,) = ask(demo, f"abc123\n{LINK}{fragment}", roll="roll 5")
    assert "The copy that you sent agrees" in reply and f"match=abc123&roll=5{fragment}" in reply


def test_a_copy_cut_short_is_no_difference(demo):
    page, (reply,) = ask(demo, f"{LINK}#commitment=abc")
    assert "could not be read" in reply and "agrees" not in reply and "Escalate" not in page.text


def test_a_reply_says_when_no_commitment_of_the_players_was_compared(demo):
    for message in ("abc123", f"{LINK}#matchId=abc123"):
        _, (reply,) = ask(demo, message)
        assert "from our own record" in reply and "agrees" not in reply


def test_a_commitment_written_into_the_message_is_compared(demo):
    record, other = MATCHES["abc123"](), "0f" * 32
    page, (reply,) = ask(demo, f"In match abc123 the commitment I was shown was {other}")
    assert "the two differ" in reply and f"#typedCommitment={other}" in reply and record["commitment"] in page.text
    _, (reply,) = ask(demo, f"In match abc123 I noted down {record['commitment']}")
    assert "commitment included" in reply
    page, (reply,) = ask(demo, f"In match abc123 I noted down {other}")
    assert "Ask what it is" in page.text and "agrees" not in reply
    page, (reply,) = ask(demo, f"In match abc123 what is this hash {record['serverSeed']}")
    assert REASSURANCE in reply and "Ask what it is" not in page.text


def test_a_seed_cut_short_is_shown_beside_the_records(demo):
    seed = MATCHES["abc123"]()["players"][0]["clientSeed"]
    page, _ = ask(demo, f"{LINK}#clientSeed={seed[:9]}")
    assert f"<code>{seed}</code>" in page.text and "One seed is the start of the other" in page.text


def test_a_word_that_only_might_be_an_id_is_shown_if_it_is_one(demo):
    page, (reply,) = ask(demo, "Hello,\nyou so-called experts should look at altered-roll\nThanks")
    assert "match altered-roll" in reply
    assert re.findall("<bdi>(.*?)</bdi>", re.search('id="passed-over".*', page.text)[0]) == [
        "Hello",
        "so-called",
        "Thanks",
    ]


def test_one_bad_id_does_not_spoil_the_others(game, client):
    game.add(honest("good1"), altered(honest("bad1")))
    game.matches["down1"] = 500
    page, replies = ask(client, "good1\na/b\ndown1\ngone1\nbad1")
    assert re.findall(r'<span data-verdict="(\w+)"', page.text) == ["verified", "error", "error", "error", "failed"]
    assert "could not load" in replies[2] and "could not find" in replies[3]


def test_fifty_matches_and_no_more(demo):
    ids = [f"demo-{number}" for number in range(1, 52)]
    assert len(ask(demo, " ".join(ids[:50]))[1]) == 50
    page, replies = ask(demo, " ".join(ids))
    assert (page.status_code, replies) == (413, []) and "50 at a time" in page.text


def test_a_hung_backend_is_not_asked_for_the_whole_list(game, client_with):
    game.otherwise = lambda handler: handler.hang()
    _, replies = ask(client_with(BACKEND_TIMEOUT=0.2), " ".join(f"m{number}" for number in range(50)))
    assert len(replies) == 50 and len(game.calls) <= 8


def upload(text):
    return io.BytesIO(text.encode("utf-8-sig")), "match.mat"


def test_a_match_file(demo):
    record = MATCHES["abc123"]()
    page, (reply,) = ask(demo, "abc123", file=upload(match_file(record | {"rolls": record["rolls"][:-1]})))
    assert "in all 198 rolls" in reply and "roll 200 (" in page.text
    page, (reply,) = ask(demo, "abc123", file=upload(match_file(altered(record, 9))))
    assert "In game 1, move 5" in reply and "Escalate this match" in page.text
    assert "repeats the check" not in reply
    for message, text, cause in [
        ("abc123", "hello", "not a match file"),
        ("live mines2", match_file(record), "one match"),
        ("mines", match_file(record), "a mines round"),
    ]:
        page, replies = ask(demo, message, file=upload(text))
        assert (page.status_code, replies) == (400, []) and cause in page.text


def test_behind_a_proxy_the_links_carry_the_public_address(game, client_with):
    game.add(honest())
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "game.example"}
    assert "\nhttps://game.example/fair?match=m1\n" in ask(client_with(), "m1", forwarded)[1][0]
    fixed = client_with(PUBLIC_URL="https://dice.example/fair/")
    assert "\nhttps://dice.example/fair?match=m1\n" in ask(fixed, "m1", forwarded)[1][0]


def test_the_operator_can_override_the_reply(game, client_with, tmp_path):
    game.add(honest())
    (tmp_path / "reply.txt").write_text("Hej! {{ case.label }} <{{ case.verdict }}>", "utf-8-sig")
    assert ask(client_with(TEMPLATES=tmp_path), "m1")[1] == ["Hej! m1 <verified>"]
