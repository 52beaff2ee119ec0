"""The `fairpage` command."""

import click

from fairpage.cli.audit import audit, explain
from fairpage.cli.catalogue import catalogue
from fairpage.cli.dealer import dealer
from fairpage.cli.doctor import doctor
from fairpage.cli.exits import Commands
from fairpage.cli.keygen import keygen
from fairpage.cli.luck import luck
from fairpage.cli.site import demo_backend, offline, serve
from fairpage.cli.verify import verify


@click.group(
    cls=Commands,
    commands=[serve, dealer, verify, luck, doctor, audit, explain, keygen, offline, catalogue, demo_backend],
)
@click.version_option(package_name="fairpage")
def main() -> None:
    """The fair-dice page of an online game. Settings come from FAIRPAGE_* environment variables.

    Exit status 1 is kept for a fault in a match. 2 means that a command could not do its work, 130 that it was
    interrupted, and 141 that its output was closed.
    """
