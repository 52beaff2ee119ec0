"""The nginx configuration of docs/deploy.md, inside a game's own, with rules that would harm the site."""

import os
import re
import shutil
import ssl
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from typing import NamedTuple

from tests.rig.manual import blocks
from tests.rig.peers import certificate
from tests.rig.processes import Running, free_port, listening, missing

AROUND = """
daemon off;
{user}
pid {folder}/pid;
error_log stderr;
error_log {folder}/error.log;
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
        expires 1h;
        underscores_in_headers on;
        proxy_intercept_errors on;
        error_page 404 /lost;
        location / {{ return 418; }}
        location ~ \\.js$ {{ return 418; }}
        {location}
    }}
}}
"""


class Front(NamedTuple):
    port: int
    tls: ssl.SSLContext
    instances: list[Running]

    def ask(self, path, visitor=1, body=None, headers=()):
        """Each visitor has a loopback address of their own, and so a rate limit of their own."""
        source = (f"127.0.0.{visitor % 250 + 1}", 0)
        headers = {"Host": "game.example", "Content-Type": "application/x-www-form-urlencoded"} | dict(headers)
        with closing(HTTPSConnection("127.0.0.1", self.port, source_address=source, context=self.tls)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace"), response.headers


@contextmanager
def nginx_before(instances, folder, prefix=""):
    nginx = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin") or missing("nginx")
    tls = ssl.create_default_context(cafile=certificate(folder))
    http, location = blocks("docs/deploy.md", "nginx")
    for documented, here in [
        ("127.0.0.1:8101", instances[0].url.removeprefix("http://")),
        ("127.0.0.1:8102", instances[-1].url.removeprefix("http://")),
        ("/var/lib/nginx/fairpage", f"{folder}/cache"),
    ]:
        assert documented in http
        http = http.replace(documented, here)
    location = re.sub("(?m)^location .*", lambda line: line[0].replace(" /", f" {prefix}/"), location)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    user, port = "user root;" if os.geteuid() == 0 else "", free_port()
    (folder / "nginx.conf").write_text(
        AROUND.format(user=user, folder=folder, temporary=temporary, http=http, port=port, location=location)
    )
    with listening([nginx, "-c", folder / "nginx.conf"], port):
        yield Front(port, tls, instances)
