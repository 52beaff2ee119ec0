"""/fair/keys, /fair/receipt, the settings, and `fairpage verify` with a receipt."""

import hashlib
import json
from urllib.parse import urlencode

import pytest

from fairpage import create_app, verify
from fairpage.receipts.signing import DEMO_KEY
from tests.rig.command import fairpage
from tests.rig.processes import serving
from tests.rig.records import dealt, honest, hostile, live, mines
from tests.rig.signing import KEY, OTHER_KEY, SIGNING, VKEY, forged, receipt_for

SECRET = KEY.dump_secret()


def statement(note):
    return json.loads(note.splitlines()[1])


@pytest.mark.parametrize("names", ["show", "mask", "hide"])
@pytest.mark.parametrize("record", [live(), hostile(), mines(), dealt("é", "s", ["\x7f🎲"], ["Bärbel-1987"])])
def test_a_receipt_is_over_the_record_s_very_bytes(game, client_with, record, names):
    game.add(record)
    client, query = client_with(SIGNING_KEY=SECRET, NAMES=names), {"match": record["matchId"]}
    answer, body = (client.get(f"/fair/{path}", query_string=query) for path in ("receipt", "record"))
    assert (answer.content_type, answer.headers["Cache-Control"]) == ("text/plain; charset=utf-8", "no-store")
    assert statement(answer.text)["recordSha256"] == hashlib.sha256(body.data).hexdigest()
    # Against the backend's own record, whose names are not masked.
    assert verify(record, {"receipt": answer.text}, client.get("/fair/keys").text).verdict == verify(record).verdict


def test_a_receipt_holds_no_live_seed(game, client_with):
    ended = honest()
    game.add(ended | {"status": "playing"})
    note = client_with(SIGNING_KEY=SECRET).get("/fair/receipt?match=m1").text
    assert ended["serverSeed"] not in note and statement(note)["commitment"] == ended["commitment"]


def test_a_rotated_key(game, client_with):
    game.add(honest())
    old = client_with(SIGNING_KEY=SECRET).get("/fair/receipt?match=m1").text
    client = client_with(SIGNING_KEY=OTHER_KEY.dump_secret(), RETIRED_KEYS=f"{VKEY}, {OTHER_KEY.verifier}")
    keys = client.get("/fair/keys").text
    assert keys == f"{OTHER_KEY.verifier}\n{VKEY}\n"
    for note in (old, client.get("/fair/receipt?match=m1").text):
        assert [verify(record, {"receipt": note}, keys).verdict for record in (honest(), forged())] == [
            "verified",
            "failed",
        ]


def test_without_a_key(game, client):
    game.add(honest())
    assert client.get("/fair/receipt?match=m1").status_code == 404 and client.get("/fair/keys").text == ""
    assert "fairpage keygen" in fairpage("doctor", settings=game.environ).output


def test_only_a_record_is_signed(game, client_with):
    game.matches["broken"] = {"status": "?"}
    client = client_with(SIGNING_KEY=SECRET)
    answers = [client.get(f"/fair/receipt?match={match_id}") for match_id in ("unknown", "broken", "")]
    assert [answer.status_code for answer in answers] == [404, 502, 400]


def test_the_demo_signs_only_with_its_own_key():
    app = create_app(SIGNING)
    assert app.test_client().get("/fair/keys").text == f"{DEMO_KEY.verifier}\n"
    assert "— fairpage-demo-key" in app.test_client().get("/fair/receipt?match=live").text
    app.extensions["fairpage"].close()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SIGNING_KEY", DEMO_KEY.dump_secret()),
        ("RETIRED_KEYS", str(DEMO_KEY.verifier)),
        ("SIGNING_KEY", SECRET[:-1]),
        ("SIGNING_KEY", VKEY),
        ("RETIRED_KEYS", SECRET),
    ],
)
def test_a_wrong_key_stops_the_start_and_is_not_repeated(client_with, name, value):
    with pytest.raises(ValueError, match=f"FAIRPAGE_{name}") as refused:
        client_with(**{name: value})
    assert value[-20:] not in str(refused.value)


def test_the_private_key_is_shown_nowhere(game, client_with):
    game.add(honest())
    client = client_with(SIGNING_KEY=SECRET)
    paths = [rule.rule for rule in client.application.url_map.iter_rules() if not rule.arguments]
    shown = [client.get(f"{path}?match=m1").text for path in paths]
    shown += [repr(client.application.extensions["fairpage"].settings)]
    shown += [fairpage("doctor", "m1", settings=game.environ | SIGNING).output]
    assert VKEY in shown[-1] and SECRET[-30:] not in "".join(shown)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "receipt").write_text(receipt_for(live()), "utf-16", newline="\r\n")  # as PowerShell saves it
    (tmp_path / "demo").write_text(receipt_for(live(), DEMO_KEY))
    (tmp_path / "empty").write_text("")
    (tmp_path / "honest.json").write_text(json.dumps(honest()))
    (tmp_path / "forged.json").write_text(json.dumps(forged()))


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (f"honest.json --receipt receipt --key {VKEY}", 0, "agrees with the receipt"),
        (f"forged.json --receipt receipt --key {OTHER_KEY.verifier} --key {VKEY}", 1, live()["commitment"]),
        (f"forged.json --receipt receipt --key {OTHER_KEY.verifier}", 2, "not signed by any"),
        ("forged.json --receipt receipt", 2, "--key"),
        (f"honest.json --key {VKEY}", 2, "nothing here is signed"),
        ("forged.json --receipt demo", 2, "--key"),
        (f"honest.json --receipt empty --key {VKEY}", 2, "--receipt is empty"),
        (f"honest.json --receipt honest.json --key {VKEY}", 2, "not a receipt"),
        (f"honest.json --receipt receipt --key {SECRET}", 2, "private key"),
    ],
)
def test_the_command_with_files(files, arguments, status, said):
    done = fairpage("verify", *arguments.split())
    assert done.exit_code == status and said in done.output and SECRET[-30:] not in done.output


@pytest.mark.slow
def test_the_command_takes_the_keys_of_whoever_gives_the_record(files, game):
    game.add(forged())
    settings = game.environ | SIGNING
    assert fairpage("verify", "--match", "m1", "--receipt", "receipt", settings=settings).exit_code == 1
    with serving(settings) as site:
        links = [
            f"{site.url}/fair?match=m1#{urlencode({'receipt': receipt_for(live(), key)})}" for key in (KEY, OTHER_KEY)
        ]
        assert [fairpage("verify", link).exit_code for link in links] == [1, 2]
