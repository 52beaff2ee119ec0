"""The outcome, and what the reply may say under each."""

import re
from urllib.parse import quote

import pytest

from fairpage.demo.matches import MATCHES
from tests.desk.asking import PAGE, REASSURANCE, Sheet, ask, found, upload
from tests.release.released import DATA as RELEASED
from tests.rig.catalogues import PSEUDO, write_pseudo_language
from tests.rig.command import fairpage
from tests.rig.matchfiles import SITE, match_file
from tests.rig.processes import wait_until
from tests.rig.records import altered, dealt, honest, mines
from tests.rig.signing import KEY, OTHER_KEY, forged, receipt_for

LINK = PAGE + "abc123"
OTHER = "0f" * 32


def test_a_complaint_becomes_a_reply(demo):
    reply = ask(demo, f"RIGGED. He got 6-6 in game 2, see {LINK}&roll=101", lang="")["reply"]
    assert "All 200 rolls" in reply and REASSURANCE in reply and "Not proven" in reply
    assert "Black had 18 doubles, where the average is 16.2. About 1 player in 3 gets this many or more." in reply
    assert "6-6 in game 2, for Black: http://localhost/fair?match=abc123&roll=101#roll-101" in reply
    assert "http://localhost/fair/evidence?match=abc123" in reply and "http://localhost/fair/luck?match=abc123" in reply
    assert Sheet(demo).look_up(message=LINK).page.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("message", "said", "outcome"),
    [
        ("altered-roll", "Roll 17 was recorded as 6-6", "escalate"),
        ("withheld-seed", "has not revealed its secret", "escalate"),
        ("reused-seed-1", "audit has flagged", "escalate"),
        (f"{LINK}#commitment={OTHER}", "the two differ", "escalate"),
        (f"{LINK} altered-roll", "abc123, and found no fault", "escalate"),
        (f"{LINK}#commitment=abc", "could not be read", "hold"),
        (f"{LINK}#comitment={OTHER}", "could not be read", "hold"),
        (f"abc123 {OTHER}", OTHER, "hold"),
        ("live", "Nothing can be verified yet", "answer"),
        ("nothing", "could not find", "ask"),
        ("", "could not find", "ask"),
    ],
)
def test_only_a_verified_match_gets_reassurance(demo, message, said, outcome):
    answer = ask(demo, message)
    assert answer["outcome"] == outcome and said in answer["reply"]
    assert REASSURANCE not in answer["reply"] and "doubles" not in answer["reply"]
    assert ("investigated" in answer["reply"]) == (outcome == "escalate")
    assert Sheet(demo).look_up(message=message).outcome == outcome


@pytest.mark.parametrize(
    "match_id", ["abc123", "mines", "live", "altered-roll", "swapped-seed", "withheld-seed", "chain-bot", "chain-live"]
)
def test_the_reply_opens_as_the_match_page_does(demo, match_id):
    opening = ask(demo, PAGE + match_id)["reply"].split("\n\n")[1].replace(match_id, "", 1)
    headline = re.search('id="headline" data-served="([^"]+)', demo.get(f"/fair?match={match_id}").text)[1]
    assert headline in opening and not re.search("seed|commitment", opening)


@pytest.mark.parametrize("message", [LINK, PAGE + "altered-roll", "My payment did not arrive"])
def test_the_reply_is_about_the_dice_alone(demo, message):
    assert re.search("about the dice alone.*a payment, that is still open", ask(demo, message)["reply"])


def test_a_mines_round_has_no_dice_and_no_finder(game, client):
    game.add(mines())
    reply = ask(client, PAGE + "r1")["reply"]
    assert "All 5 mines" in reply and "about the mines alone" in reply and not re.search("dice|#outcomes", reply)


@pytest.mark.parametrize("seed", ["", "the bot's"])
def test_against_a_bot_the_reply_says_what_measures_foresight(game, client, seed):
    game.add(against_a_bot(seed), honest("people"))
    reply = ask(client, PAGE + "m1")["reply"]
    assert "Not ruled out: that the bot knew" in reply and "/fair/transparency?lang=en#bots" in reply
    assert ("The dice were fair" in reply, "could have had a say" in reply) == (not seed, bool(seed))
    assert "bot" not in ask(client, PAGE + "people")["reply"]


