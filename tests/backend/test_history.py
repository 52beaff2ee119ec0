import logging
from contextlib import closing

import httpx
import pytest

from fairpage.backend.client import Backend
from fairpage.backend.errors import BackendError
from fairpage.backend.history import HistoryNotFound
from fairpage.settings import Settings

SETTINGS = Settings(backend_url="http://game.invalid/{match}", backend_history_url="http://game.invalid/h/{player}")


def history(key, answer, status=200, settings=SETTINGS, asked=None):
    def respond(request):
        if asked is not None:
            asked.append(request.url.raw_path)
        return httpx.Response(status, stream=httpx.ByteStream(httpx.Response(200, json=answer).content))

    with closing(Backend(settings, httpx.MockTransport(respond))) as backend:
        return backend.history(key)


def test_a_history_keeps_its_order_and_names_a_match_once(caplog):
    caplog.set_level(logging.DEBUG)
    entries, asked = [{"matchId": 4711, "seat": 2}, {"matchId": "4702", "seat": 1}, {"matchId": "4711", "seat": 2}], []
    assert [*history("secret?#", {"matches": entries}, asked=asked).items()] == [("4711", 2), ("4702", 1)]
    assert asked == [b"/h/secret%3F%23"]
    assert "secret" not in caplog.text


@pytest.mark.parametrize("entries", [None, [7], [{"matchId": "a"}], [{"seat": 1}], [{"matchId": "a", "seat": 3}]])
def test_a_damaged_history_is_the_backends_error(entries):
    with pytest.raises(BackendError):
        history("key", {"matches": entries})


@pytest.mark.parametrize("key", ["", "..", "a/b", "a b", "x" * 201])
def test_what_is_no_key_is_not_sent(key):
    with pytest.raises(HistoryNotFound):
        history(key, {"matches": []})


def test_an_unknown_key_and_a_site_without_histories():
    with pytest.raises(HistoryNotFound):
        history("key", {}, 404)
    with pytest.raises(HistoryNotFound):
        history("key", {"matches": []}, settings=Settings(backend_url=SETTINGS.backend_url))
