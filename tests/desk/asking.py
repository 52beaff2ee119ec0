"""Asks the desk, as a program and as a browser without scripts."""

import html
import io
import re

from werkzeug.datastructures import FileStorage
from werkzeug.test import stream_encode_multipart

REASSURANCE = "came from a formula that cannot see"
PAGE = "https://game.example/fair?match="


def ask(client, message, **fields):
    body, _, boundary = stream_encode_multipart({"message": message, "lang": "en", **fields}, use_tempfile=False)
    kind = f"multipart/form-data; boundary={boundary}"
    answer = client.post("/fair/support", data=body.read(), content_type=kind, headers={"Accept": "application/json"})
    assert answer.status_code == 200, answer.text
    return answer.json


def found(answer):
    return [case["matchId"] for case in answer["cases"]]


def upload(text, name="match.mat"):
    return FileStorage(io.BytesIO(text.encode("utf-8-sig")), name)


class Sheet:
    """The desk's page. Each look-up sends back what the last one left in the form."""

    def __init__(self, client):
        self.client, self.fields = client, {}

    def look_up(self, **changes):
        self.page = self.client.post("/fair/support", data=self.fields | changes)
        self.text = self.page.text
        inputs = re.findall(r'<input\s[^>]*name="([\w-]+)"\s+value="([^"]*)"', self.text)
        boxes = re.findall(r'<textarea\s[^>]*name="(\w+)"[^>]*>\n?([^<]*)', self.text)
        self.fields = {name: html.unescape(value).replace("\n", "\r\n") for name, value in inputs + boxes}
        self.reply = self.fields.get("reply", "")
        self.outcome = next(iter(re.findall(r'data-outcome="(\w+)"', self.text)), None)
        return self

    def press(self, label):
        return self.look_up(do=html.unescape(re.search(rf'value="([^"]*)"\s+aria-label="{label}', self.text)[1]))
