"""The commands that serve something or write a file."""

from typing import BinaryIO

import click

from fairpage import create_app
from fairpage.cli.terminal import CannotRun, say
from fairpage.demo.backend import LIST_PATH, RECORD_PATH, create_demo_backend
from fairpage.settings import SettingsError

host_option = click.option("--host", default="127.0.0.1", show_default=True)
PORT = click.IntRange(0, 65535)


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host and not host.startswith("[") else f"{host}:{port}"


@click.command()
@host_option
@click.option("--port", type=PORT, default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Run the site under gunicorn."""
    from fairpage.web.server import run_gunicorn

    try:
        app = create_app()
    except SettingsError as error:
        raise CannotRun(str(error)) from None
    say(f"The fair-dice page is at http://{_address(host, port)}/fair", err=True)
    run_gunicorn(app, _address(host, port))


@click.command("demo-backend")
@host_option
@click.option("--port", type=PORT, default=8001, show_default=True)
def demo_backend(host: str, port: int) -> None:
    """Answer with the demo matches, the way a game's own backend should."""
    from fairpage.web.server import run_gunicorn

    address = _address(host, port)
    say("To use this backend, set:", err=True)
    say(f"  export FAIRPAGE_BACKEND_URL='http://{address}{RECORD_PATH}'", err=True)
    say(f"  export FAIRPAGE_BACKEND_LIST_URL='http://{address}{LIST_PATH}'", err=True)
    say("  export FAIRPAGE_SCHEMES=dice-bytes,mines-shake256", err=True)
    run_gunicorn(create_demo_backend(), address)


@click.command()
@click.argument("file", type=click.File("wb"), default="-")
def offline(file: BinaryIO) -> None:
    """Write the offline verifier to FILE (by default standard output), and print its SHA-256."""
    from fairpage.web.standalone import offline_file

    if file.isatty():
        raise CannotRun("Name a file, as in: fairpage offline fairpage-offline.html")
    file.write(offline_file().body)
    say(f"SHA-256 {offline_file().sha256}", err=True)
