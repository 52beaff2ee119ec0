"""The Flask views that the match page is measured against."""

import os
from functools import cache
from pathlib import Path

import httpx
from flask import Flask, Response, request

from fairpage.web.http.compression import compress
from tests.rig.records import roller

app = Flask(__name__)


@cache
def shared_client():
    """Made on first use, and so after the fork."""
    return httpx.Client()


@cache
def ready_page():
    return Path(os.environ["READY_PAGE"]).read_bytes()


def fetch():
    return shared_client().get(os.environ["FAIRPAGE_BACKEND_URL"].format(match=request.args["match"]))


@app.get("/hello")
def hello():
    return "Hello, world"


@app.get("/relay")
def relay():
    answer = fetch()
    return Response(answer.content, answer.status_code, mimetype="application/json")


@app.get("/least")
def least():
    """What no match page can do without. It trusts the record's shape, and writes no page of its own."""
    record = fetch().json()
    client_seed = ":".join(player["clientSeed"] for player in record["players"])
    roll_at = roller(record["serverSeed"].encode(), record["matchId"], client_seed)
    assert all(list(roll_at(roll["n"])) == roll["dice"] for roll in record["rolls"])
    response = Response(ready_page())
    compress(request, response)
    return response
