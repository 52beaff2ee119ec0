"""The demo backend, and a model for a real one: a record for each match, a list of all ids, and histories."""

import httpx
from flask import Flask, Response, abort, jsonify, request

from fairpage.backend.client import Backend
from fairpage.core.schemes import SCHEMES
from fairpage.demo.matches import HISTORIES, MATCHES
from fairpage.settings import Settings

RECORD_PATH = "/matches/{match}"
LIST_PATH = "/matches?cursor={cursor}"
HISTORY_PATH = "/history/{player}"
PAGE_SIZE = 100
DEMO_HOST = "http://demo.invalid"


def create_demo_backend() -> Flask:
    app = Flask(__name__, static_folder=None)

    @app.get("/matches/<match_id>")
    def record(match_id: str) -> Response:
        if match_id not in MATCHES:
            abort(404)
        return jsonify(MATCHES[match_id]())

    @app.get("/matches")
    def listing() -> Response:
        start = max(0, request.args.get("cursor", 0, type=int))
        end = start + PAGE_SIZE
        return jsonify(matches=list(MATCHES)[start:end], next=str(end) if end < len(MATCHES) else None)

    @app.get("/history/<key>")
    def history(key: str) -> Response:
        if key not in HISTORIES:
            abort(404)
        return jsonify(matches=[{"matchId": match_id, "seat": 1} for match_id in HISTORIES[key]])

    return app


def open_backend(settings: Settings) -> Backend:
    """The game's backend, or the demo's where none is set."""
    if not settings.demo:
        return Backend(settings)
    addresses = Settings(
        backend_url=DEMO_HOST + RECORD_PATH,
        backend_list_url=DEMO_HOST + LIST_PATH,
        backend_history_url=DEMO_HOST + HISTORY_PATH,
        schemes=tuple(SCHEMES),
    )
    return Backend(addresses, _transport())


def _transport() -> httpx.MockTransport:
    """Answers httpx from the demo backend without a socket. Its WSGITransport fails on an id outside Latin-1."""
    app = create_demo_backend()

    def answer(sent: httpx.Request) -> httpx.Response:
        response = app.test_client().get(sent.url.raw_path.decode())
        return httpx.Response(response.status_code, stream=httpx.ByteStream(response.get_data()))

    return httpx.MockTransport(answer)
