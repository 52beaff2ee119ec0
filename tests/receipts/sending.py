"""A site that caches nothing, a player at it, and everybody to whom the player might send a link or a file."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from unittest.mock import patch

import httpx
from playwright.sync_api import Page, expect
from werkzeug.serving import WSGIRequestHandler, make_server

from fairpage import create_app
from tests.rig.backend import GameBackend
from tests.rig.command import fairpage
from tests.rig.signing import SIGNING, VKEY

FILE_NUMBERS = count()


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def uncached_site(game, **settings):
    """Shows each change of the backend's record at once."""
    app = create_app(game.environ | SIGNING | settings)
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Quiet)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        with patch.multiple("fairpage.backend.cache", KEEP_SETTLED=0, KEEP_UNSETTLED=0):
            yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        server.server_close()
        app.extensions["fairpage"].close()


def verdict_on(page):
    return page.locator("#browser-verdict[data-verdict]").get_attribute("data-verdict")


@dataclass
class Player:
    page: Page
    site: str
    game: GameBackend
    folder: Path

    def sees(self, record, fragment=""):
        """Has the backend serve `record`, and opens or reloads its page. Gives the verdict."""
        self.game.add(record)
        address = f"{self.site}/fair?match={record['matchId']}"
        if self.page.url.startswith(address):
            self.page.reload()
        else:
            self.page.goto(address + fragment)
        verdict = verdict_on(self.page)
        if verdict != "verified":
            self.page.wait_for_function(HOLDS_A_SIGNATURE)
        return verdict

    def saves(self, control="#support a[href*=evidence]"):
        with self.page.expect_download() as download:
            self.page.click(control)
        download.value.save_as(path := self.folder / f"saved-{next(FILE_NUMBERS)}.html")
        return path


HOLDS_A_SIGNATURE = """() => {
  import(document.querySelector("script[type=module]").src).then(({ modules }) => {
    const { state, update } = modules["page/match/state.js"];
    if (state.signed) window.drawing ??= update().then(() => (window.signed = true));
  });
  return window.signed;
}"""


@dataclass
class Strangers:
    """Each method gives the verdicts of a fresh browser, the desk and `fairpage verify`."""

    open_page: object
    site: str
    keys: tuple = (VKEY,)

    def open(self, address, **options):
        page = self.open_page(**options)
        page.goto(address)
        return page

    def of_link(self, link):
        return self._browser(link), self._desk(data={"message": f"Please look at {link}."}), self._command(link)

    def of_file(self, path):
        desk = self._desk(data={"message": "See the file."}, files={"file": path.read_bytes()})
        keys = [part for key in self.keys for part in ("--key", key)]
        return self._browser(path.as_uri(), offline=True), desk, self._command(path, *keys)

    def _browser(self, address, **options):
        page = self.open(address, **options)
        verdict = verdict_on(page)
        expect(page.locator("#verdict")).to_have_attribute("data-tone", verdict)
        page.context.close()
        return verdict

    def _desk(self, **sent):
        answer = httpx.post(
            f"{self.site}/fair/support", headers={"Accept": "application/json"}, trust_env=False, **sent
        )
        return " ".join([case["verdict"] for case in answer.json()["cases"]] + answer.json()["unchecked"])

    def _command(self, *arguments):
        answer = json.loads(fairpage("verify", *arguments, "--json").stdout)
        return answer.get("verdict", answer)
