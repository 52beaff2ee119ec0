"""schemathesis holds the service to the document that it publishes."""

import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from tests.rig.dealing import GAME_TOKEN, SCHEMES, Game, dealing

KEY = "a-key-that-nobody-guesses"
# Most calls go to matches that exist. A 400 may also come from a rule that joins two fields, such as mineCount < tiles.
CONFIG = f"""
[dictionaries.ids]
values = {SCHEMES}
[dictionaries.keys]
values = ["{KEY}"]
[dictionaries.numbers]
values = [1, 2, 3, 4]
[parameters]
"path.id" = {{ dictionary = "ids", probability = 0.7 }}
"path.key" = {{ dictionary = "keys", probability = 0.3 }}
"path.n" = {{ dictionary = "numbers", probability = 0.7 }}
[checks]
positive_data_acceptance.expected-statuses = ["2xx", "400", "404", "409"]
"""


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_answers_of_a_match_fit_the_document(service, scheme):
    document = service("GET", "/openapi.json")
    urls = service.app.url_map.bind("")
    operations = {each["operationId"]: each for path in document["paths"].values() for each in path.values()}

    def call(method, path, body=None):
        answer = service.send(method, path, body)
        described = operations[urls.match(path, method)[0]]["responses"][str(answer.status_code)]
        schema = described["content"]["application/json"]["schema"] | {"components": document["components"]}
        jsonschema.Draft202012Validator(schema).validate(answer.json)
        return answer.json

    assert Game(call, "m1", scheme, KEY).begin().play().end()["status"] == "finished"
    for path in ("/matches", "/matches/none", f"/history/{KEY}", "/health"):
        call("GET", path)


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_schemathesis_finds_nothing(service, tmp_path):
    for scheme in SCHEMES:
        Game(service, scheme, scheme, KEY).begin().play(2)
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    with dealing(service.url, FAIRPAGE_DEALER_ABANDON_AFTER="99999d") as running:
        command = [Path(sys.executable).with_name("schemathesis"), "run", running.url + "/openapi.json"]
        options = ["--checks=all", "--seed=22", "--max-examples=25", f"--header=Authorization: Bearer {GAME_TOKEN}"]
        done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "Traceback" not in running.log.read_text()