def against_a_bot(seed):
    record = dealt("m1", "server seed", ["mine", seed] if seed else ["mine"], names=("Ann", "Robo"))
    record["players"][1]["bot"] = True
    return record


def test_without_a_chosen_roll_the_reply_links_to_the_finder(demo):
    reply = ask(demo, f"Black rolled 6-6 in game 3, {LINK}")["reply"]
    assert "you remember.\nhttp://localhost/fair?match=abc123&lang=en#outcomes" in reply and "tell us" not in reply
    assert 'id="outcomes"' in demo.get("/fair?match=abc123").text
    assert "#outcomes" not in ask(demo, f"{LINK}&roll=5")["reply"]
    assert "#outcomes" not in ask(demo, f"{LINK}#commitment={OTHER}")["reply"]  # which would open green


def test_a_published_explanation_is_quoted(game, client):
    game.add(altered(honest()))
    fairpage("audit", settings=game.environ)
    assert "explanation" not in ask(client, PAGE + "m1")["reply"]
    fairpage("explain", "m1", "A <b>logging</b> bug & no more.", settings=game.environ)
    assert "explanation: “A <b>logging</b> bug & no more.”" in ask(client, PAGE + "m1")["reply"]


@pytest.mark.parametrize(("failed", "rechecked"), [(False, True), (True, True), (True, False)])
def test_a_record_that_has_gone_is_escalated_and_a_failure_stays(game, client, failed, rechecked):
    game.add(honest("kept"), altered(honest()) if failed else honest())
    fairpage("audit", settings=game.environ)
    del game.matches["m1"]
    if rechecked:
        fairpage("audit", "--recheck", settings=game.environ)
    answer, page = ask(client, PAGE + "m1"), client.get("/fair?match=m1")
    assert (answer["outcome"], answer["unchecked"], page.status_code) == ("escalate", [], 404)
    assert "investigated" in answer["reply"] and "try again" not in answer["reply"]
    for text in (answer["reply"], page.text):
        assert "has since gone" in text and ("This match failed" in text) == failed
    assert ('data-tone="failed"' in page.text) == failed != ("says nothing about the dice" in page.text)
    assert "says nothing about the dice" not in Sheet(client).look_up(message=PAGE + "m1").text


def test_the_agent_gets_a_sentence_on_luck_to_quote(demo):
    sheet = Sheet(demo).look_up(message="abc123")
    first = sheet.reply
    wait_until(lambda: 'id="luck-message"' in sheet.look_up().text)
    assert re.search("luckier than|the same luck", sheet.text) and "no sign of unfair dice" in sheet.text
    assert sheet.reply == first


def test_a_reply_accuses_nobody(game, client):
    record = honest()
    game.add(record | {"rolls": record["rolls"][:5] + record["rolls"][6:]})
    sheet = Sheet(client).look_up(message=PAGE + "m1")
    assert "picking dice" in sheet.text and "picking" not in sheet.reply and "does not add up" in sheet.reply


def test_of_several_copies_the_links_keep_the_one_that_differs(demo):
    right = "#commitment=" + MATCHES["abc123"]()["commitment"]
    assert f"match=abc123&roll=5&lang=en{right}" in ask(demo, f"abc123\n{LINK}{right}", roll="roll 5")["reply"]
    answer = ask(demo, f"{LINK}{right} {LINK}#commitment={OTHER}")
    assert found(answer) == ["abc123"] and f"#commitment={OTHER}" in answer["reply"]


def test_a_seed_cut_short_is_shown_beside_the_record_s(demo):
    seed = MATCHES["abc123"]()["players"][0]["clientSeed"]
    page = Sheet(demo).look_up(message=f"{LINK}#clientSeed={seed[:9]}").text
    assert f"<code>{seed}</code>" in page and "One seed is the start of the other" in page


