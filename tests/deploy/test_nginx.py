"""The nginx configuration of docs/deploy.md, in front of two instances."""

import itertools
import os
import shutil
import ssl
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPSConnection
from typing import NamedTuple

import pytest

from tests.rig.manual import blocks
from tests.rig.processes import Running, free_port, listening, missing, serving, wait_until
from tests.rig.records import honest, live

AROUND = """
daemon off;
{user}
pid {folder}/pid;
error_log stderr;
events {{}}
http {{
    log_format upstreams '$upstream_addr $upstream_cache_status';
    access_log {folder}/access.log upstreams;
    {temporary}
    {http}
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {folder}/game.pem;
        ssl_certificate_key {folder}/game.pem;
        location ~ \\.js$ {{ return 418; }}
        {location}
    }}
}}
"""
CERTIFICATE = "openssl req -x509 -newkey rsa:2048 -nodes -keyout game.pem -out game.pem -subj /CN=game -addext "
CERTIFICATE += "subjectAltName=IP:127.0.0.1"


class Front(NamedTuple):
    port: int
    tls: ssl.SSLContext
    instances: list[Running]

    def ask(self, path, visitor=1, body=None):
        """Each visitor has a loopback address of their own, and so a rate limit of their own."""
        source = (f"127.0.0.{visitor % 250 + 1}", 0)
        headers = {"Host": "game.example", "Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPSConnection("127.0.0.1", self.port, source_address=source, context=self.tls)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()


@pytest.fixture
def front(game, tmp_path):
    nginx = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin") or missing("nginx")
    subprocess.run(CERTIFICATE.split(), cwd=tmp_path, check=True, capture_output=True)
    http, location = blocks("docs/deploy.md", "nginx")
    with serving(game.environ) as first, serving(game.environ) as second:
        for documented, here in [
            ("127.0.0.1:8101", first.url.removeprefix("http://")),
            ("127.0.0.1:8102", second.url.removeprefix("http://")),
            ("/var/lib/nginx/fairpage", f"{tmp_path}/cache"),
        ]:
            assert documented in http
            http = http.replace(documented, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
        user, port = "user root;" if os.geteuid() == 0 else "", free_port()
        (tmp_path / "nginx.conf").write_text(
            AROUND.format(user=user, folder=tmp_path, temporary=temporary, http=http, port=port, location=location)
        )
        with listening([nginx, "-c", tmp_path / "nginx.conf"], port):
            yield Front(port, ssl.create_default_context(cafile=tmp_path / "game.pem"), [first, second])


def test_stopping_an_instance_under_load_loses_no_request(front, game, tmp_path):
    game.add(live("live"), honest("ended"))
    game.otherwise = lambda handler: honest(handler.path.removeprefix("/m/"))
    game.delay = 0.02
    numbers, outcomes, enough = itertools.count(), [], threading.Event()

    def visit():
        while not enough.is_set():
            number = next(numbers)
            path, body = [
                (f"/fair?match=m{number}", None),
                ("/fair?match=live", None),
                ("/fair/support", "message=ended"),
            ][number % 3]
            status, text = front.ask(path, number, body)
            outcomes.append((status, text.rstrip().endswith("</html>")))

    with ThreadPoolExecutor(12) as pool:
        visitors = [pool.submit(visit) for _ in range(12)]
        try:
            wait_until(lambda: len(outcomes) >= 150)
            front.instances[0].process.terminate()
            front.instances[0].process.wait(30)
            by_then = len(outcomes)
            wait_until(lambda: len(outcomes) >= by_then + 150)
        finally:
            enough.set()
    assert [visitor.exception() for visitor in visitors] == [None] * 12
    assert Counter(outcomes) == {(200, True): len(outcomes)}
    stopped, other = (instance.url.removeprefix("http://") for instance in front.instances)
    served_by = {line.rsplit(" ", 1)[0] for line in (tmp_path / "access.log").read_text().splitlines()}
    assert served_by >= {stopped, other, f"{stopped}, {other}"}


def test_it_stores_only_ended_matches_forwards_the_address_and_limits_the_rate(front, game, tmp_path):
    game.add(live("live"), honest("ended"))
    assert "https://game.example/fair?match=ended" in front.ask("/fair/support", body="message=ended")[1]
    assert front.ask("/fair/static/verifier.js")[0] == 200
    for match_id in ("ended", "live", "unknown") * 2:
        front.ask(f"/fair?match={match_id}")
    log = tmp_path / "access.log"
    wait_until(lambda: len(log.read_text().splitlines()) == 8)
    assert log.read_text().split()[-5::2] == ["HIT", "MISS", "MISS"]

    assert any(front.ask("/fair/health", visitor=2)[0] == 429 for _ in range(500))
    assert front.ask("/fair/static/site.css", visitor=2)[0] == 200
    assert front.ask("/fair/health", visitor=3)[0] == 200
