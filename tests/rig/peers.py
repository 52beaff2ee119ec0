"""A certificate and a forward proxy, for tests of how calls reach a backend."""

import select
import socket
import subprocess
from contextlib import suppress
from urllib.parse import urlsplit

from tests.rig.backend import GameBackend, Handler


def certificate(folder):
    """A self-signed one for loopback and `game.test`, with its key in the same file."""
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout game.pem -out game.pem"
    names = "-subj /CN=game -addext subjectAltName=IP:127.0.0.1,DNS:game.test"
    subprocess.run(f"{command} {names}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "game.pem"


class ProxyHandler(Handler):
    def do_CONNECT(self):
        self.server.headers.append(self.headers)
        with socket.create_connection(("127.0.0.1", urlsplit(f"//{self.path}").port)) as peer, suppress(OSError):
            self.reply(b"")
            other = {peer: self.connection, self.connection: peer}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)
        self.close_connection = True


def forward_proxy():
    """It answers plain requests from its own matches, and tunnels the others to loopback, whatever their host."""
    proxy = GameBackend()
    proxy.RequestHandlerClass = ProxyHandler
    return proxy