def test_a_backend_that_does_not_answer_for_one_match(game, client):
    game.add(honest("good1"), altered(honest("bad1")))
    game.matches["down1"] = 500
    answer = ask(client, "good1\ndown1\ngone1")
    assert (answer["outcome"], answer["unknown"], answer["unanswered"]) == ("hold", ["gone1"], ["down1"])
    assert "could not load match down1" in answer["reply"] and REASSURANCE not in answer["reply"]
    assert ask(client, "good1 down1 bad1")["outcome"] == "escalate"


def test_a_ledger_that_does_not_answer(game, client_with, tmp_path):
    game.add(honest("good1"))
    (tmp_path / "broken").write_text("no database" * 100)
    answer = ask(client_with(DATABASE_URL=f"sqlite:///{tmp_path}/broken"), "good1")
    assert (answer["outcome"], answer["unchecked"]) == ("hold", ["ledger"]) and REASSURANCE not in answer["reply"]


def test_limits(game, desk):
    ids = [f"m{number}" for number in range(100, 300)]
    game.add(*(honest(match_id, (2,)) for match_id in ids[:51]))
    assert found(ask(desk, " ".join(ids[:50]))) == ids[:50]
    for message in (" ".join(ids[:51]), "these: " + " ".join(ids[:51]), "x" * 100_001):
        sheet = Sheet(desk).look_up(message=message)
        assert (sheet.page.status_code, sheet.fields["message"]) == (413, message)
    crowded = ask(desk, "see 48211, " + " ".join(f"x{number}" for number in range(100, 300)) + " and 48212")
    assert (crowded["outcome"], crowded["unchecked"]) == ("hold", ["length"])


def test_a_hung_backend_is_not_asked_for_the_whole_list(game, client_with):
    game.otherwise = lambda handler: handler.hang()
    answer = ask(client_with(BACKEND_TIMEOUT=0.2), " ".join(f"m{number}" for number in range(10, 60)))
    assert (answer["outcome"], len(answer["unanswered"])) == ("hold", 50) and len(game.calls) <= 8


def test_a_match_file(demo):
    record = MATCHES["abc123"]()
    sheet = Sheet(demo).look_up(message="abc123", file=upload(match_file(record | {"rolls": record["rolls"][:-1]})))
    assert "in all 198 rolls" in sheet.reply and "roll 200 (" in sheet.text
    reply = ask(demo, "abc123", file=upload(match_file(altered(record, 9))))["reply"]
    assert reply.count("In game 1, move 5") == 1 and "repeats the check" not in reply
    for message, text, cause in [
        ("abc123", "hello", "not a match file"),
        ("abc123", "x" * 5_000_000, "larger than 4 MiB"),
        ("mines", match_file(record), "a mines round"),
    ]:
        answer = ask(demo, message, file=upload(text))
        assert answer["outcome"] == "hold" and cause in answer["reply"]


def test_receipts_in_links_and_proof_files(game, client_with):
    game.add(honest())
    client = client_with(SIGNING_KEY=KEY.dump_secret())
    proof = client.get("/fair/evidence?match=m1").text
    assert ask(client, "", file=upload(proof))["outcome"] == "answer"
    assert ask(client, "", file=upload(proof.replace("White", "Grey")))["outcome"] == "hold"
    link, foreign = (f"{PAGE}m1#receipt={quote(receipt_for(honest(), key=key))}" for key in (KEY, OTHER_KEY))
    assert "bears our signature" in ask(client, link)["reply"]
    assert ask(client, foreign)["outcome"] == "hold"
    game.add(forged())
    client = client_with(SIGNING_KEY=KEY.dump_secret())
    assert ask(client, f"{foreign} {link}")["cases"][0]["verdict"] == "failed"
    sheet = Sheet(client).look_up(message="See my file", file=upload(proof, "proof.html"))
    assert sheet.outcome == sheet.look_up().outcome == "escalate" and "#receipt=" in sheet.reply


