"""The two Flask views that the match page is measured against."""

import os
from functools import cache

import httpx
from flask import Flask, Response, request

app = Flask(__name__)


@cache
def shared_client():
    """Made on first use, and so after the fork."""
    return httpx.Client()


@app.get("/hello")
def hello():
    return "Hello, world"


@app.get("/relay")
def relay():
    answer = shared_client().get(os.environ["FAIRPAGE_BACKEND_URL"].format(match=request.args["match"]))
    return Response(answer.content, answer.status_code, mimetype="application/json")
