"""The commands that serve something or write a file."""

import os
import re
from typing import BinaryIO
from wsgiref.types import WSGIApplication

import click

from fairpage import create_app
from fairpage.cli.terminal import CannotRun, say
from fairpage.demo.backend import LIST_PATH, RECORD_PATH, create_demo_backend
from fairpage.words.tables import message

host_option = click.option("--host", default="127.0.0.1", show_default=True)
PORT = click.IntRange(0, 65535)


def address_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host and not host.startswith("[") else f"{host}:{port}"


def run_server(app: WSGIApplication, address: str) -> None:
    from fairpage.web.server import run_gunicorn

    master = os.getpid()
    try:
        run_gunicorn(app, address)
    except SystemExit as stop:
        if stop.code and os.getpid() == master:  # a worker leaves this way too, and its status is for the master
            raise CannotRun(message("commands.not-served")) from None
        raise


@click.command()
@host_option
@click.option("--port", type=PORT, default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Run the site under gunicorn."""
    prefix = os.environ.get("SCRIPT_NAME", "")  # gunicorn reads it
    if not re.fullmatch(r"(/[\w.~%-]+)*/?", prefix, re.ASCII):
        raise CannotRun(message("commands.bad-prefix"))
    app = create_app()
    say(message("commands.serving", address=f"http://{address_of(host, port)}{prefix.rstrip('/')}/fair"), err=True)
    run_server(app, address_of(host, port))


@click.command("demo-backend")
@host_option
@click.option("--port", type=PORT, default=8001, show_default=True)
def demo_backend(host: str, port: int) -> None:
    """Answer with the demo matches, the way a game's own backend should."""
    address = address_of(host, port)
    say(message("commands.demo-backend"), err=True)
    say(f"  export FAIRPAGE_BACKEND_URL='http://{address}{RECORD_PATH}'", err=True)
    say(f"  export FAIRPAGE_BACKEND_LIST_URL='http://{address}{LIST_PATH}'", err=True)
    say("  export FAIRPAGE_SCHEMES=dice-bytes,mines-shake256", err=True)
    run_server(create_demo_backend(), address)


@click.command()
@click.argument("file", type=click.File("wb"), default="-")
def offline(file: BinaryIO) -> None:
    """Write the offline verifier to FILE (by default standard output), and print its SHA-256."""
    from fairpage.web.assets.standalone import offline_file

    if file.isatty():
        raise CannotRun(message("commands.name-a-file"))
    file.write(offline_file().body)
    file.flush()  # click would close it without a word about a full disk
    say(f"SHA-256 {offline_file().sha256}", err=True)
