"""How a call leaves this machine: through which proxy, and trusting which certificates."""

import os
import ssl
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

import httpx

from fairpage.backend.errors import BackendDown
from fairpage.words.tables import message


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    """The proxy that the usual variables name. Loopback gets none, since on a proxy it would be another machine."""
    proxies = getproxies()
    address = proxies.get(url.scheme) or proxies.get("all")
    exempt = any(proxy_bypass_environment(name, proxies) for name in (url.host, url.netloc.decode()))
    if not address or exempt or is_loopback(url.host) or "*" in proxies.get("no", "").replace(",", " ").split():
        return None
    try:
        return httpx.Proxy(address if "://" in address else f"http://{address}")
    except (ValueError, httpx.InvalidURL):
        raise BackendDown(message("backend.unusable-proxy")) from None


def trusted_certificates() -> ssl.SSLContext:
    """Those in SSL_CERT_FILE or SSL_CERT_DIR, or else the system's together with httpx's own."""
    try:
        context = httpx.create_ssl_context()
    except OSError:
        raise BackendDown(message("backend.unusable-certificates")) from None
    if not (os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")):
        context.load_default_certs()
    return context


def open_transport(trusted: Callable[[], ssl.SSLContext], url: httpx.URL) -> httpx.BaseTransport:
    """A transport for this address. It asks for the `trusted` certificates only if it needs them."""
    proxy = proxy_for(url)
    if proxy and proxy.url.scheme == "https":
        proxy.ssl_context = trusted()
    tls = trusted() if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return httpx.HTTPTransport(verify=tls, proxy=proxy)
    except ImportError:  # SOCKS needs a further package
        raise BackendDown(message("backend.unusable-proxy")) from None
