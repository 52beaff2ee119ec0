"""Proxies, certificates and credentials, with real peers on loopback."""

import os
import ssl
from pathlib import Path

import httpx
import pytest

from fairpage.backend.proxy import proxy_for, trusted_certificates
from tests.rig.backend import GameBackend
from tests.rig.command import fairpage
from tests.rig.peers import certificate, forward_proxy
from tests.rig.records import honest


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith("SSL_CERT_"):
            monkeypatch.delenv(name)


@pytest.fixture
def proxy():
    with forward_proxy() as running:
        running.add(honest())
        yield running


@pytest.fixture
def secure(tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate(tmp_path))
    game = GameBackend()
    game.socket = context.wrap_socket(game.socket, server_side=True)
    game.add(honest(), honest("m2"))
    with game:
        yield game


def doctor(url, *ids, **environ):
    settings = {"FAIRPAGE_BACKEND_URL": url + "/m/{match}", "FAIRPAGE_BACKEND_TOKEN": "hush"}
    done = fairpage("doctor", "m1", *ids, settings=settings | {"FAIRPAGE_DATABASE_URL": "sqlite:///absent"} | environ)
    assert "hush" not in done.output
    return done


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize("name", ["HTTP_PROXY", "http_proxy", "ALL_PROXY"])
def test_loopback_is_never_proxied(game, proxy, host, name):
    game.add(honest())
    done = doctor(game.url.replace("127.0.0.1", host), **{name: proxy.url})
    assert done.exit_code == 0 and "proxy" not in done.output
    assert game.calls["m1"] == 1 and not proxy.headers


@pytest.mark.parametrize(
    "environ", [{"NO_PROXY": "[::1]"}, {"ALL_PROXY": "socks5://{}"}, {"SSL_CERT_FILE": "absent.pem"}]
)
def test_settings_that_a_call_does_not_need_cannot_break_it(game, proxy, environ):
    game.add(honest())
    environ = {name: value.format(proxy.url.removeprefix("http://")) for name, value in environ.items()}
    assert doctor(game.url, **environ).exit_code == 0


def test_another_host_is_proxied_and_doctor_names_the_proxy(proxy):
    done = doctor("http://game.test", HTTP_PROXY=proxy.url.replace("//", "//me:hush@"), NO_PROXY="[::1]")
    assert done.exit_code == 0 and f"through the proxy {proxy.url}." in done.output
    assert proxy.headers[0]["Host"] == "game.test" and proxy.headers[0]["Proxy-Authorization"]


def test_a_tunnel_is_kept_and_hides_the_token(proxy, secure, tmp_path):
    environ = {"HTTPS_PROXY": proxy.url, "SSL_CERT_FILE": str(tmp_path / "game.pem")}
    assert doctor(f"https://game.test:{secure.server_port}", "m2", **environ).exit_code == 0
    assert [sent["Authorization"] for sent in proxy.headers] == [None]
    assert secure.headers[0]["Authorization"] == "Bearer hush"


@pytest.mark.parametrize(
    ("url", "exempt", "direct"),
    [
        ("http://api.game.test", "other.test, .game.test", True),
        ("http://game.test:81", "game.test:81", True),
        ("http://game.test:82", "game.test:81", False),
        ("http://endgame.test", "game.test", False),
        ("http://game.test", "localhost,*", True),
        ("http://[2001:db8::1]:81", "[2001:db8::1]", True),
        ("http://[2001:db8::1]:81", "2001:db8::1", True),
        ("http://[::1]:81", "", True),
        ("http://127.8.8.8", "", True),
        ("http://localhost.game.test", "", False),
    ],
)
def test_no_proxy(url, exempt, direct, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "127.0.0.1:1")
    monkeypatch.setenv("NO_PROXY", exempt)
    assert (proxy_for(httpx.URL(url)) is None) == direct


@pytest.mark.parametrize("address", ["socks5://{}", "gopher://{}", "http://{}x"])
def test_a_proxy_that_cannot_be_used_is_an_error(proxy, address):
    done = doctor("http://game.test", ALL_PROXY=address.format(proxy.url.removeprefix("http://")))
    assert done.exit_code == 2 and "ALL_PROXY take" in done.output


def test_certificates(secure, tmp_path):
    url = secure.url.replace("http:", "https:")
    untrusted, absent = doctor(url), doctor(url, SSL_CERT_FILE="absent.pem")
    assert untrusted.exit_code == 2 and "not trusted" in untrusted.output and "host and port" not in untrusted.output
    assert absent.exit_code == 2 and "(SSL_CERT_FILE) cannot be read" in absent.output
    assert doctor(url, SSL_CERT_FILE=str(tmp_path / "game.pem")).exit_code == 0


def test_the_system_s_certificates_are_trusted():
    system = ssl.create_default_context().get_ca_certs(binary_form=True)
    assert system or not Path(ssl.get_default_verify_paths().openssl_cafile).exists()
    assert set(system) <= set(trusted_certificates().get_ca_certs(binary_form=True))


def test_credentials_in_the_address_never_replace_the_token(game):
    game.add(honest())
    url = game.url.replace("//", "//me:p%40ss@")
    assert "holds a user name, which is not sent" in doctor(url).output
    assert game.headers[-1]["Authorization"] == "Bearer hush"
    doctor(url, FAIRPAGE_BACKEND_TOKEN="")
    assert game.headers[-1]["Authorization"] == "Basic bWU6cEBzcw=="