def test_masked_names(game, client_with):
    game.add(SITE["48211"])
    client = client_with(NAMES="mask")
    sheet = Sheet(client).look_up(message="48211", file=upload(match_file(SITE["48211"], left_seat=2)))
    assert sheet.outcome == "escalate" and not re.search("White|Black", sheet.reply)
    right, wrong = (ask(client, "48211", roll=f"{name}'s doubles in game 1") for name in ("Black", "Brick"))
    assert right == wrong and right["cases"][0]["rolls"] == [9]


def test_the_links_carry_the_public_address_and_the_prefix(game, client_with):
    game.add(honest())

    def reply(client, **request):
        return client.post("/fair/support", data={"message": PAGE + "m1"}, **request).text

    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "game.example"}
    assert "\nhttps://game.example/fair?match=m1\n" in reply(client_with(), headers=forwarded)
    assert "\nhttps://dice.example/fair?match=m1\n" in reply(client_with(PUBLIC_URL="https://dice.example/fair/"))
    for settings in ({}, {"PUBLIC_URL": "http://localhost"}, {"PUBLIC_URL": "http://localhost/help"}):
        for templates in ({}, {"TEMPLATES": RELEASED / "templates"}):
            text = reply(client_with(**settings, **templates), base_url="http://localhost/help")
            assert "\nhttp://localhost/help/fair?match=m1\n" in text


@pytest.mark.parametrize("message", [*SITE, "48211 roll 17", f"48211 99999 {OTHER} 6-6", f"{PAGE}48211#x=1", "hi"])
def test_every_line_of_the_reply_is_translated(game, client_with, tmp_path, message):
    game.add(*SITE.values())
    write_pseudo_language(tmp_path)
    reply = ask(client_with(TRANSLATIONS=tmp_path), message, lang=PSEUDO)["reply"]
    for line in filter(None, reply.splitlines()):
        assert re.fullmatch(rf"(⟦.*⟧)|http\S+lang={PSEUDO}(#\S+)?|{OTHER}", line), line


@pytest.fixture
def old_template(game, client_with):
    game.add(*SITE.values())
    return client_with(TEMPLATES=RELEASED / "templates", SITE_NAME="Club")


def test_a_released_template_gives_one_reply_for_all_matches(old_template):
    reply = ask(old_template, "48211 48212 48213 99999")["reply"]
    assert reply.count("OPERATOR-REPLY") == reply.count("Club support") == reply.count("investigated") == 1
    assert all(f"match {match_id}" in reply for match_id in ("48211", "48212", "48213", "99999"))
    assert "could not find" in ask(old_template, "your dice are rigged")["reply"]


@pytest.mark.parametrize("message", [f"48211 {OTHER}", f"{PAGE}48211#commitment=1", f"48211 48212 {OTHER}"])
def test_a_released_template_does_not_reassure_over_something_unchecked(old_template, message):
    reply = ask(old_template, message)["reply"]
    assert reply.startswith("Hello, OPERATOR-REPLY") and "not finished checking match 48211" in reply
    assert "no roll could depend" not in reply and "audit has flagged" not in reply


@pytest.mark.parametrize(
    ("template", "reply"),
    [
        ("Hej! {{ case.label }} <{{ case.report.verdict }}>", "Hej! m1 <verified>"),
        ("{{ inquiry.outcome }}: {{ inquiry.cases[0].label }}", "answer: m1"),
        ("{{ inquiry.cases[0].report.luck.seats|selectattr('doubles_said')|selectattr('run_said')|list|length }}", "2"),
    ],
)
def test_the_operator_can_write_the_reply(game, client_with, tmp_path, template, reply):
    game.add(honest())
    (tmp_path / "reply.txt").write_text(template, "utf-8-sig")
    assert ask(client_with(TEMPLATES=tmp_path), "m1")["reply"] == reply


def test_the_agent_is_told_of_a_link_to_another_site(game, client_with):
    game.add(honest())
    for site, told in (("https://dice.example", True), ("https://game.example", False)):
        sheet = Sheet(client_with(PUBLIC_URL=site)).look_up(message=PAGE + "m1")
        assert ("The link leads to <bdi>game.example</bdi>" in sheet.text) == told
