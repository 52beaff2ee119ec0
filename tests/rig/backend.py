"""A game backend on a loopback port, which a test can fill and make misbehave."""

import json
import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        game, url = self.server, urlsplit(self.path)
        if url.path == "/list":
            name = "?" + parse_qs(url.query).get("cursor", [""])[0]
            answer = game.pages.get(name[1:], 404) if game.pages else {"matches": list(game.matches), "next": None}
        elif url.path.startswith("/history/"):
            name = unquote(url.path)
            answer = game.histories.get(name.removeprefix("/history/"), 404)
        else:
            name = unquote(url.path.removeprefix("/m/"))
            answer = game.matches.get(name, game.otherwise)
        with game.lock:
            game.calls[name] += 1
            game.headers.append(self.headers)
        time.sleep(game.delay)
        answer = game.outage or answer
        with suppress(OSError):
            if callable(answer):
                answer = answer(self)
            if answer is None:
                self.close_connection = True
            elif isinstance(answer, int):
                self.reply(b"", answer)
            else:
                self.reply(json.dumps(answer).encode())

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def hang(self):
        self.server.released.wait()

    def log_message(self, *_):
        pass


class GameBackend(ThreadingHTTPServer):
    """An answer is JSON, a status, or a function of the handler that gives either or writes its own."""

    request_queue_size = 256
    block_on_close = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.lock = threading.Lock()
        self.released = threading.Event()
        self.matches, self.pages, self.calls, self.headers = {}, {}, Counter(), []
        self.histories = {}
        self.otherwise, self.outage, self.delay = 404, None, 0
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.environ = {
            "FAIRPAGE_BACKEND_URL": self.url + "/m/{match}",
            "FAIRPAGE_BACKEND_LIST_URL": self.url + "/list?cursor={cursor}",
            "FAIRPAGE_BACKEND_HISTORY_URL": self.url + "/history/{player}",
            "FAIRPAGE_SCHEMES": "dice-bytes,mines-shake256",
        }

    def add(self, *records):
        self.matches.update({record["matchId"]: record for record in records})

    def handle_error(self, *_):
        pass  # a client that gives up is what several tests are about

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()
